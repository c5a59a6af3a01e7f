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
  x <- study_as_given(x)
  new_estimate(
    fit_study(x, edges), x$variables, study_ml_sd(x), list(x), method, class,
    selector = list(name = name, args = args), ...
  )
}

# With more rows than variables, only collinear variables make the likelihood unbounded.
check_collinearity <- function(x, what) {
  if (x$rows > length(x$variables)) require_inverse(x, what) else warn_collinear(x)
}

count_free_pairs <- function(constraints, size) {
  choose(size, 2) - nrow(constraints$force) - nrow(constraints$forbid)
}

# `limits` holds the most variables, and the most pairs that are neither forced nor forbidden.
check_search_size <- function(x, constraints, limits, what, remedy) {
  size <- length(x$variables)
  check_size(count_free_pairs(constraints, size), limits[[2L]], what, remedy, unit = sprintf(
    "undecided pairs (those of %d variables)", ceiling(sqrt(2 * limits[[2L]]))
  ))
  check_size(size, limits[[1L]], what, remedy)
}

# Stops unless the largest graph that the constraints allow has a fit, as the method (`what`) needs.
require_largest_fit <- function(x, constraints, what, remedy) {
  size <- length(x$variables)
  may_fit_anyway <- x$rows <= size && length(constraints$forbid) > 0L
  fits <- may_fit_anyway &&
    try_fit_study(x, all_edges_except(constraints$forbid, size))$status == "converged"
  if (!fits) require_inverse(x, what, remedy)
}
