# What the searches over graphs in one study share.

# The input of the C++ searches.
search_problem <- function(x, constraints) {
  list(
    variables = enc2utf8(x$variables), correlation = study_correlation(x), n = x$n, rows = x$rows,
    force = constraints$force, forbid = constraints$forbid
  )
}

# The estimate for the `edges` that the selector `name` chose with `args`.
searched_estimate <- function(x, edges, method, class, name, args, ...) {
  new_estimate(
    fit_study(x, edges), x$variables, study_ml_sd(x), list(x), method, class,
    selector = list(name = name, args = args), ...
  )
}

# With more rows than variables, only collinear variables make the likelihood unbounded.
check_collinearity <- function(x, what) {
  if (x$rows > length(x$variables)) require_inverse(x, what) else warn_collinear(x)
}

allowed_edges <- function(constraints, size) {
  edges <- all_edges(size)
  if (length(constraints$forbid) == 0L) edges else setdiff_edges(edges, constraints$forbid, size)
}
