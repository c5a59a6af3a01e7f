// Maximum likelihood for a given graph in one study: the precision matrix K that is zero off the
// graph and whose inverse equals the correlations S on the diagonal and the edges.
//
// The graph splits at its complete separators, and K = sum [K_piece] - sum [inverse(S_separator)],
// where [ ] pads with zeros. A complete piece has K_piece = inverse(S_piece); others are iterated.
#pragma once

#include <vector>

#include "core/data/sample_correlations.h"
#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

// A variable this well predicted by the others, 1 / (1 - R^2), marks a fit at the boundary.
inline constexpr double kMaxInflation = 1e7;

enum class FitStatus {
  kConverged,
  kNoFit,         // The likelihood has no maximum: too few rows, or collinear variables.
  kNotConverged,  // Out of iterations, with the question of existence open.
};

struct GraphFit {
  FitStatus status = FitStatus::kConverged;
  // These two hold only after kConverged. Twice the log-likelihood is n log_det plus a constant.
  SparseSymmetric precision;
  double log_det = 0;
  // Otherwise, the nodes of the piece that failed.
  std::vector<int> failed_nodes;
};

GraphFit fit_graph(const SampleCorrelations& correlations, const std::vector<Edge>& edges,
                   const Runtime& runtime);

}  // namespace ggm
