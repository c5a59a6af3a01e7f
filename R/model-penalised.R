# The joint likelihood with a lasso and a ridge term.

# EM holds a dozen dense matrices, which take 3 GB at this size.
penalised_variable_limit <- 5000L

# The largest violation of the optimality conditions, as a share of lambda, and no less than the
# glasso's own.
penalised_tolerance <- 0.005
least_penalised_tolerance <- 1e-4
most_penalised_steps <- 2000L

# A pair's weight is the root of the share of all individuals who have it, so that every pair must
# stand out by the same number of standard errors.
joint_penalty <- function(model, constraints) {
  size <- length(model$variables)
  shares <- model$weights / sum(model$weights)
  incidence <- matrix(0, size, length(shares))
  variables <- lapply(model$blocks, `[[`, "variables")
  owners <- rep.int(seq_along(shares), lengths(variables))
  incidence[cbind(unlist(variables), owners)] <- sqrt(shares[owners])
  weights <- cpp_tcrossprod(incidence, incidence, native_runtime())
  both_ways <- function(pairs) rbind(pairs, pairs[, 2:1])
  for (k in seq_along(shares)) {
    cells <- both_ways(matrix(variables[[k]][model$blocks[[k]]$unreported], ncol = 2L))
    weights[cells] <- weights[cells] - shares[k]
  }
  weights <- sqrt(abs(weights))
  weights[weights == 0] <- Inf
  weights[both_ways(constraints$forbid)] <- Inf
  new_penalty(list(force = constraints$force, forbid = no_edges), size, matrix = weights)
}

# From `start`, at the `lambda` and `ridge` of `at`. Neither it nor the result has the ridge
# in its variances.
step_penalised <- function(model, penalty, at, start, steps, tolerance) {
  tolerance <- max(tolerance * at$lambda, least_penalised_tolerance)
  options <- c(at[c("lambda", "ridge")], tolerance = tolerance, most_steps = steps)
  whole <- with_factor_nodes(model, ncol(start$loadings))
  sd <- sqrt(1 + at$ridge)
  fit <- cpp_fit_penalised(whole, penalty, rescaled_fit(start, sd), options, native_runtime())
  rescaled_fit(fit, 1 / sd)
}

rescaled_fit <- function(fit, by) {
  fit$precision <- scale_entries(fit$precision, rep(1 / by, nrow(fit$loadings)))
  fit$loadings <- fit$loadings * by
  fit
}

# As from fit_joint(), with the `lambda` and `ridge` used and, if they were chosen, their `tuning`.
fit_penalised <- function(model, constraints, lambda, ridge, start) {
  # A penalty on a variance means nothing while each study may rescale it.
  model$blocks <- lapply(model$blocks, replace, "free_scale", FALSE)
  at <- if (is.null(lambda)) {
    tune_penalties(model, constraints, ridge, start)
  } else {
    list(lambda = lambda, ridge = ridge %||% 0, start = start)
  }
  penalty <- joint_penalty(model, constraints)
  fit <- step_penalised(model, penalty, at, at$start, most_penalised_steps, penalised_tolerance)
  if (fit$status != "converged") {
    return(fit["status"])
  }
  precision <- fit$precision
  kept <- keep_forced(
    list(edges = precision$edges, precision = precision), constraints$force, nrow(fit$loadings)
  )
  fit$precision <- kept$precision
  c(evaluate_factors(model, fit), at[intersect(c("lambda", "ridge", "tuning"), names(at))])
}

#' @export
describe_method.ggm_penalised <- function(x) { # nolint: object_name_linter.
  paste0(
    sprintf("Penalty: lambda %s, ridge %s", signif(x$lambda, 2L), signif(x$ridge, 2L)),
    if (!is.null(x$tuning)) sprintf(", chosen among %d by held-out likelihood", nrow(x$tuning))
  )
}
