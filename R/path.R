# What the glasso, the adaptive glasso and neighbourhood selection share.
#
# A method is a list of its `name`, its `class`, `penalty(x)`, which gives a study's weights, and
# `follow(x, penalty, lambda, tol, is_last)`, which gives the fits at falling penalties until
# `is_last(fit)`. A fit has `edges`, `loss`, `parameters`, `residual` and `exists`, and has
# `precision` where the method estimates one.

# The correlations and the solver's covariance take 2.3 GB at this size.
path_size_limit <- 12000L

# Checking these each time would take as long as a small fit does.
usual_path_options <- list(
  ebic_gamma = NULL, n_lambda = 60, lambda_min_ratio = 0.01, folds = 5, subsamples = 20,
  instability = 0.05, tol = 1e-4
)

path_settings <- function(lambda, tune, ebic_gamma, n_lambda, lambda_min_ratio, folds, subsamples,
                          instability, tol) {
  if (!is.null(lambda)) check_lambda(lambda)
  options <- list(
    ebic_gamma = ebic_gamma, n_lambda = n_lambda, lambda_min_ratio = lambda_min_ratio,
    folds = folds, subsamples = subsamples, instability = instability, tol = tol
  )
  if (!identical(options, usual_path_options)) {
    check_number(tol, 0, 1, open = TRUE)
    if (!is.null(ebic_gamma)) check_number(ebic_gamma, min = 0)
    check_count(n_lambda, min = 2)
    check_number(lambda_min_ratio, 0, 1, open = TRUE)
    check_count(folds, min = 2)
    check_count(subsamples, min = 2)
    check_number(instability, 0, 0.5, open = TRUE)
  }
  c(list(lambda = lambda, tune = match_choice(tune, c("refit", "ebic", "cv", "stars"))), options)
}

select_on_path <- function(x, method, settings, selector) {
  if (length(settings$lambda) == 1L) {
    lambda <- as.double(settings$lambda)
    penalty <- method$penalty(x)
    fit <- fit_path(x, method, penalty, lambda, settings$tol)[[1L]]
    if (!fit$exists) abort_no_solution(lambda, penalty$force)
    warn_collinear(x)
    if (fit$residual > settings$tol) warn_not_converged(lambda, fit$residual, settings$tol)
    return(new_path_estimate(x, fit, lambda, method, settings$tol, selector))
  }
  tuned <- tune_path(with_correlation(x, "Tuning a path"), method, settings)
  warn_collinear(x)
  path <- tuned$path
  late <- path$residual > settings$tol
  if (any(late)) warn_not_converged(path$lambda[late], path$residual[late], settings$tol)
  new_path_estimate(
    x, tuned$fits[[tuned$chosen]], path$lambda[tuned$chosen], method, settings$tol, selector,
    settings$tune, path, tuned$fits
  )
}

new_path_estimate <- function(x, fit, lambda, method, tol, selector, tune = NULL, path = NULL,
                              fits = NULL) {
  x <- study_as_given(x)
  # The fit that was scored is the one returned.
  refit <- if (is.null(fit$precision)) {
    fit_study(x, fit$edges)
  } else if (identical(tune, "refit")) {
    try_fit_precision(x, fit$edges)
  }
  penalised <- is.null(refit)
  new_estimate(
    refit %||% fit$precision, x$variables,
    if (penalised) x$sd else study_ml_sd(x), list(x), method$name, c(method$class, "ggm_path"),
    selector, penalised,
    lambda = lambda, residual = fit$residual, converged = fit$residual <= tol, tol = tol,
    tune = tune, path = path, path_fits = fits
  )
}

# The study with its correlation matrix held whole, as `what` needs.
with_correlation <- function(x, what) {
  check_size(
    length(x$variables), path_size_limit, what,
    "Give select_glasso() one lambda, large enough to split the graph into components."
  )
  x$correlation <- study_correlation(x)
  x
}

fit_path <- function(x, method, penalty, lambda, tol, is_last = NULL) {
  fits <- method$follow(x, penalty, lambda, tol, is_last)
  force <- penalty$force
  if (length(force) == 0L) fits else lapply(fits, keep_forced, force, length(x$variables))
}

# A forced edge stays in the graph even where its estimate is exactly zero.
keep_forced <- function(fit, force, size) {
  edges <- union_edges(fit$edges, force, size)
  if (!is.null(fit$precision)) {
    values <- numeric(nrow(edges))
    values[edges_in(edges, fit$edges, size)] <- fit$precision$values
    fit$precision[c("edges", "values")] <- list(edges, values)
  }
  fit$edges <- edges
  fit
}

abort_no_solution <- function(lambda, force) {
  abort_ggm("no_fit", c(
    "The penalised likelihood has no maximum at lambda = {signif(lambda, 3)}.",
    x = "The covariance is singular on variables whose edges are unpenalised, or nearly so.",
    i = if (length(force) > 0L) {
      "Force fewer edges, or leave out collinear variables."
    } else {
      "Give every pair a larger penalty, or leave out collinear variables."
    }
  ))
}

warn_not_converged <- function(lambda, residual, tol) {
  warn_ggm("not_converged", c(
    "The fit did not converge at lambda = {few(signif(lambda, 3))}.",
    x = "The optimality residual is {signif(max(residual), 2)}, and {.arg tol} is {tol}.",
    i = "Use a larger penalty or a larger {.arg tol}."
  ), lambda = lambda)
}
