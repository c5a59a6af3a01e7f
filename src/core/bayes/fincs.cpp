#include "core/bayes/fincs.h"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

#include "core/bayes/fincs_chain.h"
#include "core/bayes/wishart_posterior.h"
#include "core/graph/clique_forest.h"

namespace ggm {
namespace {

double agreement(const GraphStore& a, const GraphStore& b) {
  double gap = 0;
  double total = 0;
  const std::vector<Edge> of_a = a.edges();
  const std::vector<Edge> of_b = b.edges();
  std::vector<Edge> edges;
  std::set_union(of_a.begin(), of_a.end(), of_b.begin(), of_b.end(), std::back_inserter(edges));
  for (const Edge edge : edges) {
    const auto [low, high] = std::minmax({a.inclusion(edge), b.inclusion(edge)});
    gap += high - low;
    total += high;
  }
  // Chains that both find next to no edge agree.
  return 1 - gap / std::max(total, 1.0);
}

// Walks through the stored graphs, so that each costs only the edges in which it differs from the
// last. A change counts with the probability of all the graphs still to come.
SparseSymmetric average_precision(const FincsProblem& problem, const GraphStore& store,
                                  FractionalScore score, const Runtime& runtime) {
  const int size = problem.constraints.forced.size();
  std::vector<const StoredGraph*> tour;
  for (const StoredGraph& graph : store.graphs()) tour.push_back(&graph);
  std::sort(tour.begin(), tour.end(), [](auto* a, auto* b) { return a->changes < b->changes; });
  CliqueForest forest(Graph(size, store.reference()));
  PosteriorMean mean;
  const auto add_whole = [&](double weight) {
    mean.add_graph(junction_tree(forest.graph()).value(), weight);
  };
  double to_come = 1;
  add_whole(to_come);
  for (std::size_t k = 1; k < tour.size(); ++k) {
    runtime.check_interrupt();
    to_come -= store.probability(*tour[k - 1]);
    std::vector<Edge> pending = differing_edges(tour[k - 1]->changes, tour[k]->changes);
    forest.toggle_all(pending, [&](Edge edge) {
      const bool removing = forest.graph().has_edge(edge.from, edge.to);
      // The way between two graphs must not pass through a clique that has no inverse.
      if (!removing && score.edge_gain(edge.from, edge.to, forest.common()) == kImpossible)
        return false;
      mean.add_edge(edge, forest.common(), removing ? -to_come : to_come);
      return true;
    });
    if (pending.empty()) continue;
    add_whole(-to_come);
    forest = CliqueForest(Graph(size, differing_edges(store.reference(), tour[k]->changes)));
    add_whole(to_come);
  }
  return mean.precision(SampleCorrelations::of_matrix(problem.correlation), problem.n, runtime);
}

}  // namespace

FincsResult fincs(const FincsProblem& problem, const FincsOptions& options,
                  const Runtime& runtime) {
  // Made here because lgamma() is not safe on other threads.
  const FractionalScore score(problem.correlation, problem.n, options.largest_clique);
  std::vector<GraphStore> stores(options.chains,
                                 GraphStore(problem.start, options.capacity, options.top));
  std::vector<std::vector<TracePoint>> traces(options.chains);
  std::atomic<std::int64_t> done{0};
  const auto report = [&](int iterations) {
    runtime.set_progress(static_cast<double>(done += iterations) / options.iterations /
                         options.chains);
  };
  runtime.parallel_for(options.chains, [&](Index chain, int /*worker*/) {
    traces[chain] = run_fincs_chain(problem, options, score, static_cast<std::uint32_t>(chain),
                                    stores[chain], report, runtime);
  });
  std::vector<double> agreements;
  for (int a = 0; a < options.chains; ++a) {
    runtime.check_interrupt();
    for (int b = 0; b < a; ++b) agreements.push_back(agreement(stores[a], stores[b]));
  }
  // Best first, so that little of the other stores is worth copying. The comparison is coarse
  // so that chains with the same best graph tie whatever the rounding.
  std::stable_sort(stores.begin(), stores.end(), [](const GraphStore& a, const GraphStore& b) {
    return static_cast<float>(a.best().score) > static_cast<float>(b.best().score);
  });
  GraphStore& all = stores.front();
  for (int chain = 1; chain < options.chains; ++chain) {
    runtime.check_interrupt();
    all.merge(stores[chain]);
  }
  all.centre_on_best();
  SparseSymmetric mean = average_precision(problem, all, score, runtime);
  return {std::move(all), std::move(mean), std::move(traces), std::move(agreements)};
}

}  // namespace ggm
