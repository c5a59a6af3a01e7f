#' Draw observations from a fitted model
#'
#' Draws from the normal distribution with the covariance of [covariance_matrix()], by a sparse
#' Cholesky factor, so a large model needs no dense matrix. The means and units are those that
#' [predict.ggm_estimate()] describes, except that without `study` a combination under
#' `scale = "study"` gives standard scores.
#'
#' @param object An estimate.
#' @param nsim A whole number: how many rows to draw.
#' @param seed A whole number, which fixes the draws and leaves R's random stream as it was; or
#'   `NULL` to draw from that stream.
#' @param study The name or the position of one of the studies behind `object`, to draw its
#'   variables in its units; or `NULL` for all variables.
#' @param ... Must be empty.
#' @return A data frame with `nsim` rows and one column for each variable. Its attribute `"seed"`
#'   is as [stats::simulate()] describes.
#' @examples
#' fit <- select_stepwise(swiss)
#' simulate(fit, nsim = 3, seed = 1)
#' @importFrom stats simulate predict coef
#' @export
simulate.ggm_estimate <- function(object, nsim = 1, seed = NULL, study = NULL, ...) {
  check_no_dots(...)
  check_count(nsim)
  units <- variable_units(object, study)
  if (!is.null(seed)) {
    check_count(seed, min = -.Machine$integer.max)
    withr::local_seed(seed)
  }
  if (!exists(".Random.seed", globalenv())) stats::runif(1L)
  state <- get(".Random.seed", globalenv())
  if (!is.null(seed)) state <- structure(seed, kind = as.list(RNGkind()))
  variables <- object$graph$nodes
  scores <- draw_scores(whole_precision(object), nsim)
  draws <- t(scores[seq_along(variables), , drop = FALSE] * units$sd + units$mean)
  colnames(draws) <- variables
  if (!is.null(study)) variables <- study_variables(object, study)
  structure(as.data.frame(draws[, variables, drop = FALSE]), seed = state)
}

# One draw in each column: with P K P' = L L', the vector P' inverse(L') z has precision K.
draw_scores <- function(precision, count) {
  variables <- as.character(seq_along(precision$diagonal))
  factor <- Matrix::Cholesky(named_matrix(precision, variables, sparse = TRUE), LDL = FALSE)
  noise <- matrix(stats::rnorm(length(variables) * count), ncol = count)
  draws <- Matrix::solve(factor, Matrix::solve(factor, noise, system = "Lt"), system = "Pt")
  unname(as.matrix(draws))
}
