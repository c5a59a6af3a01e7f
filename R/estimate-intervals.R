# The whole information matrix of this many variables and edges takes 1.5 GB to invert.
covariance_parameter_limit <- 8000L

#' Standard errors and intervals for the edges
#'
#' Large-sample intervals for the edges' partial correlations, on Fisher's z scale, and their
#' covariance matrix.
#'
#' # A given graph and a selected one
#' After [fit_graph()] they take the graph as given. A selected graph leaves out small true edges,
#' which the kept ones absorb. So after a selection each edge has the interval and the standard
#' error of [pair_table()], where every observed pair is free, and the interval is centred on the
#' estimate there. An edge that was only just selected is still more likely to be overestimated than
#' not. The standard error of a shrunk or penalised combination also includes the distance by which
#' the edge was shrunk. A penalised estimate from one study has intervals in [pair_table()] alone.
#'
#' With hidden factors, each study's residuals from them take the place of its variables, and the
#' loadings are taken as known. [bootstrap_edges()] estimates those again.
#'
#' # The variance of each edge
#' The variance \eqn{V} comes from the Fisher information, with each study's part multiplied by a
#' ratio for its kind of data:
#'
#' * For rows that are skewed or heavy-tailed, the ratio is the mean square of the rows' own
#'   influences on the edge, over its value in normal data, and no less than the study's mean ratio.
#'   It comes into effect as the rows of all studies depart from normality by 3 to 6 standard
#'   errors.
#' * For polychoric and polyserial correlations, it comes from the rows' influences on those.
#' * For correlations corrected for attenuation, it comes from normal theory for the uncorrected
#'   ones. The reliabilities are taken as known.
#' * For any other matrix it is 1, which assumes normal data.
#'
#' Under random effects each edge also has its own variance between studies.
#' Let \eqn{f} be the sum of
#' the squared influences of the studies on it, or of the clusters, over the value that \eqn{V}
#' implies, and \eqn{d} the degrees of freedom of that sum. The variance is
#' \eqn{V (d_0 + d f) / (d_0 + d)}, and no less than sampling alone gives. The interval uses
#' Student's \eqn{t} on \eqn{d_0 + d} degrees of freedom. The prior weight \eqn{d_0} is about 2
#' where the studies disagree or the edge's \eqn{f} is far from 1, and rises where there is no sign
#' of either.
#'
#' # Size
#' In a large model, each variance is computed from the edge's ends and their strongest neighbours.
#' `vcov()` takes the correlations between edges from the Fisher information of the graph, for at
#' most 8,000 variables and edges together.
#'
#' @param object A combination, or an unpenalised estimate from one study.
#' @param parm The edges: a character vector of their names in [coef()], or a numeric vector of
#'   their positions. By default, all.
#' @param level A number between 0 and 1: the confidence level.
#' @param ... Ignored, because other packages pass their own arguments on.
#' @return A matrix with a row for each edge.
#' @examples
#' fit <- fit_graph(trees, ~ Girth:Volume + Height:Volume)
#' confint(fit)
#' vcov(fit)
#' @importFrom stats vcov confint
#' @export
vcov.ggm_estimate <- function(object, ...) {
  if (!is_combination(object)) check_unpenalised(object, "A covariance of the estimates")
  labels <- edge_labels(object$graph$edges, object$graph$nodes)
  check_size(
    length(object$graph$nodes) + length(labels), covariance_parameter_limit, "vcov()",
    "Use confint() or edge_table().", "variables and edges"
  )
  model <- estimate_model(object)
  covariance <- cpp_edge_covariance(model, model_precision(model, object), FALSE, native_runtime())
  scales <- edge_standard_errors(object) / sqrt(diag(covariance))
  structure(covariance * tcrossprod(scales), dimnames = list(labels, labels))
}

#' @rdname vcov.ggm_estimate
#' @export
confint.ggm_estimate <- function(object, parm, level = 0.95, ...) {
  check_number(level, 0, 1, open = TRUE)
  if (!is_combination(object)) check_unpenalised(object, "An interval")
  size <- length(object$graph$nodes)
  check_size(size, joint_variable_limit, "confint()", "Use bootstrap_edges().")
  tails <- c(1 - level, 1 + level) / 2
  limits <- evidence_limits(edge_inference(object), tails)
  labels <- edge_labels(object$graph$edges, object$graph$nodes)
  dimnames(limits) <- list(labels, paste(format(100 * tails, trim = TRUE, digits = 3), "%"))
  if (missing(parm)) limits else limits[edge_positions(parm, labels), , drop = FALSE]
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

has_standard_errors <- function(x) {
  (!x$penalised || is_combination(x)) && length(x$graph$nodes) <= joint_variable_limit
}

edge_standard_errors <- function(x) {
  edge_tests(x)$std_error
}

# Columns with a value for each edge; NA for a penalised estimate, or one too large to hold its
# covariance.
edge_tests <- function(x, level = 0.95) {
  if (!has_standard_errors(x)) {
    none <- rep(NA_real_, nrow(x$graph$edges))
    return(list(std_error = none, statistic = none, p_value = none, lower = none, upper = none))
  }
  evidence <- edge_inference(x)
  unshrunk <- if (inherits(x, "ggm_penalised")) {
    evidence$estimate
  } else {
    edge_partial_correlations(x$unshrunk %||% x$precision)
  }
  shrunk_by <- unshrunk - edge_partial_correlations(x$precision)
  statistic <- evidence_statistic(evidence)
  limits <- evidence_limits(evidence, c(1 - level, 1 + level) / 2)
  list(
    std_error = sqrt(evidence$variance + shrunk_by^2), statistic = statistic,
    p_value = two_sided_p(statistic, evidence$df), lower = limits[, 1L], upper = limits[, 2L]
  )
}
