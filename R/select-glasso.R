#' Select a graph by the graphical lasso
#'
#' Maximises \eqn{\log\det K - \mathrm{tr}(SK) - \sum_{ij} \lambda_{ij} |K_{ij}|} over precision
#' matrices \eqn{K}. It works with fewer rows than variables. One `lambda`, a number or a matrix,
#' gives one fit. Several, or none, give a path and the best fit on it.
#'
#' Every result is exactly symmetric and positive definite. Its `residual` is the largest violation
#' of the optimality conditions by the inverse of that matrix, on the correlation scale. A residual
#' above `tol` draws a warning. Forced edges have no penalty. With `lambda = 0` the fit is maximum
#' likelihood, and an error where that does not exist.
#'
#' @section Tuning:
#' * `"refit"` takes the graph whose maximum-likelihood fit has the least EBIC, and returns that
#'   fit, with no shrinkage. It keeps far fewer false edges than `"ebic"`. Where a graph has no such
#'   fit, its penalised fit stands in. [path_estimate()] gives the penalised fit at any penalty.
#' * `"ebic"` takes the least EBIC of the penalised fits, as `qgraph::EBICglasso()` does.
#' * `"cv"` takes the best likelihood of held-out rows. It aims at prediction, and keeps many edges.
#' * `"stars"` takes the smallest penalty at which the edges are stable across subsamples, and were
#'   at every larger one. It assumes a sparse graph on many variables, and warns where only the
#'   empty graph qualifies.
#'
#' The last two need the observations, and are random: [set.seed()] fixes them. They run under the
#' [future::plan()] in force.
#'
#' The default path falls from the smallest penalty that gives no edge, and ends early once the
#' score has clearly turned. A path given as `lambda` is fitted whole, from its largest value down.
#'
#' @section Limits:
#' A path takes at most 12,000 variables. One penalty on complete rows takes any number, provided
#' that no component of the graph has more than 12,000: the correlations are screened in strips and
#' never held whole. A component of \eqn{m} variables needs \eqn{16 m^2} bytes, and up
#' to 2.5 times that where its graph is dense.
#'
#' @inheritParams select_stepwise
#' @param lambda `NULL` for the default path, or a numeric vector of penalties in any order. For
#'   [select_glasso()] it may also be a symmetric matrix with a penalty for each pair, matched by
#'   name if it has names, where `Inf` forbids an edge.
#' @param tune A string: how to choose among several penalties. See Tuning.
#' @param standardize A flag: whether \eqn{S} is the correlation matrix, so that units never change
#'   the graph. Otherwise it is the covariance, as [cov()] gives it.
#' @param penalize_diagonal A flag: whether the diagonal of \eqn{K} is penalised too, as it is by
#'   default in the glasso package.
#' @param tol A positive number: the largest optimality residual that counts as converged.
#' @param ebic_gamma A number: EBIC charges `log(n) + 4 * ebic_gamma * log(p)` for an edge. `NULL`
#'   means 0.5 for `"ebic"`. For `"refit"` it means 0.25, or more where that is needed to charge
#'   `2 * log(p) + 1`.
#' @param n_lambda A whole number: the length of the default path.
#' @param lambda_min_ratio A number: the default path's last penalty as a share of its first.
#' @param folds A whole number: the folds of cross-validation.
#' @param subsamples A whole number: the subsamples of StARS. Each has `10 * sqrt(n)` rows, and at
#'   most four fifths of them all.
#' @param instability A number: the most instability that StARS accepts. It is the mean over pairs
#'   of `2 * q * (1 - q)`, where `q` is the share of subsamples that have the edge.
#' @return A `ggm_estimate` with the chosen `lambda`, its `residual` and whether it `converged`.
#'   After tuning, `path` is a data frame of each `lambda` with its `edges`, `score` and `residual`,
#'   and [path_estimate()] gives the estimate at any of them.
#' @family selectors
#' @examples
#' fit <- select_glasso(swiss)
#' fit
#' head(fit$path)
#' edge_table(select_glasso(swiss, lambda = 0.4, forbid = ~ Fertility:Education))
#' @export
select_glasso <- function(x, lambda = NULL, tune = c("refit", "ebic", "cv", "stars"),
                          standardize = TRUE, penalize_diagonal = FALSE, tol = 1e-4, force = NULL,
                          forbid = NULL, ebic_gamma = NULL, n_lambda = 60, lambda_min_ratio = 0.01,
                          folds = 5, subsamples = 20, instability = 0.05, ...) {
  check_no_dots(...)
  x <- study_for_selection(x)
  check_flag(standardize)
  check_flag(penalize_diagonal)
  weights <- if (length(dim(lambda)) == 2L) penalty_matrix(lambda, x$variables)
  settings <- path_settings(
    if (is.null(weights)) lambda else 1, tune, ebic_gamma, n_lambda, lambda_min_ratio, folds,
    subsamples, instability, tol
  )
  constraints <- edge_constraints(x$variables, force, forbid, x$unobserved)
  method <- list(
    name = "graphical lasso", class = "ggm_glasso", follow = follow_glasso,
    penalty = function(x) glasso_penalty(x, constraints, weights, standardize, penalize_diagonal)
  )
  args <- c(settings, list(
    standardize = standardize, penalize_diagonal = penalize_diagonal, force = force, forbid = forbid
  ))
  if (!is.null(weights)) args$lambda <- `dimnames<-`(weights, list(x$variables, x$variables))
  estimate <- select_on_path(x, method, settings, list(name = "select_glasso", args = args))
  if (!is.null(weights)) estimate$lambda <- args$lambda
  estimate
}

