#include "core/bayes/fincs_walk.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/linalg/sorted.h"

namespace ggm {
namespace {

// The store is centred again when its best graph is this many edges from its reference.
constexpr int kLongestDrift = 16;
// Scoring one edge of a clique this large takes longer than a check for an interrupt.
constexpr int kSlowClique = 64;

}  // namespace

FincsWalk::FincsWalk(const FincsProblem& problem, const FincsOptions& options,
                     FractionalScore score, GraphStore& store, const Runtime& runtime)
    : problem_(problem),
      options_(options),
      score_(std::move(score)),
      store_(store),
      runtime_(runtime),
      forest_(Graph(problem.constraints.forced.size(), problem.start)),
      edge_count_(count_of(problem.start)) {
  visit();
}

// From adding one edge to a graph that has `edges`.
double FincsWalk::prior_gain(int edges) const {
  if (const auto chance = options_.edge_probability) return std::log(*chance / (1 - *chance));
  const double pairs = 0.5 * graph().size() * (graph().size() - 1);
  return std::log((edges + 1) / (pairs - edges));
}

void FincsWalk::list_additions(int node, std::vector<int>& partners) {
  partners.clear();
  const auto list = [&](int partner, const std::vector<int>& /*common*/) {
    if (!problem_.constraints.forbidden.has_edge(node, partner)) partners.push_back(partner);
  };
  forest_.for_each_addition(node, std::cref(list));
  if (forest_.is_connected()) return;
  for (int partner = 0; partner < graph().size(); ++partner) {
    if (!forest_.are_connected(node, partner)) list(partner, {});
  }
}

void FincsWalk::list_removals(int node, std::vector<int>& partners) {
  partners.clear();
  forest_.for_each_removal(node, [&partners](int partner, const std::vector<int>& /*common*/) {
    partners.push_back(partner);
  });
  const auto forced = [&](int partner) { return !is_free(node, partner); };
  partners.erase(std::remove_if(partners.begin(), partners.end(), forced), partners.end());
}

EdgeToggle FincsWalk::survey(int node) {
  EdgeToggle best;
  double sign = -1;
  double prior = prior_gain(edge_count_ - 1);
  const auto consider = [&](int partner, const std::vector<int>& common) {
    if (!is_free(node, partner)) return;
    if (count_of(common) > kSlowClique) runtime_.check_interrupt();
    const double likelihood = sign > 0 ? score_.edge_gain(node, partner, common)
                                       : score_.present_edge_gain(node, partner, common);
    if (likelihood == kImpossible) return;
    const EdgeToggle move{Edge::between(node, partner), sign * (likelihood + prior)};
    if (move.gain > best.gain) best = move;
    const std::uint64_t key = position_.key ^ edge_key(move.edge);
    if (store_.wants(position_.score + move.gain, key)) {
      store_.add(
          {differing_edges(position_.changes, {move.edge}), position_.score + move.gain, key});
    }
  };
  forest_.for_each_removal(node, std::cref(consider));
  sign = 1;
  prior = prior_gain(edge_count_);
  forest_.for_each_addition(node, std::cref(consider));
  if (forest_.is_connected()) return best;
  // Most nodes of other components could give neither the best move nor a graph worth storing.
  const auto threshold = [&] {
    const double useful = std::min(std::max(best.gain, 0.0), store_.floor() - position_.score);
    return score_.least_squared_correlation(useful - prior);
  };
  const double* correlations = score_.correlations_with(node);
  double least = threshold();
  for (int partner = 0; partner < graph().size(); ++partner) {
    const double square = correlations[partner] * correlations[partner];
    if (square < least || forest_.are_connected(node, partner)) continue;
    consider(partner, {});
    least = threshold();
  }
  return best;
}

double FincsWalk::prepared_gain(Edge edge) {
  const double likelihood = score_.edge_gain(edge.from, edge.to, forest_.common());
  if (likelihood == kImpossible) return kImpossible;
  if (graph().has_edge(edge.from, edge.to)) return -likelihood - prior_gain(edge_count_ - 1);
  return likelihood + prior_gain(edge_count_);
}

// Comes just before the forest's commit.
void FincsWalk::note_toggle(Edge edge, double gain) {
  edge_count_ += graph().has_edge(edge.from, edge.to) ? -1 : 1;
  position_.score += gain;
  position_.key ^= edge_key(edge);
}

bool FincsWalk::step(Edge edge, double least) {
  if (!is_free(edge.from, edge.to) || !forest_.prepare(edge)) return false;
  const double gain = prepared_gain(edge);
  if (!(gain > least)) return false;
  note_toggle(edge, gain);
  toggle(position_.changes, edge);
  forest_.commit();
  visit();
  return true;
}

void FincsWalk::grow(std::vector<Edge>& pending) {
  forest_.toggle_all(pending, [&](Edge edge) {
    runtime_.check_interrupt();
    const double gain = is_free(edge.from, edge.to) ? prepared_gain(edge) : kImpossible;
    if (gain != kImpossible) note_toggle(edge, gain);
    return gain != kImpossible;
  });
  position_.changes = differing_edges(store_.reference(), graph().edges());
  visit();
}

void FincsWalk::jump_to(const StoredGraph& target) {
  std::vector<Edge> pending = differing_edges(position_.changes, target.changes);
  for (const Edge edge : pending) edge_count_ += graph().has_edge(edge.from, edge.to) ? -1 : 1;
  forest_.toggle_all(pending, [](Edge /*edge*/) { return true; });
  if (!pending.empty()) {
    forest_ =
        CliqueForest(Graph(graph().size(), differing_edges(store_.reference(), target.changes)));
  }
  position_ = target;
}

void FincsWalk::restart() {
  forest_ = CliqueForest(Graph(graph().size(), problem_.start));
  position_ = {differing_edges(store_.reference(), problem_.start)};
  edge_count_ = count_of(problem_.start);
}

void FincsWalk::visit() {
  if (store_.wants(position_.score, position_.key)) store_.add(position_);
  if (count_of(store_.best().changes) <= kLongestDrift) return;
  position_.changes = differing_edges(position_.changes, store_.best().changes);
  marked_ = differing_edges(marked_, store_.best().changes);
  store_.centre_on_best();
}

}  // namespace ggm
