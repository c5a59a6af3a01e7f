// One sample size for a study whose pairs differ in size.
//
// A variable with far fewer values than the rest would lower that size for all of them. It gets a
// share below 1 instead, and a pair's size is about the common one times the lesser share of its
// ends.
#pragma once

#include <functional>

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

struct CommonSize {
  double size = 0;
  Vector shares;
};

// `pair_size` is symmetric, and 0 for an unobserved pair. False edges come from the pairs of
// highest variance, so variances are averaged by root mean square. With no pair, the size is 0.
CommonSize common_size(int variables, const std::function<double(Edge pair)>& pair_size,
                       const Runtime& runtime);

}  // namespace ggm
