# Against a correlation's, the weight that holds a variance at 1.
variance_weight <- 1e4

#' Fit a structural equation model to pooled correlations
#'
#' The second stage of a two-stage meta-analysis, in lavaan: weighted least squares, with the
#' covariance of the pooled correlations and all variances held at 1. It agrees with
#' `metaSEM::wls()`.
#'
#' @param pooled A result of [pooled_correlations()].
#' @param model A string in lavaan's syntax, on some or all of the variables.
#' @param ... Passed to `lavaan::sem()`, such as `std.lv = TRUE`.
#' @return A `lavaan` object.
#' @examples
#' if (requireNamespace("lavaan", quietly = TRUE)) {
#'   pooled <- pooled_correlations(cooke16, indefinite = "drop")
#'   lavaan::coef(pooled_sem(pooled, "BI ~ ATT + SN + PBC; BEH ~ BI"))
#' }
#' @export
pooled_sem <- function(pooled, model, ...) {
  if (!is.list(pooled) || !all(c("correlation", "vcov", "n") %in% names(pooled))) {
    abort_argument(pooled, "pooled", "a result of pooled_correlations()")
  }
  if (!is.character(model)) abort_argument(model, "model", "a string in lavaan's syntax")
  rlang::check_installed("lavaan")
  # lavaan puts the matrix in the model's order, and takes the weights to be in it already.
  known <- rownames(pooled$correlation)
  places <- match_variables(lavaan::lavNames(lavaan::lavaanify(model), "ov"), known, "model")
  numbers <- symmetric_matrix(all_edges(length(known)), seq_len(nrow(pooled$vcov)), length(known))
  cells <- numbers[places, places][lower.tri(diag(length(places)), diag = TRUE)]
  paired <- cells > 0
  spread <- (pooled$n - 1) * pooled$vcov[cells, cells, drop = FALSE]
  inverse <- cpp_inverse(spread, native_runtime())
  whole <- function(among_pairs, of_variances) {
    result <- diag(of_variances, length(cells))
    result[paired, paired] <- among_pairs
    result
  }
  held <- variance_weight * max(inverse)
  lavaan::sem(
    model,
    sample.cov = pooled$correlation[places, places], sample.nobs = pooled$n,
    sample.cov.rescale = FALSE, estimator = "WLS", WLS.V = whole(inverse, held),
    NACOV = whole(spread, 1 / held), fixed.x = FALSE, ...
  )
}
