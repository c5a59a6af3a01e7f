#include "core/search/joint_search.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <utility>

namespace ggm {
namespace {

// Moves are ranked at these fits. Looser ones let rounding, and so the order of the columns, decide
// between close moves.
constexpr double kSearchTolerance = 1e-6;
// A move must gain more than two fits can be off, so that no graph comes round again.
constexpr double kLeastGain = 1e-3;
// Single moves refitted in vain before the search ends, for a small model and for a large one.
constexpr int kManyTrials = 60;
constexpr int kFewTrials = 3;
// A detour ends when it has added this many edges, which bounds its cost in a large graph.
constexpr int kDetourEdges = 100;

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

  JointFit from(const SparseSymmetric& start, int most_edges = std::numeric_limits<int>::max()) {
    most_edges_ = most_edges;
    fit_ = fit_joint(problem_, start, {kSearchTolerance});
    const int max_rounds = 100 + 4 * count_of(candidates_.edges);
    int round = 0;
    while (fit_.status == JointStatus::kConverged && round < max_rounds && improve()) ++round;
    fit_.likelihood.reset();
    return std::move(fit_);
  }

 private:
  bool improve() {
    const int room = most_edges_ - count_of(fit_.precision.edges);
    if (room <= 0) return false;
    std::vector<Move> moves = promising_moves(problem_, fit_, candidates_);
    const auto has_failed = [&](const Move& move) {
      return failed_.count({move.added, move.deleted}) > 0;
    };
    moves.erase(std::remove_if(moves.begin(), moves.end(), has_failed), moves.end());
    fit_.likelihood.reset();  // Frees its covariance before the refits make their own.
    std::vector<Move> batch = compatible_moves(moves, problem_.size);
    batch.resize(std::min(count_of(batch), room));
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
    if (trial.status != JointStatus::kConverged || trial.value >= target) {
      if (moves.size() == 1) failed_.emplace(moves[0].added, moves[0].deleted);
      return false;
    }
    fit_ = std::move(trial);
    forget_failures_near(moves);
    return true;
  }

  void forget_failures_near(const std::vector<Move>& moves) {
    std::vector<bool> changed(problem_.size);
    for (const Move& move : moves) {
      for (const auto& edge : {move.added, move.deleted}) {
        if (edge) changed[edge->from] = changed[edge->to] = true;
      }
    }
    const auto is_near = [&](const std::optional<Edge>& edge) {
      return edge && (changed[edge->from] || changed[edge->to]);
    };
    for (auto failure = failed_.begin(); failure != failed_.end();) {
      failure = is_near(failure->first) || is_near(failure->second) ? failed_.erase(failure)
                                                                    : std::next(failure);
    }
  }

  // Batches shrink about geometrically, so their logarithm measures the work left.
  void report_progress(int batch_size) const {
    problem_.runtime.set_progress(1 - std::log1p(batch_size) / std::log1p(problem_.size));
  }

  const JointProblem& problem_;
  const Candidates& candidates_;
  Trials trials_;
  int most_edges_ = 0;
  JointFit fit_;
  // Moves that a refit refuted. They would spoil each later batch, until the graph near them
  // changes.
  std::set<std::pair<std::optional<Edge>, std::optional<Edge>>> failed_;
};

// Some edges pay only together. They come in at half the penalty, and stay if they earn all of it.
SparseSymmetric after_detour(const JointProblem& problem, const Candidates& candidates,
                             const JointFit& fit) {
  Candidates lenient = candidates;
  lenient.penalties /= 2;
  const JointFit dense = Climb(problem, lenient, Trials::kGaining)
                             .from(fit.precision, count_of(fit.precision.edges) + kDetourEdges);
  const JointFit back = Climb(problem, candidates, Trials::kGaining).from(dense.precision);
  const bool better = back.status == JointStatus::kConverged &&
                      back.value + total_penalty(back.precision, candidates) <
                          fit.value + total_penalty(fit.precision, candidates);
  return better ? back.precision : fit.precision;
}

// A climb's failed trials leave the blocks' profiles at another graph.
JointFit refit(const JointProblem& problem, JointFit fit) {
  if (fit.status != JointStatus::kConverged) return fit;
  return fit_joint(problem, fit.precision, {});
}

}  // namespace

JointFit climb_joint(const JointProblem& problem, const SparseSymmetric& start,
                     const Candidates& candidates) {
  return refit(problem, Climb(problem, candidates, Trials::kGaining).from(start));
}

JointFit search_joint(const JointProblem& problem, const SparseSymmetric& start,
                      const Candidates& candidates) {
  JointFit first = Climb(problem, candidates, Trials::kGaining).from(start);
  if (first.status != JointStatus::kConverged) return first;
  const SparseSymmetric best = after_detour(problem, candidates, first);
  return refit(problem, Climb(problem, candidates, Trials::kNearMissesToo).from(best));
}

}  // namespace ggm
