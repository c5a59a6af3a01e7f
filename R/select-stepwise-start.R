# The graph that a stepwise search starts from, as edges.

backward_start <- function(x, problem, decomposable) {
  size <- length(x$variables)
  edges <- allowed_edges(problem, size)
  complete <- length(problem$forbid) == 0L
  if (complete || x$rows > size || try_fit_study(x, edges)$status != "converged") {
    require_inverse(
      x, "A backward search",
      "Use direction = \"both\" with criterion = \"ebic\", select_glasso() or select_fincs()."
    )
  }
  if (complete || !decomposable || is_decomposable(new_graph(x$variables, edges))) {
    return(edges)
  }
  # A forward search that is paid for each edge ends at a largest decomposable graph.
  smallest <- decomposable_edges(x$variables, problem$force)
  cpp_stepwise(problem, smallest, "forward", -1, FALSE, TRUE, native_runtime())$edges
}

given_start <- function(x, start, constraints, decomposable) {
  check_collinearity(x, "A stepwise search")
  size <- length(x$variables)
  edges <- constraints$force
  if (!is.null(start)) {
    given <- as_graph(start, x$variables, "start")$edges
    edges <- union_edges(edges, setdiff_edges(given, constraints$forbid, size), size)
  }
  if (decomposable && length(edges) > 0L) decomposable_edges(x$variables, edges) else edges
}

decomposable_edges <- function(variables, edges) {
  if (!is_decomposable(new_graph(variables, edges))) {
    abort_ggm("constraints", c(
      "The edges in {.arg force} and {.arg start} do not form a decomposable graph.",
      i = "Add chords with triangulate_graph(), or set {.code decomposable = FALSE}."
    ))
  }
  edges
}
