#' Simulate studies that measured overlapping variables
#'
#' Draws independent samples from one normal population, each seen through its own set of
#' variables. For the same individuals seen through several sets, draw one sample and use
#' [split_study()].
#'
#' The samples together hold at most 500 million values.
#'
#' @param sigma A positive definite covariance matrix. Without names, its variables are `V1`, `V2`
#'   and so on.
#' @param sets A list with the variables of each study, as names or as positions in `sigma`. The
#'   names of the list name the studies; the default names are `a`, `b` and so on.
#' @param n Whole numbers: the rows of each study, or one number for all.
#' @param tau A number: the variance between studies, as in [heterogeneity()]. Each study's
#'   covariance is a Wishart draw around `sigma` on `1 / tau` degrees of freedom, which must be at
#'   least the size of its set. With 0, all studies share `sigma`.
#' @param scale A string. Under `"study"`, each study measures each variable from a random origin
#'   in a random unit; under `"common"`, all keep the units of `sigma` and a mean of 0.
#' @param ... Must be empty.
#' @return A named list of data frames, which [combine_studies()] and [as_studies()] take.
#' @family simulation
#' @examples
#' set.seed(1)
#' sigma <- simulate_covariance(simulate_graph(6))
#' studies <- simulate_studies(sigma, list(north = 1:4, south = 3:6), n = c(80, 120))
#' head(studies$south)
#' @export
simulate_studies <- function(sigma, sets, n, tau = 0, scale = c("common", "study"), ...) {
  check_no_dots(...)
  sigma <- as_population(sigma)
  sets <- as_variable_sets(sets, colnames(sigma))
  check_sample_sizes(n, sets, lengths(sets))
  check_tau(tau, max(lengths(sets)))
  scale <- match_choice(scale)
  Map(function(set, n) {
    rows <- draw_rows(n, scatter_factor(population_factor(sigma, set), tau))
    if (scale == "study") rows <- change_units(rows)
    as.data.frame(rows)
  }, sets, n)
}

# `sigma` as a named matrix. It passes through study(), so it is read as any other covariance.
as_population <- function(sigma) {
  x <- study(cov = sigma, n = .Machine$integer.max)
  if (nrow(x$unobserved) > 0) abort_ggm("argument", "{.arg sigma} must have no missing entries.")
  sigma <- study_correlation(x) * tcrossprod(x$sd)
  dimnames(sigma) <- list(x$variables, x$variables)
  sigma
}

as_variable_sets <- function(sets, variables) {
  if (!is.list(sets) || length(sets) == 0) abort_argument(sets, "sets", "a list of variable sets")
  labels <- rlang::names2(sets)
  defaults <- if (length(sets) <= 26) letters[seq_along(sets)] else paste0("s", seq_along(sets))
  labels[labels == ""] <- defaults[labels == ""]
  if (anyDuplicated(labels)) {
    abort_ggm("argument", "{.arg sets} repeats the name {.val {labels[duplicated(labels)][1]}}.")
  }
  stats::setNames(lapply(sets, set_variables, variables), labels)
}

# `widths` is how many variables each sample has.
check_sample_sizes <- function(n, sets, widths) {
  if (!is.numeric(n) || !length(n) %in% c(1L, length(sets))) {
    abort_argument(n, "n", paste("one number, or one for each of the", length(sets), "sets"))
  }
  for (size in n) check_count(size, min = fewest_rows, arg = "n")
  values <- sum(as.numeric(n) * widths)
  check_size(values, 5e8, "One draw of the studies", "Use a smaller `n`.", "values")
}

check_tau <- function(tau, largest) {
  check_number(tau, min = 0)
  if (tau * largest > 1) {
    abort_ggm("argument", c(
      "{.arg tau} is too large for {largest} variables.",
      i = "Use at most 1 / {largest}, so that each study's covariance has an inverse."
    ))
  }
}

# The lower Cholesky factor of the covariance of the variables in `set`.
population_factor <- function(sigma, set) {
  cpp_lower_factor(sigma[set, set, drop = FALSE], native_runtime()) %||% abort_ggm("argument", c(
    "{.arg sigma} must be positive definite.",
    i = "Leave out any variable that is a linear combination of the others."
  ))
}

# The factor of a Wishart draw whose mean has the given factor, by Bartlett's decomposition.
scatter_factor <- function(factor, tau) {
  if (tau == 0) {
    return(factor)
  }
  size <- nrow(factor)
  root <- diag(sqrt(stats::rchisq(size, 1 / tau - seq_len(size) + 1)), size)
  root[upper.tri(root)] <- stats::rnorm(choose(size, 2))
  factor[] <- cpp_tcrossprod(factor, sqrt(tau) * root, native_runtime())
  factor
}

# Normal rows with mean 0 and covariance tcrossprod(factor).
draw_rows <- function(n, factor) {
  noise <- stats::rnorm(n * ncol(factor))
  dim(noise) <- c(n, ncol(factor))
  rows <- cpp_tcrossprod(noise, factor, native_runtime())
  dimnames(rows) <- list(NULL, rownames(factor))
  rows
}

change_units <- function(rows) {
  by_column <- function(values) rep(values, each = nrow(rows))
  rows * by_column(stats::rlnorm(ncol(rows))) + by_column(stats::rnorm(ncol(rows), sd = 5))
}
