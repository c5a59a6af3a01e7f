// Let best(C, U) be the least cost of attaching the nodes U to a complete set C, which is all of
// the graph so far that they may touch. Every chordal graph is built by three steps:
//   grow:   a node of U joins C, with an edge to each member;
//   shrink: a member leaves C, and gets no edge to U;
//   split:  U falls into two parts with no edge between them.
#include "core/search/best_decomposable.h"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <functional>

#include "core/linalg/cholesky.h"
#include "core/search/bit_set.h"
#include "core/single/tracked_fit.h"

namespace ggm {
namespace {

std::vector<int> members(BitSet set) {
  std::vector<int> nodes;
  for (int node = 0; only(node) <= set; ++node) {
    if ((set & only(node)) != 0) nodes.push_back(node);
  }
  return nodes;
}

// The union of the members' neighbours, for every set.
std::vector<BitSet> neighbour_sets(const Graph& graph) {
  std::vector<BitSet> sets(only(graph.size()));
  for (int node = 0; node < graph.size(); ++node) {
    BitSet own = 0;
    for (const int neighbour : graph.neighbours(node)) own |= only(neighbour);
    for (BitSet rest = 0; rest < only(node); ++rest) sets[only(node) | rest] = sets[rest] | own;
  }
  return sets;
}

struct State {
  BitSet clique;
  BitSet rest;
};

class JunctionSearch {
 public:
  JunctionSearch(const SearchProblem& problem, double penalty, const Runtime& runtime)
      : everything_(only(problem.size()) - 1),
        forced_(neighbour_sets(problem.constraints.forced)),
        digits_(everything_ + 1),
        clique_costs_(everything_ + 1) {
    const std::vector<BitSet> forbidden = neighbour_sets(problem.constraints.forbidden);
    for (BitSet set = 1; set <= everything_; ++set) {
      digits_[set] = 3 * digits_[set >> 1U] + (set & 1U);
      const std::vector<int> nodes = members(set);
      const int count = count_of(nodes);
      Matrix factor = gather(problem.correlation, nodes, nodes);
      const bool possible = (forbidden[set] & set) == 0 && count <= problem.rank &&
                            factor_in_place(factor, runtime, kSingularPivot);
      clique_costs_[set] =
          possible ? log_det_from_factor(factor) + penalty / problem.n * count * (count - 1) / 2
                   : kInfinity;
    }
    best_.resize(2 * digits_[everything_] + 1);
  }

  // Each size of U needs only the smaller sizes, and the smaller cliques for the same U.
  void fill(int size, const Runtime& runtime) {
    for (int count = 1; count <= size; ++count) {
      std::vector<BitSet> level;
      for (BitSet rest = 1; rest <= everything_; ++rest) {
        if (static_cast<int>(std::bitset<32>(rest).count()) == count) level.push_back(rest);
      }
      const auto fill_one = [&](Index k, int /*worker*/) { fill_for(level[k]); };
      runtime.parallel_for(count_of(level), std::cref(fill_one),
                           8.0 * count_of(level) * static_cast<double>(everything_));
      runtime.set_progress(static_cast<double>(count) / size);
    }
  }

  [[nodiscard]] std::optional<std::vector<Edge>> edges() const {
    if (best({0, everything_}) == kInfinity) return std::nullopt;
    std::vector<Edge> edges;
    collect({0, everything_}, edges);
    std::sort(edges.begin(), edges.end());
    return edges;
  }

 private:
  [[nodiscard]] BitSet index(State state) const {
    return digits_[state.clique] + 2 * digits_[state.rest];
  }
  [[nodiscard]] double best(State state) const { return best_[index(state)]; }

  // Calls visit(cost, first, second) for each step, with the states that it leaves to solve.
  template <typename Visit>
  void for_each_step(State state, const Visit& visit) const {
    const auto [clique, rest] = state;
    for (BitSet left = rest; left != 0; left &= left - 1) {
      const State grown{clique | lowest(left), rest ^ lowest(left)};
      visit(clique_costs_[grown.clique] - clique_costs_[clique] + best(grown), grown, State{});
    }
    for (BitSet left = clique; left != 0; left &= left - 1) {
      const State shrunk{clique ^ lowest(left), rest};
      visit(best(shrunk), shrunk, State{});
    }
    const BitSet others = rest ^ lowest(rest);
    for (BitSet part = others; part != 0; part = (part - 1) & others) {
      const State first{clique, rest ^ part};
      const State second{clique, part};
      visit(best(first) + best(second), first, second);
    }
  }

  void fill_for(BitSet rest) {
    const BitSet outside = everything_ ^ rest;
    BitSet clique = 0;
    do {
      double least = kInfinity;
      if (clique_costs_[clique] < kInfinity && (forced_[rest] & ~(clique | rest)) == 0) {
        for_each_step({clique, rest}, [&](double cost, State /*first*/, State /*second*/) {
          least = std::min(least, cost);
        });
      }
      best_[index({clique, rest})] = least;
      clique = (clique - outside) & outside;
    } while (clique != 0);
  }

  void collect(State state, std::vector<Edge>& edges) const {
    if (state.rest == 0) return;
    bool taken = false;
    for_each_step(state, [&](double cost, State first, State second) {
      if (taken || cost > best(state) + kTie / 100) return;
      taken = true;
      for (const int joined : members(first.clique & ~state.clique)) {
        for (const int member : members(state.clique))
          edges.push_back(Edge::between(joined, member));
      }
      collect(first, edges);
      collect(second, edges);
    });
  }

  BitSet everything_;
  std::vector<BitSet> forced_;
  std::vector<BitSet> digits_;  // A set's bits, read as digits in base 3.
  std::vector<double> clique_costs_;
  std::vector<double> best_;
};

}  // namespace

std::optional<std::vector<Edge>> best_decomposable(const SearchProblem& problem, double penalty,
                                                   const Runtime& runtime) {
  JunctionSearch search(problem, penalty, runtime);
  search.fill(problem.size(), runtime);
  return search.edges();
}

}  // namespace ggm