glasso_penalty <- function(x, constraints, weights, standardize, penalize_diagonal) {
  size <- length(x$variables)
  scale <- if (standardize) rep.int(1, size) else 1 / x$sd
  diagonal <- if (penalize_diagonal) scale^2 else rep.int(0, size)
  if (penalize_diagonal && !is.null(weights)) {
    diagonal <- diagonal * diag(weights)
    if (!all(is.finite(diagonal))) {
      abort_ggm("argument", "A penalised diagonal of {.arg lambda} must be finite.")
    }
  }
  new_penalty(constraints, size, scale, matrix = weights, diagonal = diagonal)
}

follow_glasso <- function(x, penalty, lambda, tol, is_last = NULL) {
  correlation <- x$correlation
  if (lambda[length(lambda)] == 0) {
    return(follow_glasso_to_zero(x, penalty, lambda[lambda > 0], tol, is_last))
  }
  if (is.null(correlation)) {
    return(list(glasso_from_rows(x, penalty, lambda, tol)))
  }
  check_size(length(penalty$scale), path_size_limit, "The glasso on a matrix", "Give the rows.")
  cpp_glasso_path(correlation, penalty, lambda, tol, is_last, native_runtime())
}

follow_glasso_to_zero <- function(x, penalty, positive, tol, is_last) {
  last <- unpenalised_fit(x, penalty)
  fits <- if (length(positive) > 0L) follow_glasso(x, penalty, positive, tol, is_last)
  if (!is.null(is_last)) is_last(last)
  c(fits, list(last))
}

glasso_from_rows <- function(x, penalty, lambda, tol) {
  result <- cpp_glasso_rows(x$data, penalty, lambda, tol, path_size_limit, native_runtime())
  check_size(
    result$largest, path_size_limit, "One component of the glasso",
    "Use a larger lambda, which splits the graph further."
  )
  result$fit
}

unpenalised_fit <- function(x, penalty) {
  x <- with_correlation(x, "A fit with lambda = 0")
  require_unpenalised_fit(x, penalty)
  precision <- fit_study(x, joinable_edges(penalty))
  fitted <- cpp_sparse_inverse(precision, native_runtime())
  gaps <- c(fitted$inverse$diagonal - 1, fitted$inverse$values - x$correlation[precision$edges])
  list(
    precision = precision, edges = precision$edges, parameters = nrow(precision$edges),
    loss = length(x$variables) - fitted$log_det, residual = max(abs(gaps)), exists = TRUE
  )
}

require_unpenalised_fit <- function(x, penalty) {
  if (nrow(penalty$forbid) == 0L) {
    require_inverse(x, "A fit with lambda = 0", "Use a positive lambda.")
  }
}
