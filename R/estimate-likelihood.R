#' Likelihood of an estimate
#'
#' `logLik()` gives the normal log-likelihood in the units of the data, from which [AIC()] and
#' [BIC()] follow. Its degrees of freedom count the edges and the variances, not the means.
#' `deviance()` compares the estimate with a covariance matrix fitted freely to each study, on
#' `df.residual()` degrees of freedom; it is `NaN` where a study's own matrix is singular. For
#' several studies it therefore includes their disagreement: use [anova()] to test edges.
#'
#' Under random effects or missing values, all but `nobs()` use effective sample sizes.
#'
#' @param object An estimate.
#' @param ... Ignored.
#' @return `logLik()` gives a `logLik` object, and the others a number. `nobs()` is the number of
#'   individuals.
#' @examples
#' fit <- fit_graph(trees, ~ Girth:Volume + Height:Volume)
#' logLik(fit)
#' BIC(fit)
#' pchisq(deviance(fit), df.residual(fit), lower.tail = FALSE)
#' @importFrom stats logLik deviance df.residual nobs
#' @export
logLik.ggm_estimate <- function(object, ...) {
  likelihood <- estimate_likelihood(object, with_deviance = FALSE)
  structure(
    likelihood$log_likelihood,
    df = likelihood$parameters, nobs = sum(likelihood$sizes), class = "logLik"
  )
}

#' @rdname logLik.ggm_estimate
#' @export
deviance.ggm_estimate <- function(object, ...) {
  estimate_likelihood(object)$deviance
}

#' @rdname logLik.ggm_estimate
#' @export
df.residual.ggm_estimate <- function(object, ...) {
  estimate_likelihood(object, with_deviance = FALSE)$residual_df
}

#' @rdname logLik.ggm_estimate
#' @export
nobs.ggm_estimate <- function(object, ...) {
  sum(study_field(independent_studies(object$studies), "rows"))
}

# A list of log_likelihood, parameters, deviance and residual_df, with the sizes of the independent
# studies. A combination stores it; for one study it is computed on demand.
estimate_likelihood <- function(x, with_deviance = TRUE) {
  if (is_combination(x)) {
    return(x$likelihood)
  }
  study <- x$studies[[1L]]
  size <- length(study$variables)
  sd <- study_ml_sd(study)
  precision <- scale_entries(x$precision, sd / x$sd)
  on_edges <- study_correlations_on(study, precision$edges)
  misfit <- sum(precision$diagonal) + 2 * sum(precision$values * on_edges) -
    cpp_sparse_log_det(precision, native_runtime())
  list(
    log_likelihood = -study$n * (size * log(2 * pi) + 2 * sum(log(sd)) + misfit) / 2,
    parameters = size + nrow(precision$edges), sizes = study$n,
    deviance = if (with_deviance) max(study$n * (misfit - size - study_log_det(study)), 0),
    residual_df = choose(size, 2) - nrow(study$unobserved) - nrow(precision$edges)
  )
}

study_correlations_on <- function(x, edges) {
  if (!is.null(x$correlation)) {
    return(x$correlation[edges])
  }
  cpp_edge_products(cpp_standardized_columns(x$data, native_runtime()), edges)
}

study_log_det <- function(x) {
  if (x$rows <= length(x$variables)) {
    return(NaN)
  }
  cpp_correlation_root(study_correlation(x), native_runtime())$log_det
}
