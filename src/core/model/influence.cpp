#include "core/model/influence.h"

#include <algorithm>
#include <cmath>

#include "core/linalg/kernels.h"
#include "core/linalg/product.h"
#include "core/model/design_information.h"
#include "core/model/information.h"
#include "core/model/partial_correlation.h"
#include "core/single/curvature.h"

namespace ggm {
namespace {

// The dot product of each column of `a` with the same column of `b`.
Vector paired_dots(const Matrix& a, const Matrix& b) {
  Vector dots(a.cols());
  for (Index k = 0; k < a.cols(); ++k) dots[k] = kernels().dot(&a(0, k), &b(0, k), a.rows());
  return dots;
}

class Influence {
 public:
  Influence(const InfluenceProblem& problem, const Runtime& runtime)
      : problem_(problem),
        runtime_(runtime),
        size_(static_cast<int>(problem.sigma.rows())),
        entries_(parameter_entries(size_, problem.precision.edges)) {}

  StudyTerms run(const std::vector<Target>& targets) {
    const Matrix unknown = Matrix::Constant(count_of(targets), count_of(problem_.studies), kNaN);
    terms_ = {Vector::Constant(count_of(targets), kNaN), unknown, unknown, unknown,
              unknown.leftCols(count_of(problem_.clusters))};
    if (!invert_information()) return terms_;
    directions_ =
        product(as_is(inverse_), as_is(target_slopes(problem_.precision, problem_.sigma, targets)),
                runtime_);
    variance_slopes_ = product(transposed(log_variance_slopes()), as_is(directions_), runtime_);
    scores_.setZero(count_of(entries_), count_of(problem_.studies));
    const double flops = std::pow(count_of(entries_), 2) * static_cast<double>(unknown.size());
    runtime_.parallel_for(
        scores_.cols(), [&](Index k, int /*worker*/) { score_study(static_cast<int>(k)); }, flops);
    const Vector total = scores_.rowwise().sum();
    step_ = product(as_is(inverse_), as_is(total), runtime_);
    terms_.step = product(transposed(directions_), as_is(total), runtime_);
    terms_.influence = product(transposed(directions_), as_is(scores_), runtime_);
    runtime_.parallel_for(
        count_of(problem_.clusters), [&](Index k, int /*worker*/) { assess_cluster(k); }, flops);
    const Vector sums = terms_.information.rowwise().sum();
    terms_.information.array().colwise() /= sums.array();
    return std::move(terms_);
  }

 private:
  bool invert_information() {
    std::vector<Design> designs;
    for (const StudyMoments& study : problem_.studies) {
      designs.insert(designs.end(), study.designs.begin(), study.designs.end());
    }
    const Information information(problem_.sigma, designs, problem_.precision.edges, {}, runtime_);
    if (information.is_regular()) inverse_ = information.inverse(runtime_);
    return information.is_regular();
  }

  [[nodiscard]] Matrix log_variance_slopes() const {
    Matrix slopes = Matrix::Zero(count_of(entries_), size_);
    for (int a = 0; a < size_; ++a) {
      add_cell_slopes(1 / problem_.sigma(a, a), {a, a}, problem_.sigma, entries_, &slopes(0, a));
    }
    return slopes;
  }

  // Also starts the study's variance, with what standardising changes in it.
  void score_study(int study) {
    const auto& [designs, moments] = problem_.studies[study];
    Matrix scale_slopes = Matrix::Zero(count_of(entries_), size_);
    for (int k = 0; k < count_of(designs); ++k) {
      runtime_.check_interrupt();
      const DesignInformation part(problem_.sigma, designs[k], entries_, runtime_);
      if (!part.is_regular()) continue;
      scores_.col(study) += part.score(moments[k]);
      if (problem_.standardised) part.add_scale_slopes(scale_slopes);
    }
    terms_.variance.col(study).setZero();
    if (!problem_.standardised) return;
    const Matrix shifts = product(transposed(scale_slopes), as_is(directions_), runtime_);
    Matrix paired = variance_slopes_;
    add_product(1.0, as_is(log_sd_covariance(study)), as_is(shifts), paired, runtime_);
    terms_.variance.col(study) = paired_dots(shifts, paired);
  }

  // A cluster's leverage is the share of its term that the fit takes up.
  void assess_cluster(Index cluster) {
    Matrix pull = Matrix::Zero(directions_.rows(), directions_.cols());
    Vector variance = Vector::Zero(directions_.cols());
    for (const int study : problem_.clusters[cluster]) {
      pull += assess_study(study);
      variance += terms_.variance.col(study);
    }
    const Vector own = paired_dots(pull, directions_);
    const Vector fitted = paired_dots(pull, product(as_is(inverse_), as_is(pull), runtime_));
    for (Index k = 0; k < own.size(); ++k) {
      terms_.expected(k, cluster) =
          own[k] > 0 ? variance[k] * std::max(1 - fitted[k] / own[k], 0.0) : 0;
    }
  }

  // Returns the study's information times the directions.
  Matrix assess_study(int study) {
    const Index count = count_of(entries_);
    Matrix information = Matrix::Zero(count, count);
    Vector none;
    if (!add_information(problem_.sigma, problem_.inverse, problem_.studies[study].designs,
                         entries_, information, none, runtime_)) {
      information.setConstant(kNaN);
    }
    mirror_lower(information, runtime_);
    Matrix pull = product(as_is(information), as_is(directions_), runtime_);
    add_product(-1.0, transposed(pull), as_is(step_), terms_.influence.col(study), runtime_);
    terms_.information.col(study) = paired_dots(pull, directions_).cwiseMax(0.0);
    terms_.variance.col(study) =
        (terms_.variance.col(study) + terms_.information.col(study)).cwiseMax(0.0);
    return pull;
  }

  // Standardising divides by deviations that have errors of their own, with this covariance.
  [[nodiscard]] Matrix log_sd_covariance(int study) const {
    Matrix sizes = Matrix::Zero(size_, size_);
    for (const Design& design : problem_.studies[study].designs) {
      for (const int b : design.variables) {
        for (const int a : design.variables) sizes(a, b) += design.size;
      }
    }
    const Matrix& sigma = problem_.sigma;
    Matrix covariance = Matrix::Zero(size_, size_);
    for (int b = 0; b < size_; ++b) {
      for (int a = 0; a < size_; ++a) {
        if (sizes(a, b) == 0) continue;
        const double squared = sigma(a, b) * sigma(a, b) / (sigma(a, a) * sigma(b, b));
        covariance(a, b) = squared * sizes(a, b) / (2 * sizes(a, a) * sizes(b, b));
      }
    }
    return covariance;
  }

  const InfluenceProblem& problem_;
  const Runtime& runtime_;
  int size_;
  std::vector<Edge> entries_;
  Matrix inverse_;
  Matrix directions_;       // b, for each target.
  Matrix variance_slopes_;  // Of each log variance along each direction.
  Matrix scores_;           // Of each study.
  Matrix step_;
  StudyTerms terms_;
};

}  // namespace

StudyTerms study_terms(const InfluenceProblem& problem, const std::vector<Target>& targets,
                       const Runtime& runtime) {
  return Influence(problem, runtime).run(targets);
}

}  // namespace ggm
