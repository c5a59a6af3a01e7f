#include "core/penalised/glasso_sparse.h"

#include <algorithm>
#include <utility>

#include "core/single/sparse_likelihood.h"

namespace ggm {
namespace {

constexpr int kMaxSparseRounds = 6;
// The steps that a fit may well need, from no edges and from a nearby solution.
constexpr double kColdSteps = 30;
constexpr double kWarmSteps = 12;
constexpr double kMostSteps = 200;

struct Candidate {
  Edge pair;
  double sign;
  double value;
};

// A sign of zero leaves an edge free.
class BoundedLikelihood final : public Objective {
 public:
  BoundedLikelihood(SparseLikelihood& likelihood, Vector signs)
      : likelihood_(likelihood), signs_(std::move(signs)), held_(signs_.size()) {}

  bool evaluate(Iterate& point) override {
    const int size = likelihood_.size();
    for (Index k = 0; k < signs_.size(); ++k) {
      if (held_[k] || point.x[size + k] * signs_[k] < 0) point.x[size + k] = 0;
    }
    if (!likelihood_.evaluate(point)) return false;
    for (Index k = 0; k < signs_.size(); ++k) {
      double& slope = point.gradient[size + k];
      if (point.x[size + k] == 0 && slope * signs_[k] > 0) slope = 0;
    }
    return true;
  }

  // The step that follows leaves at zero the edges that press against their bound.
  void precondition(const Iterate& point, Vector& direction) override {
    const int size = likelihood_.size();
    for (Index k = 0; k < signs_.size(); ++k) {
      held_[k] = point.x[size + k] == 0 && point.gradient[size + k] == 0;
    }
    drop_held(direction);
    likelihood_.precondition(point, direction);
    drop_held(direction);
  }

  bool should_stop(const Iterate& point, double expected_gain) override {
    return likelihood_.should_stop(point, expected_gain);
  }

 private:
  void drop_held(Vector& direction) const {
    for (Index k = 0; k < signs_.size(); ++k) {
      if (held_[k]) direction[likelihood_.size() + k] = 0;
    }
  }

  SparseLikelihood& likelihood_;
  Vector signs_;
  std::vector<bool> held_;
};

// The edges of `precision`, and the entrants that are not among them.
std::vector<Candidate> candidates_from(const SparseSymmetric& precision,
                                       const std::vector<Entrant>& entrants) {
  std::vector<Candidate> candidates;
  candidates.reserve(precision.edges.size() + entrants.size());
  for (int k = 0; k < count_of(precision.edges); ++k) {
    const double value = precision.values[k];
    candidates.push_back({precision.edges[k], std::copysign(1.0, value), value});
  }
  for (const Entrant entrant : entrants) candidates.push_back({entrant.pair, entrant.sign, 0});
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const auto& a, const auto& b) { return a.pair < b.pair; });
  const auto same_pair = [](const auto& a, const auto& b) { return a.pair == b.pair; };
  candidates.erase(std::unique(candidates.begin(), candidates.end(), same_pair), candidates.end());
  return candidates;
}

// The problem on some candidates. At its solution W equals `sample` wherever K is not zero.
struct BoundedProblem {
  SparseSymmetric sample;
  Vector signs;
  Vector start;
};

BoundedProblem bounded_problem(const GlassoComponent& component, const Vector& diagonal,
                               const std::vector<Candidate>& candidates) {
  const int size = component.nodes.size;
  const int count = count_of(candidates);
  BoundedProblem problem{{Vector(size), {}, Vector(count)}, Vector(count), Vector(size + count)};
  problem.start.head(size) = diagonal;
  for (int j = 0; j < size; ++j) problem.sample.diagonal[j] = component.target_variance(j);
  for (int k = 0; k < count; ++k) {
    const auto [pair, sign, value] = candidates[k];
    const double penalty = component.penalty(pair);
    problem.sample.edges.push_back(pair);
    problem.sample.values[k] = component.correlation(pair) + sign * penalty;
    problem.signs[k] = penalty > 0 ? sign : 0;
    problem.start[size + k] = value;
  }
  return problem;
}

SparseSymmetric without_zeros(const Vector& entries, const std::vector<Edge>& edges) {
  const Index size = entries.size() - count_of(edges);
  SparseSymmetric precision{entries.head(size), {}, Vector(count_of(edges))};
  for (int k = 0; k < count_of(edges); ++k) {
    if (entries[size + k] == 0) continue;
    precision.values[count_of(precision.edges)] = entries[size + k];
    precision.edges.push_back(edges[k]);
  }
  precision.values.conservativeResize(count_of(precision.edges));
  return precision;
}

}  // namespace

std::optional<GlassoFit> solve_on_sparse_factor(GlassoComponent& component,
                                                const std::vector<Edge>& strong, double tolerance,
                                                const Runtime& runtime) {
  GlassoFit fit{implied_precision(component), {}};
  std::vector<Entrant> entrants;
  entrants.reserve(strong.size());
  for (const Edge pair : strong) {
    entrants.push_back({pair, -std::copysign(1.0, component.correlation(pair))});
  }
  const double budget = kGlassoFlopsPerEntry * std::pow(component.nodes.size, 2);
  for (int round = 0; round < kMaxSparseRounds; ++round) {
    BoundedProblem problem = bounded_problem(component, fit.precision.diagonal,
                                             candidates_from(fit.precision, entrants));
    SparseLikelihood likelihood(std::move(problem.sample), tolerance / 2, runtime);
    const double steps = std::min(budget / likelihood.step_flops(), kMostSteps);
    if (steps < (fit.precision.edges.empty() ? kColdSteps : kWarmSteps)) break;
    BoundedLikelihood objective(likelihood, std::move(problem.signs));
    Iterate point{std::move(problem.start), 0, {}};
    const MinimizeStatus status = minimize(objective, point, static_cast<int>(steps), runtime);
    if (status != MinimizeStatus::kStopped) break;
    fit.precision = without_zeros(point.x, likelihood.edges());
    fit.certificate = certify(component, fit.precision, likelihood.factor(), runtime);
    if (fit.certificate.residual <= tolerance) {
      set_regressions(component, fit.precision);
      return fit;
    }
    entrants = std::move(fit.certificate.entrants);
  }
  return std::nullopt;
}

}  // namespace ggm
