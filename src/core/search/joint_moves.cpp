#include "core/search/joint_moves.h"

#include <cmath>

#include "core/search/move_statistics.h"

namespace ggm {
namespace {

// The statistics only approximate the likelihood ratio: by up to this share of a penalty.
constexpr double kSlack = 0.25;
// The information is computed for this many additions, or for two a variable if that is more.
constexpr int kShortlist = 600;

struct Addition {
  int candidate;
  double score;  // The slope of the log-likelihood.
  double promise;
};

// The absent candidates with the largest statistics, judged by the information that the pair would
// have in a complete graph, which is nearly always the least it can have.
std::vector<Addition> shortlist(const JointFit& fit, const Candidates& candidates) {
  const Vector& diagonal = fit.precision.diagonal;
  const int size = static_cast<int>(diagonal.size());
  const Graph graph(size, fit.precision.edges);
  const Vector gradient = fit.likelihood->gradient_at(candidates.edges);
  const bool keep_all = count_of(candidates.edges) <= kShortlist;
  std::vector<Addition> additions;
  for (int k = 0; k < count_of(candidates.edges); ++k) {
    const auto [from, to] = candidates.edges[k];
    const double score = -gradient[k] / 2;
    const double statistic = score * score * diagonal[from] * diagonal[to] / candidates.sizes[k];
    const double promise = statistic / candidates.penalties[k];
    if ((promise < 0.5 && !keep_all) || graph.has_edge(from, to)) continue;
    if (std::min(graph.degree(from), graph.degree(to)) > candidates.degree_limits[k]) continue;
    additions.push_back({k, score, promise});
  }
  const int kept = std::min(count_of(additions), std::max(kShortlist, 2 * size));
  std::partial_sort(additions.begin(), additions.begin() + kept, additions.end(),
                    [](const Addition& a, const Addition& b) { return a.promise > b.promise; });
  additions.resize(kept);
  return additions;
}

void add_deletions(const SparseSymmetric& precision, const Vector& variances,
                   const Candidates& candidates, std::vector<Move>& moves) {
  for (int e = 0; e < count_of(precision.edges); ++e) {
    const std::optional<int> candidate = candidates.find(precision.edges[e]);
    if (!candidate) continue;
    // On Fisher's z scale, Wald's statistic is closest to the likelihood ratio.
    const double correlation = partial_correlation(precision, e);
    const double effect = std::atanh(correlation) * (1 - correlation * correlation);
    const double penalty = candidates.penalties[*candidate];
    const double gain = penalty - effect * effect / variances[e];
    if (gain > -kSlack * penalty) moves.push_back({std::nullopt, precision.edges[e], gain});
  }
}

// The addition alone and, where it is not worth its penalty, in place of a rival.
void add_insertions(const SparseSymmetric& precision, const Addition& addition,
                    const Prospect& prospect, const Candidates& candidates,
                    std::vector<Move>& moves) {
  if (prospect.information <= 0) return;
  const Edge edge = candidates.edges[addition.candidate];
  const double penalty = candidates.penalties[addition.candidate];
  const double value = addition.score / prospect.information;
  const double gain = addition.score * value - penalty;
  if (gain > -kSlack * penalty) moves.push_back({edge, std::nullopt, gain});
  if (gain > 0) return;
  for (const Rival& rival : prospect.rivals) {
    const std::optional<int> candidate = candidates.find(precision.edges[rival.edge]);
    if (!candidate) continue;
    const double remaining = precision.values[rival.edge] - rival.shift * value;
    const double variance = rival.variance + rival.shift * rival.shift / prospect.information;
    const double swap_gain =
        gain + candidates.penalties[*candidate] - remaining * remaining / variance;
    if (swap_gain <= -kSlack * penalty / 2) continue;
    moves.push_back({edge, precision.edges[rival.edge], swap_gain});
  }
}

}  // namespace

std::vector<Move> promising_moves(const JointProblem& problem, const JointFit& fit,
                                  const Candidates& candidates) {
  const std::vector<Addition> additions = shortlist(fit, candidates);
  std::vector<Edge> pairs;
  pairs.reserve(additions.size());
  for (const Addition& addition : additions) pairs.push_back(candidates.edges[addition.candidate]);
  const EdgeUncertainty uncertainty =
      edge_uncertainty({fit.precision, fit.likelihood->covariance(), problem.designs()}, pairs,
                       small_model_limit(problem.size), problem.runtime);
  std::vector<Move> moves;
  add_deletions(fit.precision, uncertainty.correlation_variances, candidates, moves);
  for (int k = 0; k < count_of(additions); ++k) {
    add_insertions(fit.precision, additions[k], uncertainty.prospects[k], candidates, moves);
  }
  std::stable_sort(moves.begin(), moves.end(),
                   [](const Move& a, const Move& b) { return a.gain > b.gain; });
  return moves;
}

// As in Boruvka's spanning tree, an addition goes ahead when it is the best one at either end, so a
// hub gains all its edges at once. Two edges at one node may each stand in for the other, so a
// deletion shares no node with another move.
std::vector<Move> compatible_moves(const std::vector<Move>& moves, int size) {
  std::vector<bool> outranked(size);
  std::vector<bool> changed(size);
  std::vector<bool> reserved(size);
  const auto mark = [](std::vector<bool>& nodes, Edge edge) {
    nodes[edge.from] = nodes[edge.to] = true;
  };
  const auto touches = [](const std::vector<bool>& nodes, Edge edge) {
    return nodes[edge.from] || nodes[edge.to];
  };
  std::vector<Move> batch;
  for (const Move& move : moves) {
    if (move.gain <= 0) break;
    if (move.deleted) {
      const Edge other = move.added.value_or(*move.deleted);
      if (touches(changed, *move.deleted) || touches(changed, other)) continue;
      for (const Edge edge : {*move.deleted, other}) {
        mark(changed, edge);
        mark(reserved, edge);
      }
      batch.push_back(move);
    } else if (move.added) {
      const Edge edge = *move.added;
      const bool best_somewhere = !outranked[edge.from] || !outranked[edge.to];
      mark(outranked, edge);
      if (!best_somewhere || touches(reserved, edge)) continue;
      mark(changed, edge);
      batch.push_back(move);
    }
  }
  return batch;
}

}  // namespace ggm
