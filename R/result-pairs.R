#' Every pair, judged without the selected graph
#'
#' The pooled correlation and the partial correlation of every pair of variables, with standard
#' errors, an interval and a test. They come from the model in which every observed pair may have an
#' edge, so they don't assume that the pairs left out of the graph are exactly zero.
#'
#' That model is fitted where each variable's pairs have, on average, twice as many individuals as
#' there are variables seen with it. Where they don't, or it has no fit, each estimate is one step
#' of Fisher scoring from `fit` towards it. The studies keep their weights, and each estimate has
#' its own variance, as [confint.ggm_estimate()] describes.
#'
#' With under four times that many individuals, in studies that lack variables, the model of all
#' pairs can run to a singular matrix. It is held back by a few complete individuals with the
#' covariance of `fit`: at most as many as the variables that a real individual lacks.
#'
#' @param fit An estimate from one study or several, of at most 5,000 variables.
#' @param level A number between 0 and 1: the confidence level.
#' @param ... Must be empty.
#' @return A data frame with a row for each pair, in the order of the variables. The estimates of an
#'   unobserved pair are `NA`.
#'
#'   * `from`, `to`: the two variables.
#'   * `studies`, `n`: the studies that measured both, and the individuals in them.
#'   * `status`: `"present"`, `"absent"` or `"unobserved"` in the graph of `fit`.
#'   * `correlation`, `correlation_std_error`: the pooled correlation.
#'   * `partial_correlation`, `std_error`, `lower`, `upper`: the partial correlation, and its
#'     interval on Fisher's z scale.
#'   * `p_value`: for a partial correlation of zero, not adjusted for the number of pairs.
#' @seealso [edge_table()] for the estimates under the graph.
#' @examples
#' fit <- combine_studies(as_studies(cooke16, indefinite = "drop"))
#' pair_table(fit)
#' @export
pair_table <- function(fit, level = 0.95, ...) {
  check_no_dots(...)
  check_estimate(fit, "fit")
  check_number(level, 0, 1, open = TRUE)
  nodes <- fit$graph$nodes
  check_size(length(nodes), pair_table_limit, "A table of all pairs", "Use confint().")
  pairs <- all_edges(length(nodes))
  status <- pair_status(fit, pairs)
  seen <- status != "unobserved"
  judged <- judge_pairs(fit, pairs[seen, , drop = FALSE], correlations = TRUE)
  partial <- judged$partial
  limits <- evidence_limits(partial, c(1 - level, 1 + level) / 2)
  statistic <- atanh(partial$estimate) * (1 - partial$fitted^2) / sqrt(partial$variance)
  padded <- function(values) replace(rep(NA_real_, nrow(pairs)), seen, values)
  edge_frame(
    pairs,
    nodes = nodes,
    studies = studies_pair_counts(fit$studies, pairs), n = studies_pair_sizes(fit$studies, pairs),
    status = status, correlation = padded(judged$correlation$estimate),
    correlation_std_error = padded(sqrt(judged$correlation$variance)),
    partial_correlation = padded(partial$estimate), std_error = padded(sqrt(partial$variance)),
    lower = padded(limits[, 1L]), upper = padded(limits[, 2L]),
    p_value = padded(2 * stats::pt(-abs(statistic), partial$df))
  )
}

#' Each study's own value of each edge
#'
#' The effect sizes behind each edge, in the columns that metafor takes.
#'
#' A study that lacks some variables has no partial correlation of its own that is comparable with
#' the others'. Its value here is the pooled one plus its influence on that, divided by its share of
#' the information. To first order this is the study's own fit of the graph, where it has one. A
#' small or outlying study's value can lie beyond 1.
#'
#' @param fit An estimate from [combine_studies()] or [fit_graph()], or from one study.
#' @param ... Must be empty.
#' @return A data frame with a row for each edge and each study that measured both of its variables.
#'   Studies from [split_study()] are one sample, named `"all"`.
#'
#'   * `from`, `to`: the edge.
#'   * `study`, `cluster`: the study, and its cluster from [as_studies()] or else its own name.
#'   * `n`: its individuals with both variables.
#'   * `yi`, `vi`: its partial correlation, and the sampling variance of that.
#'   * `weight`: its share of the pooled estimate. An edge's weights sum to 1, less the small share
#'     of studies that inform it only through other pairs.
#' @seealso [heterogeneity()] for how far they scatter.
#' @examples
#' fit <- combine_studies(as_studies(cooke16, indefinite = "drop"))
#' head(study_estimates(fit))
#' @export
study_estimates <- function(fit, ...) {
  check_no_dots(...)
  check_estimate(fit, "fit")
  size <- length(fit$graph$nodes)
  check_size(size, joint_variable_limit, "study_estimates()", "Use edge_table().")
  model <- estimate_model(fit)
  precision <- model_precision(model, fit, fit$unshrunk %||% fit$precision)
  edges <- precision$edges
  terms <- pair_terms(model, precision, graph_pairs(edges), edges)
  sizes <- lapply(model$independent, own_pair_sizes, model$variables, edges)
  sizes <- matrix(unlist(sizes), nrow(edges), length(sizes))
  cells <- which(t(sizes) > 0, arr.ind = TRUE, useNames = FALSE)[, 2:1, drop = FALSE]
  owner <- cells[, 2L]
  labels <- names(model$independent) %||% "all"
  clusters <- unlist(Map(function(x, label) x$cluster %||% label, model$independent, labels))
  weight <- terms$information[cells]
  # A penalised estimate is a step short of the studies' mean.
  pooled <- edge_partial_correlations(precision) + if (fit$penalised) terms$step else 0
  edge_frame(
    edges[cells[, 1L], , drop = FALSE],
    nodes = model$variables,
    study = labels[owner], cluster = unname(clusters)[owner], n = sizes[cells],
    yi = pooled[cells[, 1L]] + terms$influence[cells] / weight,
    vi = terms$sampling[cells] / model$inflation[owner] / weight^2, weight = weight
  )
}
