# Slow and plain graph routines on adjacency matrices, as oracles.

random_adjacency <- function(p, density) {
  upper <- matrix(runif(p * p) < density, p) & upper.tri(diag(p))
  structure(upper | t(upper), dimnames = rep(list(sprintf("x%02d", seq_len(p))), 2))
}

plain_adjacency <- function(graph) {
  size <- length(graph$nodes)
  adjacency <- matrix(FALSE, size, size, dimnames = list(graph$nodes, graph$nodes))
  adjacency[rbind(graph$edges, graph$edges[, 2:1])] <- TRUE
  adjacency
}

all_joined <- function(adjacency, nodes) {
  sum(adjacency[nodes, nodes]) == length(nodes) * (length(nodes) - 1)
}

igraph_chordal <- function(adjacency) {
  igraph::is_chordal(igraph::graph_from_adjacency_matrix(adjacency + 0, "undirected"))$chordal
}

sorted_edges <- function(graph) {
  ends <- matrix(ggm_graph(graph)$nodes[ggm_graph(graph)$edges], ncol = 2)
  sort(paste0(pmin(ends[, 1], ends[, 2]), "-", pmax(ends[, 1], ends[, 2]), recycle0 = TRUE))
}

set_labels <- function(sets) {
  sort(vapply(sets, function(set) toString(sort(set)), ""))
}
