# What the methods read from a study.

study_correlation <- function(x) {
  x$correlation %||% cpp_moments(x$data, TRUE, native_runtime())$correlation
}

# Standard deviations with divisor n, as the likelihood has them.
study_ml_sd <- function(x) {
  x$sd * sqrt((x$rows - 1) / x$rows)
}

# The observations, for a method (`what`) that can't work from a matrix.
study_data <- function(x, what) {
  if (!is.null(x$raw)) {
    abort_ggm("needs_rows", c(
      "{what} needs Pearson's correlations of the rows, and these are polychoric or corrected.",
      i = "Choose another method, or give the rows as numbers, by {.fn data.matrix}, uncorrected."
    ))
  }
  x$data %||% abort_ggm("needs_rows", c(
    "{what} needs the observations, and this study has only a matrix.",
    i = "Give the raw data, or choose a method that works from a matrix and {.arg n}."
  ))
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

# Before covariates took their degrees of freedom, and however many values are missing.
study_individuals <- function(x) {
  max(nrow(x$data %||% x$raw), x$rows + (x$spent %||% 0))
}
