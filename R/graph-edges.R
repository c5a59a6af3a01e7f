# Inside the package, edges are an integer matrix of node positions with two columns: each row has
# from < to, and rows are distinct and sorted.

no_edges <- matrix(integer(), 0L, 2L)

# One number for each edge, increasing in the order of the rows.
edge_keys <- function(edges, size) {
  (edges[, 1L] - 1) * size + edges[, 2L]
}

# One row for each pair, in the order given, with its smaller position first.
oriented_pairs <- function(from, to) {
  cbind(pmin.int(from, to), pmax.int(from, to))
}

# From positions in any order, with repeats.
tidy_edges <- function(from, to, size) {
  keys <- unique((pmin.int(from, to) - 1) * size + pmax.int(from, to))
  edges_from_keys(sort.int(keys, method = "quick"), size)
}

edges_from_keys <- function(keys, size) {
  matrix(as.integer(c((keys - 1) %/% size, (keys - 1) %% size) + 1), ncol = 2L)
}

all_edges <- function(size) {
  later <- rev(seq_len(max(size - 1L, 0L)))
  from <- seq_along(later)
  matrix(c(rep.int(from, later), sequence(later, from + 1L)), ncol = 2L)
}

edges_in <- function(edges, others, size) {
  if (nrow(edges) == 0L || nrow(others) == 0L) {
    return(logical(nrow(edges)))
  }
  edge_keys(edges, size) %in% edge_keys(others, size)
}

# The `values` of `edges` at `pairs`, and 0 for a pair that is not among them.
pair_values <- function(values, edges, pairs, size) {
  c(values, 0)[match(edge_keys(pairs, size), edge_keys(edges, size), nrow(edges) + 1L)]
}

union_edges <- function(edges, others, size) {
  tidy_edges(c(edges[, 1L], others[, 1L]), c(edges[, 2L], others[, 2L]), size)
}

setdiff_edges <- function(edges, others, size) {
  edges[!edges_in(edges, others, size), , drop = FALSE]
}

all_edges_except <- function(edges, size) {
  pairs <- all_edges(size)
  if (nrow(edges) == 0L) pairs else setdiff_edges(pairs, edges, size)
}

# The edges of `graph` that join two of `nodes`, by position in `nodes`.
edges_among <- function(graph, nodes) {
  position <- match(graph$nodes, nodes)
  from <- position[graph$edges[, 1L]]
  to <- position[graph$edges[, 2L]]
  kept <- !is.na(from) & !is.na(to)
  tidy_edges(from[kept], to[kept], length(nodes))
}

edge_labels <- function(edges, nodes) {
  paste(nodes[edges[, 1L]], nodes[edges[, 2L]], sep = " -- ")
}

edge_frame <- function(edges, nodes, ...) {
  list2DF(list(from = nodes[edges[, 1L]], to = nodes[edges[, 2L]], ...))
}

node_degrees <- function(graph) {
  tabulate(graph$edges, length(graph$nodes))
}

# For each node, the nodes joined to it.
neighbour_lists <- function(edges, size) {
  unname(split(c(edges[, 2L], edges[, 1L]), factor(c(edges), seq_len(size))))
}

# Edges take 8 bytes each, and several copies exist while a graph is built.
edge_count_limit <- 5e7

check_edge_count <- function(count) {
  check_size(count, edge_count_limit, "A graph", "Work with fewer nodes at a time.", "edges")
}
