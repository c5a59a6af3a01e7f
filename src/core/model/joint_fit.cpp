// L-BFGS, preconditioned by the Fisher information where that is small enough to hold: the first
// step of each run is then Fisher scoring, and later ones learn the curvature that misfit adds.
#include "core/model/joint_fit.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/linalg/sandwich.h"
#include "core/model/information.h"
#include "core/model/pairwise_step.h"
#include "core/model/scale_chart.h"
#include "core/single/single_fit.h"

namespace ggm {
namespace {

constexpr int kMaxLifts = 20;
constexpr double kFirstLift = 0.05;
constexpr int kMaxRuns = 100;
constexpr int kStepsOnOneInformation = 12;
// Cheap steps are tried for about as long as the information would take.
constexpr int kStepsWithoutInformation = 100;
constexpr int kParametersPerStep = 8;
// Up to this many edges for each variable, a graph is near enough to a tree for pairwise steps.
constexpr int kTreeLikeEdges = 3;
constexpr double kInteriorGain = 1e-4;
// Further from the optimum, the quadratic model is no ground for giving up.
constexpr double kTrustedGain = 50;
// Where rounding stops the line search, this much may be left to gain.
constexpr double kStalledTolerance = 1e-5;

// The costs are in multiplications at the speed of a dense product.
std::unique_ptr<JointLikelihood> cheaper_likelihood(const JointProblem& problem,
                                                    const std::vector<Edge>& edges) {
  const double entries = problem.size + count_of(edges);
  double sparse_cost = 0;
  for (const BlockProfile& profile : problem.profiles) {
    const auto width = static_cast<double>(profile.root().cols());
    const double rows = static_cast<double>(profile.root().rows()) +
                        (profile.design().has_own_parameters() ? width : 0);
    sparse_cost +=
        500 * entries + 1e4 * (problem.size - width) + kFlopsPerSparseVisit * entries * rows;
  }
  return dense_likelihood_flops(problem) < sparse_cost ? dense_likelihood(problem, edges)
                                                       : sparse_likelihood(problem, edges);
}

class JointObjective : public Objective {
 public:
  JointObjective(const JointProblem& problem, const std::vector<Edge>& edges,
                 JointLikelihood& likelihood, const JointFitOptions& options)
      : problem_(problem),
        edges_(edges),
        likelihood_(likelihood),
        options_(options),
        chart_(problem.size, edges) {
    if (problem.size <= kFewVariables && information_fits()) return;
    sandwich_.emplace(problem.size, edges);
    root_sizes_ = parameter_sizes(problem, problem.size, edges).cwiseSqrt();
  }

  JointStatus run(const Vector& start) {
    if (!enter_domain(start)) return JointStatus::kNoFit;
    for (int count = 0; count < kMaxRuns; ++count) {
      Iterate point{chart_.centre_on(last_.x), last_.value, {}};
      point.gradient = chart_.gradient(point.x, last_.gradient);
      if (!prepare_run()) return JointStatus::kNoFit;
      const int cheap_steps = kStepsWithoutInformation +
                              std::min(count_of(start), kDenseParameterLimit) / kParametersPerStep;
      const int steps = sandwich_ ? cheap_steps : kStepsOnOneInformation;
      const MinimizeStatus status = minimize_from(*this, point, steps, problem_.runtime);
      if (verdict_) return *verdict_;
      if (status == MinimizeStatus::kStalled) {
        const bool close = last_gain_ < kStalledTolerance && evaluate(point);
        return close ? JointStatus::kConverged : JointStatus::kNotConverged;
      }
      if (status == MinimizeStatus::kOutOfIterations && information_fits()) sandwich_.reset();
    }
    return JointStatus::kNotConverged;
  }

  // The last point evaluated, in K's entries.
  [[nodiscard]] const Iterate& last() const { return last_; }

  bool evaluate(Iterate& point) override {
    last_.x = chart_.entries(point.x);
    if (!likelihood_.evaluate(last_)) return false;
    point.value = last_.value;
    point.gradient = chart_.gradient(point.x, last_.gradient);
    return true;
  }

  void precondition(const Iterate& /*point*/, Vector& direction) override {
    to_step(direction, count_of(edges_) <= kTreeLikeEdges * problem_.size);
  }

  bool should_stop(const Iterate& point, double expected_gain) override {
    // Towards the boundary the secants promise ever less, while the information does not.
    Vector step = point.gradient;
    to_step(step, false);
    last_gain_ = std::max(expected_gain, step.dot(point.gradient) / 2);
    const double drift = (inflation().array() / run_inflation_.array()).log().abs().maxCoeff();
    if (drift > (sandwich_ ? 1.5 : 0.4)) return true;
    // The sandwich's promise fades there too, with the square of the inflation.
    const double fading = sandwich_ ? std::max(1.0, run_inflation_.maxCoeff() / 30) : 1.0;
    const bool interior = last_gain_ * fading * fading < kInteriorGain;
    if (interior && last_gain_ < options_.tolerance) verdict_ = JointStatus::kConverged;
    const bool hopeless = point.value - 4 * last_gain_ > options_.worth_reaching;
    if (hopeless && last_gain_ < kTrustedGain) verdict_ = JointStatus::kAbandoned;
    return verdict_.has_value();
  }

 private:
  [[nodiscard]] bool information_fits() const {
    return problem_.size + count_of(edges_) <= kDenseParameterLimit;
  }

