# With this many rows for each variable, the pilot is the inverse of the correlation matrix.
rows_for_inverse_pilot <- 10

#' Select a graph by the adaptive graphical lasso
#'
#' A graphical lasso in which each pair's penalty is `lambda / abs(pilot)^weight_power`, for a pilot
#' estimate of the precision matrix. Strong edges are shrunk less than in [select_glasso()], and
#' weak ones more.
#'
#' The pilot is the inverse of the correlation matrix when there are at least 10 rows for each
#' variable and that inverse exists. Otherwise it is the graphical lasso at `sqrt(log(p) / n) / 2`,
#' and a pair that it leaves out gets no edge. Variables are standardised, and the diagonal has no
#' penalty. The limit is 12,000 variables.
#'
#' @inheritParams select_glasso
#' @inheritParams select_stepwise
#' @inheritSection select_glasso Tuning
#' @param weight_power A positive number: the exponent of the weights.
#' @param pilot_lambda A number: the penalty of the pilot, or `NULL` for the rule above.
#' @inherit select_glasso return
#' @family selectors
#' @examples
#' select_adaptive_glasso(swiss)
#' @export
select_adaptive_glasso <- function(x, lambda = NULL, tune = c("refit", "ebic", "cv", "stars"),
                                   weight_power = 0.5, pilot_lambda = NULL, tol = 1e-4,
                                   force = NULL, forbid = NULL, ebic_gamma = NULL, n_lambda = 60,
                                   lambda_min_ratio = 0.001, folds = 5, subsamples = 20,
                                   instability = 0.05, ...) {
  check_no_dots(...)
  x <- study_for_selection(x)
  check_number(weight_power, min = 0, open = TRUE)
  if (!is.null(pilot_lambda)) check_number(pilot_lambda, min = 0)
  settings <- path_settings(
    lambda, tune, ebic_gamma, n_lambda, lambda_min_ratio, folds, subsamples, instability, tol
  )
  constraints <- edge_constraints(x$variables, force, forbid, x$unobserved)
  method <- list(
    name = "adaptive graphical lasso", class = "ggm_adaptive_glasso", follow = follow_glasso,
    penalty = function(x) adaptive_penalty(x, constraints, weight_power, pilot_lambda, tol)
  )
  args <- c(settings, list(
    weight_power = weight_power, pilot_lambda = pilot_lambda, force = force, forbid = forbid
  ))
  select_on_path(x, method, settings, list(name = "select_adaptive_glasso", args = args))
}

adaptive_penalty <- function(x, constraints, weight_power, pilot_lambda, tol) {
  x <- with_correlation(x, "The adaptive glasso")
  size <- length(x$variables)
  lambda <- pilot_lambda %||% default_pilot_lambda(x, size)
  pilot <- follow_glasso(x, new_penalty(constraints, size), lambda, tol)[[1L]]
  if (!pilot$exists) abort_no_solution(lambda, constraints$force)
  new_penalty(
    constraints, size,
    common = Inf, pairs = pilot$edges, weights = abs(pilot$precision$values)^-weight_power
  )
}

default_pilot_lambda <- function(x, size) {
  invertible <- x$n >= rows_for_inverse_pilot * size && length(collinear_variables(x)) == 0L
  if (invertible) 0 else sqrt(log(size) / x$n) / 2
}
