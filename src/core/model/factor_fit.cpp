// L-BFGS on K and the loadings. Were the factors seen, these two would be independent, so the steps
// of EM precondition it well.
#include "core/model/factor_fit.h"

#include "core/linalg/sandwich.h"
#include "core/linalg/sparse_cholesky.h"
#include "core/model/joint_fit.h"
#include "core/single/curvature.h"

namespace ggm {
namespace {

// A penalty on K's trace, in individuals, which keeps each residual variance above zero.
constexpr double kVarianceGuard = 0.01;
// How far minus twice the log-likelihood may stay above its minimum.
constexpr double kFactorTolerance = 1e-6;
constexpr int kMostFactorSteps = 1000;

class FactorObjective : public Objective {
 public:
  FactorObjective(const JointProblem& problem, const FactorModel& start)
      : runtime_(problem.runtime),
        model_(start),
        size_(count_of(start.precision.diagonal)),
        entries_(parameter_entries(size_, start.precision.edges)),
        whole_(evaluate_joint(problem, whole_precision(start))),
        sandwich_(size_, start.precision.edges),
        cholesky_(size_, start.precision.edges),
        root_sizes_(parameter_sizes(problem, size_, start.precision.edges).cwiseSqrt()) {}

  [[nodiscard]] FactorModel model_at(const Vector& x) const {
    const Index edge_count = model_.precision.values.size();
    return {{x.head(size_), model_.precision.edges, x.segment(size_, edge_count)}, loadings_in(x)};
  }

  bool evaluate(Iterate& point) override {
    model_ = model_at(point.x);
    if (!cholesky_.factor(model_.precision.diagonal, model_.precision.values, runtime_))
      return false;
    const SparseSymmetric whole = whole_precision(model_);
    Iterate at{entries_of(whole), 0, {}};
    if (!whole_.likelihood->evaluate(at)) return false;
    point.value = at.value + kVarianceGuard * model_.precision.diagonal.sum();
    point.gradient = gradient_from(whole, at.gradient);
    point.gradient.head(size_).array() += kVarianceGuard;
    return true;
  }

  void precondition(const Iterate& point, Vector& direction) override {
    const Index count = count_of(entries_);
    Vector step = direction.head(count).cwiseQuotient(root_sizes_);
    sandwich_.apply(point.x.head(count), step, runtime_);
    const auto scale = root_sizes_.head(size_).cwiseInverse().eval();
    Matrix rows = (scale.asDiagonal() * loadings_in(direction)).transpose();
    cholesky_.solve_rows(rows, runtime_);
    const Matrix moves = scale.asDiagonal() * rows.transpose() / 2;
    direction << step.cwiseQuotient(root_sizes_),
        Eigen::Map<const Vector>(moves.data(), moves.size());
  }

  bool should_stop(const Iterate& /*point*/, double expected_gain) override {
    return expected_gain < kFactorTolerance;
  }

 private:
  [[nodiscard]] Eigen::Map<const Matrix> loadings_in(const Vector& x) const {
    return {x.data() + count_of(entries_), size_, model_.loadings.cols()};
  }

  // By the chain rule, from the gradient in the entries of `whole`.
  [[nodiscard]] Vector gradient_from(const SparseSymmetric& whole, const Vector& slopes) const {
    const Matrix& loadings = model_.loadings;
    const Index count = loadings.cols();
    Vector gradient(count_of(entries_) + loadings.size());
    gradient.head(size_) = slopes.head(size_);
    Matrix across(size_, count);
    Matrix among = slopes.segment(size_, count).asDiagonal();
    Index next = size_;
    for (int e = 0; e < count_of(whole.edges); ++e) {
      const auto [from, to] = whole.edges[e];
      const double slope = slopes[size_ + count + e];
      if (to < size_) {
        gradient[next++] = slope;
      } else if (from < size_) {
        across(from, to - size_) = slope / 2;
      } else {
        among(from - size_, to - size_) = among(to - size_, from - size_) = slope / 2;
      }
    }
    const Matrix pulls = loadings.lazyProduct(among) - across;
    const Matrix paired = pulls - across;
    for (int k = 0; k < count_of(entries_); ++k) {
      const auto [i, j] = entries_[k];
      gradient[k] += paired.row(i).dot(loadings.row(j));
      if (i != j) gradient[k] += paired.row(j).dot(loadings.row(i));
    }
    Eigen::Map<Matrix>(&gradient[next], size_, count) = 2 * times(model_.precision, pulls);
    return gradient;
  }

  const Runtime& runtime_;
  FactorModel model_;
  int size_;
  std::vector<Edge> entries_;
  JointFit whole_;
  Sandwich sandwich_;
  SparseCholesky cholesky_;
  Vector root_sizes_;
};

}  // namespace

FactorModel fit_factors(const JointProblem& problem, const FactorModel& start) {
  FactorObjective objective(problem, start);
  const Vector entries = entries_of(start.precision);
  Iterate point{Vector(entries.size() + start.loadings.size()), 0, {}};
  point.x << entries, Eigen::Map<const Vector>(start.loadings.data(), start.loadings.size());
  minimize(objective, point, kMostFactorSteps, problem.runtime);
  return objective.model_at(point.x);
}

}  // namespace ggm
