# The version of the layout of saved objects. Raise it with each migration.
format_version <- 2L

new_graph <- function(nodes, edges = no_edges) {
  graph <- list(nodes = nodes, edges = edges, format_version = format_version)
  class(graph) <- "ggm_graph"
  graph
}

#' Make a graph
#'
#' Makes an undirected graph on named nodes. Every argument of the package that takes a graph or
#' a set of edges, such as `force` and `forbid`, takes the same forms as `x` does here.
#'
#' @details
#' `x` may be:
#'
#' * **A formula** such as `~ a:b:c + c:d`. Each term is a set of nodes that are all joined, and a
#'   single name is a node alone. `*` means the same as `:`, and `a:(b + c)` is `a:b + a:c`. Put
#'   other names in backquotes. The formula is never evaluated.
#' * **An edge table**: a matrix or data frame with two columns, or with columns `from` and `to`.
#'   Of an [edge_table()], only the edges that are present count.
#' * **A pair**, `c("a", "b")`, or **a list** of pairs or larger sets, each joined completely.
#' * **An adjacency matrix**: a square base matrix, `Matrix` or data frame. Every entry off the
#'   diagonal that is not zero is an edge. It is symmetric, or has one triangle empty. A precision
#'   matrix serves too: entries under 1e-12 of their diagonal entries count as zero.
#' * **An undirected igraph**, a [junction_tree()], a `ggm_graph` or an estimate.
#' * `NULL`, for no edges.
#'
#' Nodes are matched by name. A matrix or igraph without names takes `nodes` in order, or `V1`,
#' `V2` and so on. Numbers in an edge table are positions in `nodes`, unless `nodes` is `NULL` or
#' has numbers among its names: then they are names.
#'
#' @param x A graph in one of the forms under Details.
#' @param nodes A character vector with the name of every node, in the order wanted, or `NULL` for
#'   those in `x`.
#' @param ... Must be empty.
#' @return A `ggm_graph`: a list with `nodes`, the names, and `edges`, an integer matrix with one
#'   row of two positions in `nodes` for each edge.
#' @family graphs
#' @examples
#' ggm_graph(~ a:b:c + c:d)
#' ggm_graph(data.frame(from = c("a", "b"), to = c("b", "c")), nodes = letters[1:4])
#' @export
ggm_graph <- function(x = NULL, nodes = NULL, ...) {
  check_no_dots(...)
  if (!is.null(nodes)) nodes <- check_node_names(as_node_names(nodes, "nodes"), "nodes")
  as_graph(x, nodes)
}

# Any form of graph that a user may give as argument `arg`, on exactly `nodes` where they are known.
# With `by_position = FALSE`, for nodes that have no order of their own, names are required.
as_graph <- function(x, nodes = NULL, arg = "x", by_position = TRUE) {
  if (is.null(x) && !is.null(nodes)) {
    return(new_graph(nodes))
  }
  if (inherits(x, "ggm_estimate")) x <- x$graph
  if (!inherits(x, "ggm_graph")) {
    x <- read_graph(x, list(nodes = nodes, arg = arg, by_position = by_position))
  }
  if (is.null(nodes) || identical(nodes, x$nodes)) {
    return(x)
  }
  match_variables(x$nodes, nodes, arg)
  new_graph(nodes, edges_among(x, nodes))
}

# `context` holds the other arguments of as_graph().
read_graph <- function(x, context) {
  if (inherits(x, "formula")) {
    graph_from_sets(formula_sets(x, context$arg), context)
  } else if (inherits(x, "igraph")) {
    graph_from_igraph(x, context)
  } else if (inherits(x, "ggm_junction_tree")) {
    graph_from_sets(x$cliques, context)
  } else if (inherits(x, "Matrix")) {
    graph_from_adjacency(x, context)
  } else if (is.matrix(x) || is.data.frame(x)) {
    graph_from_table(x, context)
  } else if (is.null(x) || is.vector(x) || is.factor(x)) {
    graph_from_vector(x, context)
  } else {
    abort_argument(x, context$arg, "a formula, edge table, adjacency matrix, igraph or graph")
  }
}

# Loops and repeats are dropped.
graph_from_positions <- function(nodes, from, to) {
  proper <- from != to
  new_graph(nodes, tidy_edges(from[proper], to[proper], length(nodes)))
}

# The names of the `size` nodes of a matrix or igraph.
names_or_positions <- function(names, size, context) {
  if (!is.null(names)) {
    return(check_node_names(as_node_names(names, context$arg), context$arg))
  }
  require_positions(context)
  if (!is.null(context$nodes) && length(context$nodes) != size) {
    abort_ggm("graph", c(
      "{.arg {context$arg}} has {size} unnamed node{?s} for {length(context$nodes)} variable{?s}.",
      i = "Name its nodes."
    ))
  }
  context$nodes %||% sprintf("V%d", seq_len(size))
}

require_positions <- function(context) {
  if (!context$by_position) {
    abort_ggm("graph", c(
      "{.arg {context$arg}} does not name its nodes, and a combination matches them by name.",
      i = "Name them, for example by {.code ggm_graph(x, nodes = )}."
    ))
  }
}

# Names as text. Numbers, such as gene identifiers, are written out in full.
as_node_names <- function(x, arg) {
  if (!is.character(x) && !is.factor(x) && !is.numeric(x)) abort_argument(x, arg, "names of nodes")
  names <- if (is.numeric(x)) sprintf("%.15g", x) else as.character(x)
  if (anyNA(x) || !all(nzchar(names))) {
    abort_ggm("graph", c("{.arg {arg}} has a missing or empty name.", i = "Name every node."))
  }
  names
}

check_node_names <- function(names, arg) {
  repeated <- unique(names[duplicated(names)])
  if (length(repeated) > 0) {
    abort_ggm("graph", c(
      "{.arg {arg}} has more than one node named {.val {few(repeated)}}.",
      i = "Give each node its own name."
    ))
  }
  names
}
