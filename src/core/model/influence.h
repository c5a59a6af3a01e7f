// How each study moves an estimate, and how far the model expects it to.
//
// To first order an estimate is a sum over blocks of b' u, where u is the block's score and b
// solves the information for the estimate's slopes. Each study has a term c in the model's
// variance, and an influence phi, which is its b' u at the fit.
#pragma once

#include <vector>

#include "core/model/block.h"
#include "core/model/partial_correlation.h"

namespace ggm {

// The blocks of one study, by their second moments in the units of Sigma.
struct StudyMoments {
  std::vector<Design> designs;
  std::vector<Matrix> moments;
};

// Each matrix has a row for each target and a column for each study.
struct StudyTerms {
  Vector step;         // The change in each target from one step of Fisher scoring.
  Matrix influence;    // phi, after that step.
  Matrix variance;     // c.
  Matrix information;  // The study's share of the information, which sums to 1.
  // With a column for each cluster instead: the expected square of its summed influence.
  Matrix expected;
};

struct InfluenceProblem {
  const Matrix& sigma;
  const Matrix& inverse;
  const SparseSymmetric& precision;  // That inverse on the entries that are free.
  const std::vector<StudyMoments>& studies;
  const std::vector<std::vector<int>>& clusters;  // The studies of each.
  bool standardised;  // Whether each study's variances are 1 by construction, and so are not data.
};

// NaN throughout where the blocks do not identify the entries.
StudyTerms study_terms(const InfluenceProblem& problem, const std::vector<Target>& targets,
                       const Runtime& runtime);

}  // namespace ggm
