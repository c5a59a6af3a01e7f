#include "core/graph/chordal.h"
#include "core/graph/chordal_sandwich.h"
#include "core/graph/margins.h"
#include "core/graph/prime_pieces.h"
#include "core/graph/shortest_paths.h"
#include "core/graph/triangulation.h"
#include "glue_convert.h"

namespace {

Rcpp::List named_sets(const ggm::NodeSets& sets, const Rcpp::CharacterVector& nodes) {
  Rcpp::List named(sets.size());
  const SEXP* strings = STRING_PTR_RO(nodes);
  for (int k = 0; k < ggm::count_of(sets); ++k) {
    SEXP names = SET_VECTOR_ELT(named, k, Rf_allocVector(STRSXP, ggm::count_of(sets[k])));
    for (int i = 0; i < ggm::count_of(sets[k]); ++i) {
      SET_STRING_ELT(names, i, strings[sets[k][i]]);
    }
  }
  return named;
}

Rcpp::List named_tree(const ggm::JunctionTree& tree, const Rcpp::CharacterVector& nodes) {
  Rcpp::IntegerVector parents = glue::indices_to_r(tree.parents);
  std::replace(parents.begin(), parents.end(), ggm::kNoParent + 1, NA_INTEGER);
  return glue::list_of({{"cliques", named_sets(tree.cliques, nodes)},
                        {"separators", named_sets(tree.separators, nodes)},
                        {"parents", parents}});
}

// Past the limit on size, R gets the count alone and words the refusal.
Rcpp::List counted_edges(double count, const std::vector<ggm::Edge>& edges) {
  return glue::list_of({{"count", count}, {"edges", glue::to_r(edges)}});
}

}  // namespace

// [[Rcpp::export(rng = false)]]
bool cpp_is_chordal(const Rcpp::List& graph) { return ggm::is_chordal(glue::graph_from(graph)); }

// NULL unless the graph is chordal.
// [[Rcpp::export(rng = false)]]
SEXP cpp_junction_tree(const Rcpp::List& graph) {
  const auto tree = ggm::junction_tree(glue::graph_from(graph));
  if (!tree) return R_NilValue;
  return named_tree(*tree, graph["nodes"]);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_prime_pieces(const Rcpp::List& graph, const Rcpp::List& runtime) {
  return named_tree(ggm::prime_pieces(glue::graph_from(graph), glue::runtime_from(runtime)),
                    graph["nodes"]);
}

// Ties between nodes break by their place in `order`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_triangulate(const Rcpp::IntegerMatrix& edges, const Rcpp::IntegerVector& order,
                           double limit, const Rcpp::List& runtime) {
  const std::vector<int> nodes = glue::indices_from(order);
  const ggm::Graph graph(ggm::count_of(nodes),
                         ggm::renumbered(glue::edges_from(edges), ggm::ranks_of(nodes)));
  const ggm::JunctionTree tree = ggm::minimal_triangulation(graph, glue::runtime_from(runtime));
  const double count = tree.edge_count();
  if (count > limit) return counted_edges(count, {});
  return counted_edges(count, ggm::renumbered(tree.unsorted_edges(), nodes));
}

// [[Rcpp::export(rng = false)]]
bool cpp_is_collapsible(const Rcpp::List& graph, const Rcpp::IntegerVector& kept) {
  return ggm::Margin(glue::graph_from(graph), glue::indices_from(kept)).adds_no_edge();
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_marginal_edges(const Rcpp::List& graph, const Rcpp::IntegerVector& kept,
                              double limit, const Rcpp::List& runtime) {
  const ggm::Margin margin(glue::graph_from(graph), glue::indices_from(kept));
  const ggm::Runtime native = glue::runtime_from(runtime);
  const double count = margin.edge_count(native);
  return counted_edges(count, count > limit ? std::vector<ggm::Edge>() : margin.edges(native));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_chordal_sandwich(const Rcpp::List& constraints, int size,
                                const Rcpp::List& runtime) {
  const ggm::ChordalSandwich sandwich =
      ggm::chordal_sandwich(glue::constraints_from(constraints, size), glue::runtime_from(runtime));
  return glue::list_of({{"edges", glue::to_r(sandwich.edges)},
                        {"failed_nodes", glue::indices_to_r(sandwich.failed_nodes)},
                        {"proven", sandwich.status != ggm::SandwichStatus::kUndecided}});
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_path_centralities(int size, const Rcpp::IntegerMatrix& edges,
                                 const Rcpp::NumericMatrix& lengths, const Rcpp::List& runtime) {
  const ggm::PathCentralities found = ggm::path_centralities(
      size, glue::edges_from(edges), glue::view(lengths), glue::runtime_from(runtime));
  return glue::list_of(
      {{"distance", glue::to_r(found.distance)}, {"betweenness", glue::to_r(found.betweenness)}});
}
