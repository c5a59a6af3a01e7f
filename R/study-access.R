# What the methods read from a study.

study_correlation <- function(x) {
  x$correlation %||% cpp_moments(x$data, TRUE, native_runtime())$correlation
}

# Standard deviations with divisor n, as the likelihood has them.
study_ml_sd <- function(x) {
  x$sd * sqrt((x$rows - 1) / x$rows)
}

# How many individuals have both variables of each edge.
study_pair_sizes <- function(x, edges) {
  x$rows * !edges_in(edges, x$unobserved, length(x$variables))
}

# The observations, for a method (`what`) that can't work from a matrix.
study_data <- function(x, what) {
  x$data %||% abort_ggm("needs_rows", c(
    "{what} needs the observations, and this study has only a matrix.",
    i = "Give the raw data, or choose a method that works from a matrix and {.arg n}."
  ))
}

# Stops unless the correlation matrix has an inverse, as the method (`what`) needs.
require_inverse <- function(x, what, remedy = "Use select_glasso() or select_fincs().") {
  size <- length(x$variables)
  if (x$rows <= size) {
    abort_ggm("too_few_rows", c(
      "{what} needs more rows than variables, and has {x$rows} rows for {size} variables.",
      i = "{remedy}"
    ))
  }
  rank <- cpp_leading_rank(study_correlation(x), native_runtime())
  if (rank < size) {
    abort_ggm("collinear", "{.val {x$variables[rank + 1]}} is a linear combination of others.")
  }
}
