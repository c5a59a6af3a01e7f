# The version of the layout of saved objects. Raise it with each migration.
format_version <- 1L

new_graph <- function(nodes, edges = no_edges) {
  graph <- list(nodes = nodes, edges = edges, format_version = format_version)
  class(graph) <- "ggm_graph"
  graph
}

#' Make a graph
#'
#' @param x A two-column table of node names, a graph or an estimate.
#' @param nodes A character vector of node names, or `NULL` for those in `x`.
#' @return A `ggm_graph`.
#' @export
ggm_graph <- function(x, nodes = NULL) {
  as_graph(x, nodes)
}

# Any form of graph that a user may give as argument `arg`, on exactly `nodes` where they are known.
as_graph <- function(x, nodes = NULL, arg = "x") {
  if (inherits(x, "ggm_estimate")) x <- x$graph
  if (!inherits(x, "ggm_graph")) {
    ends <- as.character(as.matrix(x))
    named <- unique(ends)
    ends <- matrix(match(ends, named), ncol = 2)
    x <- new_graph(named, tidy_edges(ends[, 1], ends[, 2], length(named)))
  }
  if (is.null(nodes) || identical(nodes, x$nodes)) {
    return(x)
  }
  match_variables(x$nodes, nodes, arg)
  new_graph(nodes, edges_among(x, nodes))
}
