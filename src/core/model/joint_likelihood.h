// Minus twice the log-likelihood of blocks that share a sparse precision matrix K:
//   the sum over blocks of size * (log det Sigma_k + tr(S_k inverse(Sigma_k))).
// Its parameters are K's diagonal followed by K's value on each edge.
#pragma once

#include <memory>
#include <vector>

#include "core/model/block.h"
#include "core/optim/lbfgs.h"

namespace ggm {

class JointLikelihood {
 public:
  virtual ~JointLikelihood() = default;

  // Fills in the value and the gradient and updates the profiles, unless K is not positive
  // definite.
  virtual bool evaluate(Iterate& point) = 0;

  // These describe the last point evaluated.
  virtual Vector variances() = 0;
  virtual const Vector& fitted_entries() = 0;  // Sigma on the diagonal and the edges.
  virtual const Matrix& covariance() = 0;
  virtual Vector gradient_at(const std::vector<Edge>& pairs) = 0;
  // The same for every pair, below the diagonal.
  virtual Matrix gradient_matrix() = 0;
};

// The arguments outlive the likelihood.
struct JointProblem {
  int size;
  std::vector<BlockProfile>& profiles;
  const Runtime& runtime;

  [[nodiscard]] std::vector<Design> designs() const {
    std::vector<Design> all;
    all.reserve(profiles.size());
    for (const BlockProfile& profile : profiles) all.push_back(profile.design());
    return all;
  }
};

// On dense matrices: for few variables, a dense graph, or blocks that each saw few variables.
std::unique_ptr<JointLikelihood> dense_likelihood(const JointProblem& problem,
                                                  const std::vector<Edge>& edges);
// What one evaluation of it costs, in multiplications of a dense product.
double dense_likelihood_flops(const JointProblem& problem);

// Conditions on each block's variables through sparse factors of K, for many variables.
std::unique_ptr<JointLikelihood> sparse_likelihood(const JointProblem& problem,
                                                   const std::vector<Edge>& edges);

}  // namespace ggm