  // Pairwise steps can't see a larger clique turning singular, so they never judge convergence.
  void to_step(Vector& direction, bool pairwise) {
    Vector step = chart_.gradient_for_entries(direction);
    if (information_) {
      information_->solve(step);
      step /= 2;
    } else if (sandwich_) {
      step.array() /= root_sizes_.array();
      if (pairwise) {
        step = pairwise_step(edges_, likelihood_.fitted_entries(), step);
      } else {
        sandwich_->apply(last_.x, step, problem_.runtime);
      }
      step.array() /= root_sizes_.array();
    }
    direction = chart_.step_from(step);
  }

  bool enter_domain(const Vector& start) {
    last_.x = start;
    for (int attempt = 0; attempt < kMaxLifts; ++attempt) {
      if (likelihood_.evaluate(last_)) return true;
      last_.x.head(problem_.size) *= 1 + std::ldexp(kFirstLift, attempt);
    }
    return false;
  }

  bool prepare_run() {
    run_inflation_ = inflation();
    if (!(run_inflation_.maxCoeff() < kMaxInflation)) return false;
    if (sandwich_) return true;
    const Matrix& covariance = likelihood_.covariance();
    chart_.split_steps(covariance);
    information_.emplace(covariance, problem_.designs(), edges_, std::vector<Edge>(),
                         problem_.runtime);
    return information_->is_regular();
  }

  Vector inflation() { return likelihood_.variances().cwiseProduct(last_.x.head(problem_.size)); }

  const JointProblem& problem_;
  const std::vector<Edge>& edges_;
  JointLikelihood& likelihood_;
  JointFitOptions options_;
  ScaleChart chart_;
  Iterate last_;
  Vector root_sizes_;
  std::optional<Information> information_;
  std::optional<Sandwich> sandwich_;
  Vector run_inflation_;
  double last_gain_ = 0;
  std::optional<JointStatus> verdict_;
};

bool is_one_matrix(const JointProblem& problem) {
  return std::all_of(problem.profiles.begin(), problem.profiles.end(), [&](const auto& profile) {
    const Design& design = profile.design();
    return count_of(design.variables) == problem.size && !design.has_own_parameters();
  });
}

JointFit fit_one_matrix(const JointProblem& problem, const std::vector<Edge>& edges) {
  Index height = 0;
  double total = 0;
  for (const BlockProfile& profile : problem.profiles) {
    height += profile.root().rows();
    total += profile.design().size;
  }
  Matrix rows(height, problem.size);
  height = 0;
  for (const BlockProfile& profile : problem.profiles) {
    rows.middleRows(height, profile.root().rows()) =
        std::sqrt(profile.design().size / total) * profile.scaled_root();
    height += profile.root().rows();
  }
  Vector sd(problem.size);
  for (int j = 0; j < problem.size; ++j) {
    sd[j] = rows.col(j).norm();
    rows.col(j) /= sd[j];
  }
  GraphFit fit = fit_graph(SampleCorrelations::of_columns(rows), edges, problem.runtime);
  if (fit.status != FitStatus::kConverged) {
    JointFit failure;
    if (fit.status == FitStatus::kNotConverged) failure.status = JointStatus::kNotConverged;
    failure.failed_nodes = std::move(fit.failed_nodes);
    return failure;
  }
  for (int j = 0; j < problem.size; ++j) fit.precision.diagonal[j] /= sd[j] * sd[j];
  for (int e = 0; e < count_of(edges); ++e) {
    fit.precision.values[e] /= sd[edges[e].from] * sd[edges[e].to];
  }
  return evaluate_joint(problem, std::move(fit.precision));
}

}  // namespace

Vector entries_of(const SparseSymmetric& precision) {
  Vector entries(precision.diagonal.size() + precision.values.size());
  entries.head(precision.diagonal.size()) = precision.diagonal;
  entries.tail(precision.values.size()) = precision.values;
  return entries;
}

Vector parameter_sizes(const JointProblem& problem, int size, const std::vector<Edge>& edges) {
  Vector sizes = Vector::Zero(size + count_of(edges));
  for (const BlockProfile& profile : problem.profiles) {
    for (const int node : profile.design().variables) sizes[node] += profile.design().size;
  }
  for (int k = 0; k < count_of(edges); ++k) {
    sizes[size + k] = std::min(sizes[edges[k].from], sizes[edges[k].to]);
  }
  return sizes;
}

JointFit evaluate_joint(const JointProblem& problem, SparseSymmetric precision) {
  JointFit fit;
  fit.likelihood = cheaper_likelihood(problem, precision.edges);
  Iterate point{entries_of(precision), 0, {}};
  if (fit.likelihood->evaluate(point)) fit.status = JointStatus::kConverged;
  fit.precision = std::move(precision);
  fit.value = point.value;
  return fit;
}

JointFit fit_joint(const JointProblem& problem, const std::vector<Edge>& edges) {
  if (is_one_matrix(problem)) return fit_one_matrix(problem, edges);
  return fit_joint(problem, {Vector::Ones(problem.size), edges, Vector::Zero(count_of(edges))}, {});
}

JointFit fit_joint(const JointProblem& problem, const SparseSymmetric& start,
                   const JointFitOptions& options) {
  JointFit fit;
  fit.likelihood = cheaper_likelihood(problem, start.edges);
  JointObjective objective(problem, start.edges, *fit.likelihood, options);
  fit.status = objective.run(entries_of(start));
  const Iterate& last = objective.last();
  fit.precision = {last.x.head(problem.size), start.edges, last.x.tail(start.values.size())};
  fit.value = last.value;
  return fit;
}

}  // namespace ggm
