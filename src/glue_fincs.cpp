#include <algorithm>

#include "core/bayes/fincs.h"
#include "core/graph/chordal.h"
#include "core/linalg/sorted.h"
#include "glue_convert.h"

namespace {

ggm::FincsOptions options_from(const Rcpp::List& settings) {
  ggm::FincsOptions options;
  options.iterations = settings["iterations"];
  options.chains = settings["chains"];
  if (!Rf_isNull(settings["edge_probability"])) {
    options.edge_probability = Rcpp::as<double>(settings["edge_probability"]);
  }
  options.largest_clique = settings["max_clique"];
  options.climb = settings["climb"];
  options.capacity = settings["store"];
  options.top = settings["top"];
  options.seed = settings["seed"];
  return options;
}

Rcpp::List top_to_r(const ggm::GraphStore& store, int most, const std::vector<int>& places) {
  const std::vector<ggm::StoredGraph> top = store.top(most);
  const int count = ggm::count_of(top);
  Rcpp::List changes(count);
  Rcpp::NumericVector scores(count);
  Rcpp::NumericVector probabilities(count);
  for (int k = 0; k < count; ++k) {
    const ggm::StoredGraph& graph = top[k];
    changes[k] = glue::to_r(ggm::renumbered(graph.changes, places));
    scores[k] = graph.score;
    probabilities[k] = store.probability(graph);
  }
  return glue::list_of(
      {{"changes", changes}, {"log_posterior", scores}, {"probability", probabilities}});
}

Rcpp::List trace_to_r(const std::vector<std::vector<ggm::TracePoint>>& traces) {
  std::vector<int> chains;
  std::vector<int> iterations;
  std::vector<double> scores;
  std::vector<double> best;
  for (int chain = 0; chain < ggm::count_of(traces); ++chain) {
    for (const ggm::TracePoint& point : traces[chain]) {
      chains.push_back(chain + 1);
      iterations.push_back(point.iteration);
      scores.push_back(point.score);
      best.push_back(point.best);
    }
  }
  return glue::list_of(
      {{"chain", chains}, {"iteration", iterations}, {"log_posterior", scores}, {"best", best}});
}

// On the edges of the stored graphs, with node k moved to places[k].
template <typename Value>
Rcpp::List entries_to_r(const ggm::GraphStore& store, const ggm::Vector& diagonal,
                        const Value& value, const std::vector<int>& places) {
  const std::vector<int> ranks = ggm::ranks_of(places);
  ggm::SparseSymmetric entries{diagonal, ggm::renumbered(store.edges(), places), {}};
  for (int node = 0; node < ggm::count_of(ranks); ++node) {
    entries.diagonal[node] = diagonal[ranks[node]];
  }
  entries.values.resize(ggm::count_of(entries.edges));
  std::transform(
      entries.edges.begin(), entries.edges.end(), entries.values.data(),
      [&](ggm::Edge edge) { return value(ggm::Edge::between(ranks[edge.from], ranks[edge.to])); });
  return glue::to_r(entries);
}

double entry_at(const ggm::SparseSymmetric& matrix, ggm::Edge edge) {
  const std::optional<int> place = ggm::find_in(matrix.edges, edge);
  return place ? matrix.values[*place] : 0.0;
}

}  // namespace

// The arguments number the nodes in the search's order. In the result, node k is order[k].
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fincs(const Rcpp::NumericMatrix& correlation, double n,
                     const Rcpp::List& constraints, const Rcpp::IntegerMatrix& start,
                     const Rcpp::IntegerVector& order, const Rcpp::List& settings,
                     const Rcpp::List& runtime) {
  const ggm::FincsProblem problem{glue::view(correlation), n,
                                  glue::constraints_from(constraints, correlation.ncol()),
                                  glue::edges_from(start)};
  const ggm::FincsResult result =
      ggm::fincs(problem, options_from(settings), glue::runtime_from(runtime));
  const ggm::GraphStore& store = result.store;
  const std::vector<int> places = glue::indices_from(order);
  const auto inclusion = [&](ggm::Edge edge) { return store.inclusion(edge); };
  const auto mean = [&](ggm::Edge edge) { return entry_at(result.mean_precision, edge); };
  return glue::list_of(
      {{"edges", glue::to_r(ggm::renumbered(store.reference(), places))},
       {"top", top_to_r(store, settings["top"], places)},
       {"stored", ggm::count_of(store.graphs())},
       {"inclusion", entries_to_r(store, ggm::Vector::Zero(correlation.ncol()), inclusion, places)},
       {"average", entries_to_r(store, result.mean_precision.diagonal, mean, places)},
       {"trace", trace_to_r(result.traces)},
       {"agreements", result.agreements}});
}
