// The graphical lasso: maximise log det K - trace(S K) - lambda sum(weight |K|).
#pragma once

#include <functional>
#include <vector>

#include "core/penalised/glasso_component.h"

namespace ggm {

// Gives `take` the fit at each of the falling `lambdas`, for as long as it returns true.
void follow_glasso_path(const ConstMatrixRef& correlation, const PenaltyWeights& weights,
                        const std::vector<double>& lambdas, const GlassoOptions& options,
                        const Runtime& runtime, const std::function<bool(const GlassoFit&)>& take);

// One fit from standardized columns, given its components. Each thread holds only one component's
// correlations at a time.
GlassoFit glasso_by_components(const ConstMatrixRef& columns,
                               const std::vector<std::vector<int>>& components,
                               const PenaltyWeights& weights, double lambda,
                               const GlassoOptions& options, const Runtime& runtime);

}  // namespace ggm
