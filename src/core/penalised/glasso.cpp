#include "core/penalised/glasso.h"

#include <algorithm>

#include "core/data/sample_correlations.h"
#include "core/penalised/glasso_path.h"

namespace ggm {
namespace {

// Between these sizes two solvers take alternate penalties, side by side. Below, threads don't pay;
// above, a second copy of W costs too much. No result depends on how many threads there are.
constexpr Index kLeastPairedSize = 50;
constexpr Index kMostPairedSize = 4000;

}  // namespace

void follow_glasso_path(const ConstMatrixRef& correlation, const PenaltyWeights& weights,
                        const std::vector<double>& lambdas, const GlassoOptions& options,
                        const Runtime& runtime, const std::function<bool(const GlassoFit&)>& take) {
  const Index size = correlation.cols();
  const bool paired = size >= kLeastPairedSize && size <= kMostPairedSize;
  const int count = count_of(lambdas);
  const int width = std::min(paired ? 2 : 1, count);
  std::vector<GlassoPath> solvers;
  solvers.reserve(width);
  for (int k = 0; k < width; ++k) {
    solvers.emplace_back(correlation, weights, lambdas.back(), options, runtime);
  }
  for (int first = 0; first < count; first += width) {
    std::vector<GlassoFit> fits(std::min(width, count - first));
    const auto fit = [&](Index k, int /*worker*/) { fits[k] = solvers[k].fit(lambdas[first + k]); };
    runtime.parallel_for(count_of(fits), fit,
                         kGlassoFlopsPerEntry * static_cast<double>(width * size * size));
    if (!std::all_of(fits.begin(), fits.end(), std::cref(take))) return;
    runtime.set_progress(static_cast<double>(first + count_of(fits)) / count);
    runtime.check_interrupt();
  }
}

GlassoFit glasso_by_components(const ConstMatrixRef& columns,
                               const std::vector<std::vector<int>>& components,
                               const PenaltyWeights& weights, double lambda,
                               const GlassoOptions& options, const Runtime& runtime) {
  std::vector<int> sizes;
  sizes.reserve(components.size());
  for (const std::vector<int>& nodes : components) sizes.push_back(count_of(nodes));
  std::vector<GlassoFit> parts(components.size());
  for_each_component(sizes, runtime, [&](Index k, int /*worker*/) {
    const Matrix correlation =
        SampleCorrelations::of_columns(columns).among(components[k], runtime);
    GlassoPath path(correlation, weights.among(components[k]), lambda, options, runtime);
    parts[k] = path.fit(lambda);
  });

  GlassoFitBuilder whole(static_cast<int>(columns.cols()));
  for (int k = 0; k < count_of(parts); ++k) whole.add(parts[k], components[k].data());
  return whole.finish();
}

}  // namespace ggm
