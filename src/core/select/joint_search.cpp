#include "core/select/joint_search.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace ggm {
namespace {

constexpr double kSearchTolerance = 1e-4;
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
  SparseSymmetric moved{precision.diagonal, {}, Vector(count_of(entries))};
  for (const auto& [edge, value] : entries) {
    moved.values[count_of(moved.edges)] = value;
    moved.edges.push_back(edge);
  }
  return moved;
}

class JointSearch {
 public:
  JointSearch(const JointProblem& problem, const Candidates& candidates, JointFit fit)
      : problem_(problem), candidates_(candidates), fit_(std::move(fit)) {}

  [[nodiscard]] const SparseSymmetric& precision() const { return fit_.precision; }

  bool improve() {
    const std::vector<Move> moves = promising_moves(problem_, fit_, candidates_);
    fit_.likelihood.reset();  // Frees its covariance before the refits make their own.
    std::vector<Move> batch = compatible_moves(moves, problem_.size);
    report_progress(count_of(batch));
    for (; count_of(batch) > 1; batch.resize(batch.size() / 2)) {
      if (try_moves(batch)) return true;
    }
    const bool small =
        problem_.size + count_of(precision().edges) <= small_model_limit(problem_.size);
    const int trials = std::min(count_of(moves), small ? kManyTrials : kFewTrials);
    return std::any_of(moves.begin(), moves.begin() + trials,
                       [&](const Move& move) { return try_moves({move}); });
  }

 private:
  [[nodiscard]] double penalty(const std::optional<Edge>& edge) const {
    const std::optional<int> candidate = edge ? candidates_.find(*edge) : std::nullopt;
    return candidate ? candidates_.penalties[*candidate] : 0;
  }

  bool try_moves(const std::vector<Move>& moves) {
    double target = fit_.value - kLeastGain;
    for (const Move& move : moves) target += penalty(move.deleted) - penalty(move.added);
    JointFit trial =
        fit_joint(problem_, after_moves(precision(), moves), {kSearchTolerance, target});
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
  JointFit fit_;
};

}  // namespace

JointFit search_joint(const JointProblem& problem, const SparseSymmetric& start,
                      const Candidates& candidates) {
  JointFit first = fit_joint(problem, start, {kSearchTolerance});
  if (first.status != JointStatus::kConverged) return first;
  JointSearch search(problem, candidates, std::move(first));
  const int max_rounds = 100 + 4 * count_of(candidates.edges);
  for (int round = 0; round < max_rounds && search.improve(); ++round) {
    problem.runtime.check_interrupt();
  }
  return fit_joint(problem, search.precision());
}

}  // namespace ggm
