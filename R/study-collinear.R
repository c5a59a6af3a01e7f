# Variables that are linear combinations of others.

# Shares of a variable's variance that the others leave unexplained. The joint fit loses its
# accuracy well before a matrix is singular.
singular_variance <- 1e-10
nearly_singular_variance <- 1e-6

may_have_inverse <- function(x) {
  x$rows > length(x$variables) && !is.null(x$correlation)
}

is_regular <- function(x) {
  may_have_inverse(x) && length(collinear_variables(x, nearly_singular_variance)) == 0L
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
  if (isTRUE(x$regular)) {
    return(invisible())
  }
  collinear <- if (may_have_inverse(x)) collinear_variables(x, unexplained) else copied_variables(x)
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
  if (isTRUE(x$regular)) {
    return(character())
  }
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
