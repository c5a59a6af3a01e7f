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
#' # What the data can't tell
#' A pair with no edge is *negligible* only if its whole interval lies within `margin` of zero.
#' Otherwise it is *inconclusive*, and may well be dependent.
#'
#' The correlation of an unobserved pair is limited only by the matrix being positive semidefinite.
#' Given a set \eqn{C} of variables that were all measured with each other and with both, it lies
#' within \eqn{r_{iC} R_C^{-1} r_{Cj} \pm \sqrt{(1 - R_i^2)(1 - R_j^2)}}. For two overlapping blocks
#' that range is sharp. For other patterns the table gives the narrowest over several such sets,
#' which is an outer bound. It takes the pooled correlations as known.
#'
#' A true edge between an unobserved pair a and b shows as false edges between a and the neighbours
#' of b. So an edge a -- s is `maybe_indirect` if s has a stronger edge to a variable that was never
#' measured with a. Only a study of those two can tell: see [plan_study()].
#'
#' @param fit An estimate from one study or several, of at most 5,000 variables.
#' @param level A number between 0 and 1: the confidence level.
#' @param margin A number between 0 and 1: the partial correlation that is too small to matter.
#' @param ... Must be empty.
#' @return A data frame with a row for each pair, in the order of the variables. The estimates of an
#'   unobserved pair are `NA`.
#'
#'   * `from`, `to`: the two variables.
#'   * `studies`, `n`: the studies that measured both, and the individuals in them.
#'   * `status`: `"present"`, `"absent"` or `"unobserved"` in the graph of `fit`.
#'   * `evidence`: `"edge"`, `"negligible"`, `"inconclusive"` or `"unobserved"`.
#'   * `correlation`, `correlation_std_error`: the pooled correlation.
#'   * `partial_correlation`, `std_error`, `lower`, `upper`: the partial correlation, and its
#'     interval on Fisher's z scale.
#'   * `p_value`: for a partial correlation of zero, not adjusted for the number of pairs.
#'   * `correlation_min`, `correlation_max`: the range for an unobserved pair, and otherwise `NA`.
#'   * `maybe_indirect`: whether an edge could come from one on an unobserved pair.
#' @seealso [edge_table()] for the estimates under the graph.
#' @examples
#' fit <- combine_studies(as_studies(cooke16, indefinite = "drop"))
#' pair_table(fit)
#' @export
pair_table <- function(fit, level = 0.95, margin = 0.1, ...) {
  check_no_dots(...)
  check_estimate(fit, "fit")
  check_number(level, 0, 1, open = TRUE)
  check_number(margin, 0, 1, open = TRUE)
  nodes <- fit$graph$nodes
  check_size(length(nodes), pair_table_limit, "A table of all pairs", "Use confint().")
  pairs <- all_edges(length(nodes))
  status <- pair_status(fit, pairs)
  seen <- status != "unobserved"
  judged <- judge_pairs(fit, pairs[seen, , drop = FALSE], correlations = TRUE)
  partial <- judged$partial
  limits <- evidence_limits(partial, c(1 - level, 1 + level) / 2)
  padded <- function(values) replace(rep(NA_real_, nrow(pairs)), seen, values)
  bounds <- matrix(NA_real_, nrow(pairs), 2L)
  if (!all(seen)) {
    pooled <- stats::cov2cor(inverse_among(judged$precision))
    bounds[!seen, ] <- correlation_bounds(pooled, pairs[!seen, , drop = FALSE])
  }
  edge_frame(
    pairs,
    nodes = nodes,
    studies = studies_pair_counts(fit$studies, pairs), n = studies_pair_sizes(fit$studies, pairs),
    status = status, evidence = pair_kinds(
      status, cbind(padded(limits[, 1L]), padded(limits[, 2L])), margin
    ),
    correlation = padded(judged$correlation$estimate),
    correlation_std_error = padded(sqrt(judged$correlation$variance)),
    partial_correlation = padded(partial$estimate), std_error = padded(sqrt(partial$variance)),
    lower = padded(limits[, 1L]), upper = padded(limits[, 2L]),
    p_value = padded(two_sided_p(evidence_statistic(partial), partial$df)),
    correlation_min = bounds[, 1L], correlation_max = bounds[, 2L],
    maybe_indirect = replace(logical(nrow(pairs)), status == "present", indirect_edges(fit))
  )
}
