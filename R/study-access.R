# What the methods read from a study.

singular_variance <- 1e-10

study_correlation <- function(x) {
  x$correlation %||% cpp_moments(x$data, TRUE, native_runtime())$correlation
}

# Standard deviations with divisor n, as the likelihood has them.
study_ml_sd <- function(x) {
  x$sd * sqrt((x$rows - 1) / x$rows)
}

# How many individuals have both variables of each edge.
study_pair_sizes <- function(x, edges) {
  sizes <- if (anyNA(x$data)) cpp_joint_rows(x$data, edges) else x$rows
  sizes * !edges_in(edges, x$unobserved, length(x$variables))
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
  collinear <- collinear_variables(x)
  if (length(collinear) > 0) {
    abort_ggm("collinear", c(
      "{what} needs an inverse, and {.val {few(collinear)}} are collinear.",
      i = "One of them is a copy or a linear combination of the others. Leave it out."
    ), variables = collinear)
  }
}

# For methods that need no inverse. With too few rows all columns are collinear, and only copies
# are worth a warning.
warn_collinear <- function(x, unexplained = singular_variance) {
  invertible <- x$rows > length(x$variables) && !is.null(x$correlation)
  collinear <- if (invertible) collinear_variables(x, unexplained) else copied_variables(x)
  if (length(collinear) > 0) {
    warn_ggm("collinear", c(
      "{.val {few(collinear)}} are collinear, so their edges are arbitrary.",
      i = "One of them is a copy or a linear combination of the others. Leave it out."
    ), variables = collinear)
  }
}

# The first set of variables of which one is a linear combination of the others, but for an
# `unexplained` share of its variance.
collinear_variables <- function(x, unexplained = singular_variance) {
  correlation <- study_correlation(x)
  rank <- cpp_leading_rank(correlation, unexplained, native_runtime())
  if (rank == length(x$variables)) {
    return(character())
  }
  leading <- seq_len(rank)
  inverse <- cpp_inverse(correlation[leading, leading, drop = FALSE], native_runtime())
  slopes <- inverse %*% correlation[leading, rank + 1L]
  x$variables[c(which(abs(slopes) > sqrt(unexplained)), rank + 1L)]
}

copied_variables <- function(x) {
  if (x$rows <= fewest_rows) {
    return(character())
  }
  x$variables[cpp_copied_columns(x$data %||% x$correlation)]
}

# The observations with no gaps, for a method (`what`) that can use nothing else.
study_complete_data <- function(x, what) {
  data <- study_data(x, what)
  if (anyNA(data)) {
    gapped <- x$variables[colSums(is.na(data)) > 0]
    abort_ggm("needs_complete_rows", c(
      "{what} needs complete rows, and {.val {few(gapped)}} {?has/have} missing values.",
      i = "Choose another method, which will use all the data, or keep complete rows by na.omit()."
    ), variables = gapped)
  }
  data
}
