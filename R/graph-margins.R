#' Margins of a graph
#'
#' Leaving variables out of a Gaussian graphical model joins any two of the rest that a path
#' through the missing ones connected. `marginal_graph()` gives that graph, and refuses one of more
#' than 50 million edges. A graph is *collapsible* onto a set of nodes when this adds no edge: every
#' connected component outside the set has neighbours that are all joined already. A study of those
#' variables alone then follows the subgraph that they induce.
#'
#' @inheritParams is_decomposable
#' @param onto,nodes A character vector: the names of the nodes to keep.
#' @return `is_collapsible()` returns `TRUE` or `FALSE`, and `marginal_graph()` a `ggm_graph` on
#'   `nodes`.
#' @family graphs
#' @examples
#' chain <- ggm_graph(~ a:b + b:c + c:d)
#' is_collapsible(chain, c("a", "b"))
#' is_collapsible(chain, c("a", "c"))
#' marginal_graph(chain, c("a", "c", "d"))
#' @export
is_collapsible <- function(graph, onto, ...) {
  check_no_dots(...)
  graph <- as_graph(graph, arg = "graph")
  cpp_is_collapsible(graph, node_positions(graph, onto, "onto"))
}

#' @rdname is_collapsible
#' @export
marginal_graph <- function(graph, nodes, ...) {
  check_no_dots(...)
  graph <- as_graph(graph, arg = "graph")
  kept <- node_positions(graph, nodes, "nodes")
  margin <- cpp_marginal_edges(graph, kept, edge_count_limit, native_runtime())
  check_edge_count(margin$count)
  new_graph(graph$nodes[kept], margin$edges)
}

node_positions <- function(graph, names, arg) {
  match_variables(unique(as_node_names(names, arg)), graph$nodes, arg)
}
