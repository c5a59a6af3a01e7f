// L-BFGS, preconditioned by the Fisher information where that is small enough to hold: the first
// step of each run is then Fisher scoring, and later ones learn the curvature that misfit adds.
#include "core/fit/joint_fit.h"

#include <cmath>
#include <optional>

#include "core/fit/information.h"
#include "core/linalg/sandwich.h"

namespace ggm {
namespace {

constexpr int kMaxRuns = 100;
constexpr int kStepsOnOneInformation = 12;
constexpr int kStepsWithoutInformation = 100;
// A variable this well predicted by the others, 1 / (1 - R^2), marks a fit at the boundary.
constexpr double kMaxInflation = 1e7;
constexpr double kInteriorGain = 1e-4;
// Where rounding stops the line search, this much may be left to gain.
constexpr double kStalledTolerance = 1e-5;

// The costs are in multiplications at the speed of a dense product.
std::unique_ptr<JointLikelihood> cheaper_likelihood(const JointProblem& problem,
                                                    const std::vector<Edge>& edges) {
  const double size = problem.size;
  double marginal_cost = 3 * size * size * size;
  double conditional_cost = 0;
  for (const PanelProfile& profile : problem.profiles) {
    const double width = count_of(profile.design().variables);
    marginal_cost += 3 * width * width * width;
    conditional_cost += size * (1e4 + 100 * width);
  }
  return marginal_cost < conditional_cost ? marginal_likelihood(problem, edges)
                                          : conditional_likelihood(problem, edges);
}

class JointObjective : public Objective {
 public:
  JointObjective(const JointProblem& problem, const std::vector<Edge>& edges,
                 JointLikelihood& likelihood, const JointFitOptions& options)
      : problem_(problem),
        edges_(edges),
        likelihood_(likelihood),
        options_(options),
        variable_sizes_(Vector::Zero(problem.size)) {
    for (const PanelProfile& profile : problem.profiles) {
      for (const int node : profile.design().variables) {
        variable_sizes_[node] += profile.design().size;
      }
    }
    if (problem.size > kFewVariables || !information_fits()) sandwich_.emplace(problem.size, edges);
  }

  JointStatus run(Iterate& point) {
    if (!enter_domain(point)) return JointStatus::kNoFit;
    for (int count = 0; count < kMaxRuns && prepare_run(point); ++count) {
      const int steps = sandwich_ ? kStepsWithoutInformation : kStepsOnOneInformation;
      const MinimizeStatus status = minimize_from(*this, point, steps, problem_.runtime);
      if (verdict_) return *verdict_;
      if (status == MinimizeStatus::kOutOfIterations && information_fits()) sandwich_.reset();
      if (status != MinimizeStatus::kStalled) continue;
      const bool close = last_gain_ < kStalledTolerance && evaluate(point);
      return close ? JointStatus::kConverged : JointStatus::kNoFit;
    }
    return JointStatus::kNoFit;
  }

  bool evaluate(Iterate& point) override { return likelihood_.evaluate(point); }

  void precondition(const Iterate& point, Vector& direction) override {
    if (information_) {
      information_->solve(direction);
      direction /= 2;
    } else if (sandwich_) {
      direction = direction.cwiseQuotient(root_sizes_);
      sandwich_->apply(point.x, direction);
      direction = direction.cwiseQuotient(root_sizes_);
    }
  }

  bool should_stop(const Iterate& point, double expected_gain) override {
    // Towards the boundary the secants promise ever less, while the information does not.
    Vector step = point.gradient;
    precondition(point, step);
    last_gain_ = std::max(expected_gain, step.dot(point.gradient) / 2);
    const double drift = (inflation(point).array() / run_inflation_.array()).log().abs().maxCoeff();
    if (drift > (sandwich_ ? 1.5 : 0.4)) return true;
    // The sandwich's promise fades there too, with the square of the inflation.
    const double fading = sandwich_ ? std::max(1.0, run_inflation_.maxCoeff() / 30) : 1.0;
    const bool interior = last_gain_ * fading * fading < kInteriorGain;
    if (interior && last_gain_ < options_.tolerance) verdict_ = JointStatus::kConverged;
    if (point.value - 4 * last_gain_ > options_.worth_reaching) verdict_ = JointStatus::kAbandoned;
    return verdict_.has_value();
  }

 private:
  [[nodiscard]] bool information_fits() const {
    return problem_.size + count_of(edges_) <= kDenseParameterLimit;
  }

  bool enter_domain(Iterate& point) {
    for (int attempt = 0; attempt < 60; ++attempt) {
      if (evaluate(point)) return true;
      point.x.tail(count_of(edges_)) *= 0.7;
    }
    return false;
  }

  bool prepare_run(const Iterate& point) {
    run_inflation_ = inflation(point);
    if (!(run_inflation_.maxCoeff() < kMaxInflation)) return false;
    if (sandwich_) {
      root_sizes_.resize(point.x.size());
      root_sizes_.head(problem_.size) = variable_sizes_.cwiseSqrt();
      for (int k = 0; k < count_of(edges_); ++k) {
        root_sizes_[problem_.size + k] =
            std::min(root_sizes_[edges_[k].from], root_sizes_[edges_[k].to]);
      }
      return true;
    }
    information_.emplace(likelihood_.covariance(), problem_.designs(), edges_, std::vector<Edge>(),
                         problem_.runtime);
    return information_->is_regular();
  }

  Vector inflation(const Iterate& point) {
    return likelihood_.variances().cwiseProduct(point.x.head(problem_.size));
  }

  const JointProblem& problem_;
  const std::vector<Edge>& edges_;
  JointLikelihood& likelihood_;
  JointFitOptions options_;
  Vector variable_sizes_;
  Vector root_sizes_;
  std::optional<Information> information_;
  std::optional<Sandwich> sandwich_;
  Vector run_inflation_;
  double last_gain_ = 0;
  std::optional<JointStatus> verdict_;
};

}  // namespace

JointFit fit_joint(const JointProblem& problem, const SparseSymmetric& start,
                   const JointFitOptions& options) {
  JointFit fit;
  fit.likelihood = cheaper_likelihood(problem, start.edges);
  Iterate point;
  point.x.resize(problem.size + start.values.size());
  point.x.head(problem.size) = start.diagonal;
  point.x.tail(start.values.size()) = start.values;
  fit.status = JointObjective(problem, start.edges, *fit.likelihood, options).run(point);
  fit.precision = {point.x.head(problem.size), start.edges, point.x.tail(start.values.size())};
  fit.value = point.value;
  return fit;
}

}  // namespace ggm
