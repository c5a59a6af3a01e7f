#include "core/search/joint_search.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace ggm {
namespace {

// Moves are ranked at these fits. Looser ones let rounding, and so the order of the columns, decide
// between close moves.
constexpr double kSearchTolerance = 1e-8;
// A move must gain more than two fits can be off, so that no graph comes round again.
constexpr double kLeastGain = 1e-3;
// Single moves refitted in vain before the search ends, for a small model and for a large one.
constexpr int kManyTrials = 60;
constexpr int kFewTrials = 3;

SparseSymmetric after_moves(const SparseSymmetric& precision, const std::vector<Move>& moves) {
  std::map<Edge, double> entries;
  for (int e = 0; e < count_of(precision.edges); ++e) {
    entries.emplace_hint(entries.end(), precision.edges[e], precision.values[e]);
  }
  for (const Move& move : moves) {
    if (move.deleted) entries.erase(*move.deleted);
    if (move.added) entries[*move.added] = 0;
  }
  return sparse_from(precision.diagonal, entries);
}

double total_penalty(const SparseSymmetric& precision, const Candidates& candidates) {
  double total = 0;
  for (const Edge edge : precision.edges) {
    if (const auto candidate = candidates.find(edge)) total += candidates.penalties[*candidate];
  }
  return total;
}

// Which moves are worth a refit.
enum class Trials { kGaining, kNearMissesToo };

// One climb to a local optimum of the criterion.
class Climb {
 public:
  Climb(const JointProblem& problem, const Candidates& candidates, Trials trials)
      : problem_(problem), candidates_(candidates), trials_(trials) {}

  JointFit from(const SparseSymmetric& start) {
    fit_ = fit_joint(problem_, start, {kSearchTolerance});
    const int max_rounds = 100 + 4 * count_of(candidates_.edges);
    int round = 0;
    while (fit_.status == JointStatus::kConverged && round < max_rounds && improve()) ++round;
    return std::move(fit_);
  }

 private:
  bool improve() {
    const std::vector<Move> moves = promising_moves(problem_, fit_, candidates_);
    fit_.likelihood.reset();  // Frees its covariance before the refits make their own.
    std::vector<Move> batch = compatible_moves(moves, problem_.size);
    report_progress(count_of(batch));
    for (; count_of(batch) > 1; batch.resize(batch.size() / 2)) {
      if (try_moves(batch)) return true;
    }
    const int parameters = problem_.size + count_of(fit_.precision.edges);
    const int most = parameters <= small_model_limit(problem_.size) ? kManyTrials : kFewTrials;
    const int count = std::min(count_of(moves), most);
    return std::any_of(moves.begin(), moves.begin() + count, [&](const Move& move) {
      return (move.gain > 0 || trials_ == Trials::kNearMissesToo) && try_moves({move});
    });
  }

  bool try_moves(const std::vector<Move>& moves) {
    const SparseSymmetric start = after_moves(fit_.precision, moves);
    const double target = fit_.value - kLeastGain + total_penalty(fit_.precision, candidates_) -
                          total_penalty(start, candidates_);
    JointFit trial = fit_joint(problem_, start, {kSearchTolerance, target});
    if (trial.status != JointStatus::kConverged || trial.value >= target) return false;
    fit_ = std::move(trial);
    return true;
  }

  // Batches shrink about geometrically, so their logarithm measures the work left.
  void report_progress(int batch_size) const {
    problem_.runtime.set_progress(1 - std::log1p(batch_size) / std::log1p(problem_.size));
  }

  const JointProblem& problem_;
  const Candidates& candidates_;
  Trials trials_;
  JointFit fit_;
};

// Some edges pay only together. They come in at half the penalty, and stay if they earn all of it.
SparseSymmetric after_detour(const JointProblem& problem, const Candidates& candidates,
                             const JointFit& fit) {
  Candidates lenient = candidates;
  lenient.penalties /= 2;
  const JointFit dense = Climb(problem, lenient, Trials::kGaining).from(fit.precision);
  const JointFit back = Climb(problem, candidates, Trials::kGaining).from(dense.precision);
  const bool better = back.status == JointStatus::kConverged &&
                      back.value + total_penalty(back.precision, candidates) <
                          fit.value + total_penalty(fit.precision, candidates);
  return better ? back.precision : fit.precision;
}

// A climb's failed trials leave the studies' profiles at another graph.
JointFit refit(const JointProblem& problem, JointFit fit, const JointFitOptions& options) {
  if (fit.status != JointStatus::kConverged) return fit;
  return fit_joint(problem, fit.precision, options);
}

}  // namespace

JointFit sketch_joint(const JointProblem& problem, const SparseSymmetric& start,
                      const Candidates& candidates) {
  JointFit fit = Climb(problem, candidates, Trials::kGaining).from(start);
  return refit(problem, std::move(fit), {kSearchTolerance});
}

JointFit search_joint(const JointProblem& problem, const SparseSymmetric& start,
                      const Candidates& candidates) {
  SparseSymmetric best = start;
  if (problem.size <= kFewVariables) {
    JointFit first = Climb(problem, candidates, Trials::kGaining).from(start);
    if (first.status != JointStatus::kConverged) return first;
    best = after_detour(problem, candidates, first);
  }
  return refit(problem, Climb(problem, candidates, Trials::kNearMissesToo).from(best), {});
}

}  // namespace ggm
