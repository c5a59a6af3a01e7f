// Minus twice the log-likelihood of independent studies that share a sparse precision matrix K:
//   the sum over studies of size * (log det Sigma_k + tr(S_k inverse(Sigma_k))).
// Its parameters are K's diagonal followed by K's value on each edge.
#pragma once

#include <memory>
#include <vector>

#include "core/model/panel.h"
#include "core/optim/lbfgs.h"

namespace ggm {

class JointLikelihood {
 public:
  virtual ~JointLikelihood() = default;

  // Fills in the value and the gradient and updates the profiles, unless K is not positive
  // definite.
  virtual bool evaluate(Iterate& point) = 0;

  // These three describe the last point evaluated.
  virtual Vector variances() = 0;
  virtual const Matrix& covariance() = 0;
  virtual Vector gradient_at(const std::vector<Edge>& pairs) = 0;
};

// The arguments outlive the likelihood.
struct JointProblem {
  int size;
  std::vector<PanelProfile>& profiles;
  const Runtime& runtime;

  [[nodiscard]] std::vector<Design> designs() const {
    std::vector<Design> all;
    all.reserve(profiles.size());
    for (const PanelProfile& profile : profiles) all.push_back(profile.design());
    return all;
  }
};

// Inverts each study's block of Sigma: for few variables, or studies that each saw few of them.
std::unique_ptr<JointLikelihood> marginal_likelihood(const JointProblem& problem,
                                                     const std::vector<Edge>& edges);

// Conditions on each study's variables through sparse factors of K, for many variables.
std::unique_ptr<JointLikelihood> conditional_likelihood(const JointProblem& problem,
                                                        const std::vector<Edge>& edges);

}  // namespace ggm
