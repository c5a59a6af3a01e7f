# The whole information matrix of this many variables and edges takes 1.5 GB to invert.
covariance_parameter_limit <- 8000L

#' Standard errors and intervals for the edges
#'
#' The large-sample covariance of the edges' partial correlations, from the Fisher information of
#' all the studies, and intervals on Fisher's z scale. Under random effects they allow for the
#' scatter between studies, and for the error of its estimate: the quantile is then Student's, on
#' the degrees of freedom of [heterogeneity()] divided by the scatter's share of the variance.
#'
#' **They take the graph as given, and so ignore its selection.** An edge that was selected because
#' it looked strong in these data has an interval too far from zero. [bootstrap_edges()] repeats the
#' selection. A penalised estimate has no such intervals: refit its graph with [fit_graph()].
#' A shrunk combination gets the standard errors that it would have without shrinkage.
#'
#' `vcov()` takes at most 8,000 variables and edges together. Above 1,500, `confint()` and
#' [edge_table()] compute each standard error from the edge's neighbourhood alone.
#'
#' @param object An unpenalised estimate.
#' @param parm The edges: a character vector of their names in [coef()], or a numeric vector of
#'   their positions. By default, all.
#' @param level A number between 0 and 1: the confidence level.
#' @param ... Must be empty.
#' @return A matrix with a row for each edge.
#' @examples
#' fit <- fit_graph(trees, ~ Girth:Volume + Height:Volume)
#' confint(fit)
#' vcov(fit)
#' @importFrom stats vcov confint
#' @export
vcov.ggm_estimate <- function(object, ...) {
  check_no_dots(...)
  if (!is_combination(object)) check_unpenalised(object, "A covariance of the estimates")
  labels <- edge_labels(object$graph$edges, object$graph$nodes)
  check_size(
    length(object$graph$nodes) + length(labels), covariance_parameter_limit, "vcov()",
    "Use confint() or edge_table().", "variables and edges"
  )
  covariance <- cpp_edge_covariance(
    object$precision, fit_designs(object), fit_sizes(object), native_runtime()
  )
  structure(covariance * tcrossprod(sqrt(gap_inflation(object))), dimnames = list(labels, labels))
}

#' @rdname vcov.ggm_estimate
#' @export
confint.ggm_estimate <- function(object, parm, level = 0.95, ...) {
  check_no_dots(...)
  check_number(level, 0, 1, open = TRUE)
  if (!is_combination(object)) check_unpenalised(object, "An interval")
  size <- length(object$graph$nodes)
  check_size(size, joint_variable_limit, "confint()", "Use bootstrap_edges().")
  estimates <- edge_partial_correlations(object$precision)
  tails <- c(1 - level, 1 + level) / 2
  quantiles <- stats::qt(tails, interval_degrees(object))
  margins <- outer(edge_standard_errors(object) / (1 - estimates^2), quantiles)
  limits <- tanh(atanh(estimates) + margins)
  labels <- edge_labels(object$graph$edges, object$graph$nodes)
  dimnames(limits) <- list(labels, paste(format(100 * tails, trim = TRUE, digits = 3), "%"))
  if (missing(parm)) limits else limits[edge_positions(parm, labels), , drop = FALSE]
}

# Tau is itself estimated, which matters as far as it makes up the variance.
interval_degrees <- function(x) {
  tau <- if (identical(x$effects, "random")) x$heterogeneity$tau %||% 0 else 0
  if (tau == 0) Inf else x$heterogeneity$df / stats::weighted.mean(tau * x$sizes, x$sizes)
}

edge_positions <- function(parm, labels) {
  positions <- match(parm, if (is.numeric(parm)) seq_along(labels) else labels)
  if (anyNA(positions)) {
    abort_ggm("argument", c(
      "{.arg parm} must hold names or positions of edges.",
      i = "The edges are {.val {few(labels)}}."
    ))
  }
  positions
}

check_unpenalised <- function(x, what) {
  if (x$penalised) {
    abort_ggm("penalised", c(
      "{what} needs a maximum-likelihood fit, and this estimate is shrunk.",
      i = "Refit its graph with {.code fit_graph(x, estimate)}, or use {.fn bootstrap_edges}."
    ))
  }
}

# One for each edge; NA for a penalised estimate, or one too large to hold its covariance.
edge_standard_errors <- function(x) {
  if ((x$penalised && !is_combination(x)) || length(x$graph$nodes) > joint_variable_limit) {
    return(rep(NA_real_, nrow(x$graph$edges)))
  }
  variances <- cpp_edge_variances(x$precision, fit_designs(x), fit_sizes(x), native_runtime())
  sqrt(variances * gap_inflation(x))
}

fit_designs <- function(x) {
  x$likelihood$designs %||% list(new_design(seq_along(x$graph$nodes)))
}

fit_sizes <- function(x) {
  x$likelihood$sizes %||% x$studies[[1L]]$n
}

gap_inflation <- function(x) {
  pair_support(independent_studies(x$studies), fit_sizes(x), x$graph$nodes, x$graph$edges)$inflation
}
