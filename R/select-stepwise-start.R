# The graph that a stepwise search starts from, as edges.

backward_start <- function(x, problem, decomposable) {
  edges <- allowed_edges(problem, length(x$variables))
  complete <- length(problem$forbid) == 0L
  require_largest_fit(
    x, problem, "A backward search",
    "Use direction = \"both\" with criterion = \"ebic\", select_glasso() or select_fincs()."
  )
  if (complete || !decomposable || is_decomposable(new_graph(x$variables, edges))) {
    return(edges)
  }
  # A forward search that is paid for each edge ends at a maximal decomposable graph.
  smallest <- decomposable_start(x$variables, problem)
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
  if (!decomposable) {
    return(edges)
  }
  decomposable_start(x$variables, list(force = edges, forbid = constraints$forbid))
}
