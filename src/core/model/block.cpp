#include "core/model/block.h"

#include <algorithm>
#include <cmath>

#include "core/data/completion.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/kernels.h"
#include "core/linalg/product.h"

namespace ggm {
namespace {

constexpr int kMaxNewtonSteps = 200;
constexpr int kMaxFillingRounds = 1000;
constexpr double kFillingTolerance = 1e-11;

Matrix root_from_factor(const Matrix& factor) {
  return factor.transpose().triangularView<Eigen::Upper>();
}

// Cholesky's method, taking the largest remaining variance first until none is left.
CorrelationRoot pivoted_root(const ConstMatrixRef& correlation, const Runtime& runtime) {
  const Index size = correlation.rows();
  Matrix columns(size, size);
  Vector remaining = correlation.diagonal();
  std::vector<int> earlier;
  Index pivot = 0;
  double log_det = 0;
  while (count_of(earlier) < size && remaining.maxCoeff(&pivot) > kSingularPivot) {
    runtime.check_interrupt();
    const int rank = count_of(earlier);
    const Vector weights = -columns.row(pivot).head(rank);
    columns.col(rank) = correlation.col(pivot);
    kernels().add_columns(columns.data(), size, earlier.data(), weights.data(), rank,
                          &columns(0, rank), size);
    columns.col(rank) /= std::sqrt(remaining[pivot]);
    log_det += std::log(remaining[pivot]);
    remaining -= columns.col(rank).cwiseAbs2();
    earlier.push_back(rank);
  }
  if (count_of(earlier) < size) log_det = kNaN;
  return {columns.leftCols(count_of(earlier)).transpose(), log_det};
}

}  // namespace

std::vector<int> Design::unmeasured(int count) const {
  std::vector<int> others;
  others.reserve(count - variables.size());
  auto next = variables.begin();
  for (int node = 0; node < count; ++node) {
    if (next != variables.end() && *next == node) {
      ++next;
    } else {
      others.push_back(node);
    }
  }
  return others;
}

CorrelationRoot correlation_root(const ConstMatrixRef& correlation, const Runtime& runtime) {
  Matrix factor = correlation;
  // A pivot this small may be rounding in a singular matrix, which only pivoting reveals.
  if (factor_in_place(factor, runtime, 1e-6)) {
    return {root_from_factor(factor), log_det_from_factor(factor)};
  }
  factor.resize(0, 0);
  return pivoted_root(correlation, runtime);
}

BlockProfile::BlockProfile(const Block& block, const Runtime& runtime)
    : block_(&block), sd_(block.sd), log_sd_(sd_.array().log().sum()) {
  if (!design().has_own_parameters()) return;
  unreported_ = Graph(count_of(sd_), design().unreported);
  correlation_ = product(transposed(root()), as_is(root()), runtime);
}

void BlockProfile::fit(const Matrix& precision, const Runtime& runtime) {
  for (int round = 0; round < kMaxFillingRounds; ++round) {
    if (design().free_scale) fit_sd(precision, runtime);
    log_sd_ = sd_.array().log().sum();
    if (fill_unreported(precision, runtime) < kFillingTolerance) return;
    runtime.check_interrupt();
  }
}

// Minimises sd' (precision * correlation) sd / 2 - sum(log(sd)) by Newton's method. Only the
// logarithms bend, so a step is safe when it is short beside sd itself.
void BlockProfile::fit_sd(const Matrix& precision, const Runtime& runtime) {
  const Matrix quadratic = precision.cwiseProduct(correlation_);
  Matrix hessian;
  for (int iteration = 0; iteration < kMaxNewtonSteps; ++iteration) {
    const Vector pull = quadratic.lazyProduct(sd_);
    // The best common factor is known, and saves most of the steps in a large study.
    const double factor = std::sqrt(static_cast<double>(sd_.size()) / sd_.dot(pull));
    sd_ *= factor;
    const Vector gradient = factor * pull - sd_.cwiseInverse();
    hessian = quadratic;
    hessian.diagonal() += sd_.cwiseAbs2().cwiseInverse();
    if (!factor_in_place(hessian, runtime)) return;
    Vector step = gradient;
    solve_with_factor(hessian, step);
    const double decrement = std::sqrt(std::max(step.dot(gradient), 0.0));
    const double relative_step = step.cwiseQuotient(sd_).cwiseAbs().maxCoeff();
    sd_ -= relative_step < 0.25 ? step : step / (1 + relative_step);
    if (decrement < 1e-5) return;
  }
}

double BlockProfile::fill_unreported(const Matrix& precision, const Runtime& runtime) {
  Matrix inverse;
  double change = 0;
  for (int node = 0; node < unreported_.size(); ++node) {
    const std::vector<int>& missing = unreported_.neighbours(node);
    if (missing.empty()) continue;
    if (inverse.size() == 0) {
      inverse = correlation_;
      if (!factor_in_place(inverse, runtime)) return 0;
      filled_root_ = root_from_factor(inverse);
      filling_cost_ = block_->log_det - log_det_from_factor(inverse);
      invert_from_factor(inverse, runtime);
    }
    const Vector target =
        sd_[node] * gather(precision, missing, {node}).cwiseProduct(gather(sd_, missing, {0}));
    change = std::max(change, fill_variable(node, missing, target, correlation_, inverse, runtime));
  }
  return change;
}

void BlockProfile::set_fit(double log_det_plus_trace) {
  misfit_ = log_det_plus_trace - 2 * log_sd_ + filling_cost_;
}

}  // namespace ggm
