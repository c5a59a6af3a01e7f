# From a joint fit to a `ggm_combination`.

fit_joint <- function(model, edges) {
  cpp_fit_joint(model, independence_start(model, edges), native_runtime())
}

# `fit` is from fit_joint() or search_joint(); `remedy` says what to do if there is none.
new_combination <- function(model, fit, method, remedy, class = NULL, ...) {
  if (is.null(fit)) abort_no_joint_fit(remedy)
  fitted_sd <- sqrt(fit$variances)
  own_sd <- Map(fitted_study_sd, model$independent, model$panels, fit$sample_sd, list(fitted_sd))
  sizes <- model$sizes
  if (!is.null(attr(model$studies, "parent"))) {
    own_sd <- lapply(model$studies, function(x) own_sd[[1L]][x$variables])
    sizes <- study_field(model$studies, "n")
  }
  new_estimate(
    scale_entries(fit$precision, fitted_sd), model$variables,
    sd = if (is.null(model$units)) rep(1, length(fitted_sd)) else model$units * fitted_sd,
    studies = model$studies, method = method, class = c(class, "ggm_combination"),
    effects = model$effects, scale = model$scale, heterogeneity = model$heterogeneity,
    sizes = sizes, study_sd = own_sd, likelihood = joint_likelihood(model, fit),
    ebic_gamma = fit$ebic_gamma, shrinkage = fit$shrinkage %||% 0,
    penalised = !is.null(fit$shrinkage), ...
  )
}

abort_no_joint_fit <- function(remedy) {
  abort_ggm("no_fit", c(
    "The graph has no maximum-likelihood fit: the likelihood rises towards a singular covariance.",
    i = paste(
      "Either the graph is too dense for the number of individuals, or some variables are",
      "collinear, or different studies report correlations that no one population can have."
    ),
    i = "{remedy}"
  ))
}

# In the study's own units and order.
fitted_study_sd <- function(x, panel, sample_sd, fitted_sd) {
  sd <- study_ml_sd(x)
  sd[panel$order] <- sd[panel$order] * fitted_sd[panel$design$variables] / sample_sd
  names(sd) <- x$variables
  sd
}

# As estimate_likelihood() describes it.
joint_likelihood <- function(model, fit) {
  widths <- study_widths(model$independent)
  log_sd <- vapply(model$independent, function(x) sum(log(study_ml_sd(x))), 0)
  unreported <- vapply(model$independent, function(x) nrow(x$unobserved), 0L)
  variances <- if (model$scale == "study") sum(widths) else length(model$variables)
  parameters <- variances + nrow(fit$precision$edges)
  list(
    log_likelihood = -sum(model$sizes * (widths * log(2 * pi) + 2 * log_sd + fit$misfits)) / 2,
    parameters = parameters, deviance = sum(model$sizes * study_discrepancies(model, fit)),
    residual_df = sum(choose(widths + 1, 2) - unreported) - parameters,
    designs = unname(lapply(model$panels, `[[`, "design")), sizes = unname(model$sizes)
  )
}

#' @export
describe_method.ggm_combination <- function(x) { # nolint: object_name_linter.
  if (x$shrinkage > 0) {
    sprintf("shrunk, as if by %s with no correlations", count_of(x$shrinkage, "more individual"))
  }
}
