# To and from igraph.

graph_from_igraph <- function(x, context) {
  if (igraph::is_directed(x)) {
    abort_ggm("graph", c(
      "{.arg {context$arg}} is a directed graph.",
      i = "Make it undirected first; for a causal graph, join the parents of each node too."
    ))
  }
  ends <- igraph::as_edgelist(x, names = FALSE)
  nodes <- names_or_positions(igraph::vertex_attr(x, "name"), igraph::vcount(x), context)
  graph_from_positions(nodes, ends[, 1L], ends[, 2L])
}

plain_igraph <- function(edges, size) {
  igraph::make_graph(as.vector(t(edges)), n = size, directed = FALSE)
}

# For each node, the number of its connected component.
component_labels <- function(edges, size) {
  igraph::components(plain_igraph(edges, size))$membership
}
