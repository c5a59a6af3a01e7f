#pragma once

#include <vector>

#include "core/model/panel.h"

namespace ggm {

// Fills `pooled` with the studies' correlations, averaged by size and then shrunk so that every
// entry has the sampling error of the best-measured pair. Returns that pair's size. The matrix is
// zero where no study saw a pair, and may be indefinite.
double pool_correlations(const std::vector<Panel>& panels, MatrixRef pooled,
                         const Runtime& runtime);

}  // namespace ggm
