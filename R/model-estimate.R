# From a joint fit to a `ggm_combination`.

# list(status, precision, variances, misfits, sample_sd), or a `status` that reports no fit.
fit_joint <- function(model, edges) {
  cpp_fit_joint(model, edges, native_runtime())
}

# `fit` is from fit_joint() or search_joint(); `remedy` says what to do if there is none.
new_combination <- function(model, fit, method, remedy, class = NULL, ...) {
  check_joint_fit(model, fit, remedy)
  fitted_sd <- sqrt(fit$variances)
  fit$loadings <- fit$loadings %||% matrix(0, length(fitted_sd), 0L)
  loadings <- canonical_loadings(fit) / fitted_sd
  dimnames(loadings) <- list(model$variables, sprintf("Factor%d", seq_len(ncol(loadings))))
  own_sd <- fitted_study_sd(model, fit)
  if (!is.null(attr(model$studies, "parent"))) {
    own_sd <- lapply(model$studies, function(x) own_sd[[1L]][x$variables])
  }
  new_estimate(
    scale_entries(fit$precision, fitted_sd), model$variables,
    sd = if (is.null(model$units)) rep(1, length(fitted_sd)) else model$units * fitted_sd,
    studies = model$studies, method = method, class = c(class, "ggm_combination"),
    effects = model$effects, scale = model$scale, heterogeneity = model$heterogeneity,
    sizes = study_weights(model), study_sd = own_sd, likelihood = joint_likelihood(model, fit),
    ebic_gamma = fit$ebic_gamma, variance_ratios = fit$ratios, shrinkage = fit$shrinkage %||% 0,
    unshrunk = if (!is.null(fit$unshrunk)) scale_entries(fit$unshrunk, fitted_sd),
    penalised = !is.null(fit$unshrunk %||% fit$lambda), factors = ncol(loadings),
    loadings = if (ncol(loadings) > 0L) loadings, ...
  )
}

check_joint_fit <- function(model, fit, remedy) {
  if (fit$status == "converged") {
    return(invisible())
  }
  if (length(model$independent) == 1L && length(fit$failed_nodes) > 0L) {
    abort_no_fit(model$independent[[1L]], model$variables[fit$failed_nodes], fit$status)
  }
  if (fit$status == "not_converged") abort_not_converged(remedy)
  abort_ggm("no_fit", c(
    "The graph has no maximum-likelihood fit: the likelihood rises towards a singular covariance.",
    i = paste(
      "Either the graph is too dense for the number of individuals, or some variables are",
      "collinear, or different studies report correlations that no one population can have."
    ),
    i = "{remedy}"
  ))
}

# For each study, in its own units and order.
fitted_study_sd <- function(model, fit) {
  own <- lapply(model$independent, study_ml_sd)
  sd <- own
  for (k in rev(seq_along(model$blocks))) {
    block <- model$blocks[[k]]
    owner <- model$owners[k]
    sd[[owner]][block$columns] <-
      own[[owner]][block$columns] * sqrt(fit$variances[block$variables]) / fit$sample_sd[[k]]
  }
  Map(stats::setNames, sd, lapply(model$independent, `[[`, "variables"))
}

# As estimate_likelihood() describes it.
joint_likelihood <- function(model, fit) {
  widths <- study_widths(model$independent)
  unreported <- vapply(model$independent, function(x) nrow(x$unobserved), 0L)
  owners <- model$independent[model$owners]
  constants <- mapply(function(block, x) {
    sum(log(2 * pi * study_ml_sd(x)[block$columns]^2))
  }, model$blocks, owners)
  variances <- if (model$scale == "study") sum(widths) else length(model$variables)
  parameters <- variances + free_entries(fit)
  excess <- fit$misfits - mapply(own_misfit, model$blocks, owners)
  list(
    log_likelihood = -sum(model$weights * (constants + fit$misfits)) / 2, parameters = parameters,
    deviance = max(sum(model$weights * excess), 0),
    residual_df = sum(choose(widths + 1, 2) - unreported) - parameters
  )
}

# A block's misfit to its own study's correlations; NaN if they are singular.
own_misfit <- function(block, x) {
  if (!anyNA(x$data)) {
    return(block$log_det + length(block$columns))
  }
  own <- x$correlation[block$columns, block$columns, drop = FALSE]
  factor <- if (x$rows > length(x$variables)) cpp_lower_factor(own, native_runtime())
  if (is.null(factor)) {
    return(NaN)
  }
  2 * sum(log(diag(factor))) + sum(forwardsolve(factor, t(block$root))^2)
}

#' @export
describe_method.ggm_combination <- function(x) { # nolint: object_name_linter.
  if (x$shrinkage > 0) {
    sprintf("shrunk, as if by %s with no correlations", count_of(x$shrinkage, "more individual"))
  }
}
