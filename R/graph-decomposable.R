#' Decomposable graphs
#'
#' A graph is decomposable, or chordal, when every cycle of four or more nodes has a chord. Its
#' cliques then form a junction tree, and its model has estimates in closed form.
#'
#' * `is_decomposable()` tests this, in time linear in the nodes and edges.
#' * `junction_tree()` gives the cliques and separators of a decomposable graph.
#' * `triangulate_graph()` adds edges until the graph is decomposable. The result is *minimal*: no
#'   added edge can be dropped. It has few added edges, but not always the fewest possible, and ties
#'   break by name. A result of more than 50 million edges is refused.
#'
#' @param graph A graph in any form that [ggm_graph()] takes, or an estimate.
#' @param ... Must be empty.
#' @return `is_decomposable()` returns `TRUE` or `FALSE`, and `triangulate_graph()` a `ggm_graph`.
#'
#'   `junction_tree()` returns a `ggm_junction_tree`, a list with one entry for each clique in:
#'   * `cliques`: a list of character vectors.
#'   * `separators`: a list of the nodes that each clique shares with the cliques before it.
#'   * `parents`: the position of an earlier clique that holds that separator; `NA` for the first
#'     clique of each connected component, whose separator is empty.
#' @family graphs
#' @examples
#' cycle <- ggm_graph(~ a:b + b:c + c:d + d:a)
#' is_decomposable(cycle)
#' junction_tree(triangulate_graph(cycle))
#' @export
is_decomposable <- function(graph, ...) {
  check_no_dots(...)
  cpp_is_chordal(as_graph(graph, arg = "graph"))
}

#' @rdname is_decomposable
#' @export
junction_tree <- function(graph, ...) {
  check_no_dots(...)
  graph <- as_graph(graph, arg = "graph")
  tree <- cpp_junction_tree(graph) %||% abort_not_decomposable(graph, "A junction tree")
  structure(tree, class = "ggm_junction_tree")
}

#' @rdname is_decomposable
#' @export
triangulate_graph <- function(graph, ...) {
  check_no_dots(...)
  graph <- as_graph(graph, arg = "graph")
  by_name <- order(enc2utf8(graph$nodes), method = "radix")
  filled <- cpp_triangulate(graph$edges, by_name, edge_count_limit, native_runtime())
  check_edge_count(filled$count)
  new_graph(graph$nodes, filled$edges)
}

abort_not_decomposable <- function(graph, what) {
  pieces <- cpp_prime_pieces(graph, native_runtime())$cliques
  nodes <- Find(function(piece) {
    length(piece) > 3L && nrow(edges_among(graph, piece)) < choose(length(piece), 2)
  }, pieces[order(-lengths(pieces))])
  abort_ggm("not_decomposable", c(
    "{what} needs a decomposable graph.",
    x = "There is a cycle without a chord among {.val {few(nodes)}}.",
    i = "{.fn triangulate_graph} adds the chords."
  ), variables = nodes)
}

#' @export
print.ggm_junction_tree <- function(x, ...) {
  sizes <- lengths(x$cliques)
  cat(cli::pluralize(
    "Junction tree of {length(sizes)} clique{?s}, the largest of {max(sizes, 0L)} node{?s}"
  ), "\n", sep = "")
  print_first_rows(length(sizes), function(rows) {
    data.frame(
      clique = vapply(x$cliques[rows], toString, "", width = 36),
      separator = vapply(x$separators[rows], toString, "", width = 26),
      parent = ifelse(is.na(x$parents[rows]), "", x$parents[rows])
    )
  })
  invisible(x)
}

# The edges of a decomposable graph within edge_constraints(): the forced ones and chords for them.
decomposable_start <- function(variables, constraints) {
  if (nrow(constraints$force) < 4L) {
    return(constraints$force)
  }
  found <- cpp_chordal_sandwich(constraints, length(variables), native_runtime())
  if (length(found$failed_nodes) > 0L) {
    abort_ggm("constraints", c(
      "No decomposable graph {if (found$proven) 'meets' else 'was found to meet'} the constraints.",
      x = "The forced cycles among {.val {few(variables[found$failed_nodes])}} need chords.",
      i = "Force or forbid fewer edges. Pairs never measured together count as forbidden."
    ))
  }
  found$edges
}
