// The studies' terms for chosen pairs of a fitted model of any size.
#pragma once

#include <vector>

#include "core/model/influence.h"

namespace ggm {

// The pairs whose entry of K is taken as estimated: those listed, or all the others.
struct FreePairs {
  Graph listed;
  bool all_but_listed;

  [[nodiscard]] double count() const;
  // By position in the sorted `nodes`.
  [[nodiscard]] std::vector<Edge> among(const std::vector<int>& nodes) const;
};

struct EvidenceProblem {
  const std::vector<Block>& blocks;
  int studies;
  std::vector<int> owners;                 // The study of each block.
  std::vector<std::vector<int>> clusters;  // The studies of each.
  bool standardised;
  const SparseSymmetric& precision;
  const Matrix& covariance;
  FreePairs free;  // They include K's edges.
};

// Each pair is one of the free ones. The rows are the pairs, for each measure in turn. Where the
// whole information is too costly, each pair is worked out in its window.
StudyTerms pair_evidence(const EvidenceProblem& problem, const std::vector<Edge>& pairs,
                         const std::vector<Measure>& measures, const Runtime& runtime);

}  // namespace ggm
