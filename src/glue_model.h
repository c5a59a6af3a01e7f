// From the joint model as R specifies it to the core's blocks.
#pragma once

#include <vector>

#include "core/model/block.h"
#include "glue_convert.h"

namespace glue {

// From joint_model().
std::vector<ggm::Block> blocks_from(const Rcpp::List& model);

}  // namespace glue
