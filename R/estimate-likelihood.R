#' Likelihood of an estimate
#'
#' `logLik()` gives the normal log-likelihood in the units of the data, from which [AIC()] and
#' [BIC()] follow. Its degrees of freedom count the edges and the variances, not the means.
#' `deviance()` compares the estimate with a covariance matrix fitted freely to each study, on
#' `df.residual()` degrees of freedom; it is `NaN` where a study's own matrix is singular. For
#' several studies it therefore includes their disagreement: use [anova()] to test edges.
#'
#' Under random effects each study counts by its weight, in all but `nobs()`, which is also the
#' size that [BIC()] charges for. A row with missing values adds the likelihood of the values that
#' it has.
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
  likelihood <- estimate_likelihood(object)
  structure(
    likelihood$log_likelihood,
    df = likelihood$parameters, nobs = stats::nobs(object), class = "logLik"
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
  estimate_likelihood(object)$residual_df
}

#' @rdname logLik.ggm_estimate
#' @export
nobs.ggm_estimate <- function(object, ...) {
  sum(study_field(independent_studies(object$studies), "rows"))
}

# A list of log_likelihood, parameters, deviance and residual_df. A combination stores it; for one
# study it is computed on demand.
estimate_likelihood <- function(x) {
  if (is_combination(x)) {
    return(x$likelihood)
  }
  model <- estimate_model(x)
  joint_likelihood(model, cpp_evaluate_joint(model, model_precision(model, x), native_runtime()))
}
