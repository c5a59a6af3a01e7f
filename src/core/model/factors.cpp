#include "core/model/factors.h"

#include <numeric>

#include "core/linalg/product.h"
#include "core/model/hidden_block.h"

namespace ggm {

Matrix times(const SparseSymmetric& matrix, const Matrix& columns) {
  Matrix result = matrix.diagonal.asDiagonal() * columns;
  for (int e = 0; e < count_of(matrix.edges); ++e) {
    const auto [from, to] = matrix.edges[e];
    result.row(from) += matrix.values[e] * columns.row(to);
    result.row(to) += matrix.values[e] * columns.row(from);
  }
  return result;
}

SparseSymmetric whole_precision(const FactorModel& model) {
  const auto& [diagonal, edges, values] = model.precision;
  const int size = count_of(diagonal);
  const int whole_size = size + static_cast<int>(model.loadings.cols());
  const Matrix pulls = times(model.precision, model.loadings);
  const Matrix among = model.loadings.transpose().lazyProduct(pulls);
  SparseSymmetric whole{Vector(whole_size), {}, {}};
  whole.diagonal << diagonal, among.diagonal().array() + 1;
  std::vector<double> entries;
  int next = 0;
  for (int from = 0; from < whole_size; ++from) {
    for (; next < count_of(edges) && edges[next].from == from; ++next) {
      whole.edges.push_back(edges[next]);
      entries.push_back(values[next]);
    }
    for (int to = std::max(size, from + 1); to < whole_size; ++to) {
      whole.edges.push_back({from, to});
      entries.push_back(from < size ? -pulls(from, to - size) : among(from - size, to - size));
    }
  }
  whole.values = Eigen::Map<const Vector>(entries.data(), count_of(entries));
  return whole;
}

std::vector<Matrix> residual_roots(const JointProblem& problem, const FactorModel& model) {
  const Runtime& runtime = problem.runtime;
  const SparseSymmetric whole = whole_precision(model);
  const Index count = model.loadings.cols();
  std::vector<int> factors(count);
  std::iota(factors.begin(), factors.end(), 0);
  std::vector<Matrix> roots(problem.profiles.size());
  runtime.parallel_for(count_of(roots), [&](Index k, int /*worker*/) {
    const BlockProfile& profile = problem.profiles[k];
    HiddenBlock hidden(profile, problem.size, whole.edges);
    if (!hidden.factor(whole, runtime)) return;
    hidden.complete(whole, runtime);
    const Matrix doubt = correlation_root(hidden.last_covariance(count, runtime), runtime).rows;
    const Index height = profile.root().rows();
    Matrix scores(height + doubt.rows(), count);
    scores << hidden.completed_rows().rightCols(count), doubt;
    roots[k].setZero(scores.rows(), profile.root().cols());
    roots[k].topRows(height) = profile.scaled_root();
    const Matrix loadings = gather(model.loadings, profile.design().variables, factors);
    add_product(-1.0, as_is(scores), transposed(loadings), roots[k], runtime);
  });
  return roots;
}

}  // namespace ggm
