// The latent correlations of all pairs of columns, and how far they vary from sample to sample.
#pragma once

#include <functional>
#include <vector>

#include "core/data/latent_pair.h"
#include "core/runtime/runtime.h"

namespace ggm {

// NaN marks a missing value. An ordinal column holds whole numbers from 1 to kMostCategories.
std::vector<LatentMargin> latent_margins(const ConstMatrixRef& values,
                                         const std::vector<bool>& ordinal,
                                         const std::function<double(double)>& normal_quantile);

struct LatentCorrelations {
  Matrix correlation;  // NaN for a pair that has no estimate.
  Matrix rows;
};

LatentCorrelations latent_correlations(const std::vector<LatentMargin>& margins,
                                       const Runtime& runtime);

// For each pair, the variance of its estimate over that of Pearson's from as many normal rows.
struct LatentRatios {
  Matrix correlation;
  Matrix partial;
};

// The partial correlations are those of `precision`, and are left out if it is empty.
LatentRatios latent_variance_ratios(const std::vector<LatentMargin>& margins,
                                    const ConstMatrixRef& precision, const Runtime& runtime);

}  // namespace ggm
