# Each pair judged without the selected graph. A selected graph leaves out small true edges, and the
# kept ones absorb them; here every observed pair is free.

# The model of all pairs is fitted where a variable's pairs have, on average, this many individuals
# for each variable that it was seen with. With fewer, its estimates would be mostly noise.
rows_per_free_pair <- 2

# With this many times as many, that fit needs no anchor.
ample_support <- 4

# For observed `pairs`: list(partial, correlation), each from with_variances() with an `estimate`,
# and the `precision` behind the last of them.
judge_pairs <- function(x, pairs, correlations = FALSE) {
  model <- estimate_model(x)
  fit <- all_pairs_fit(model, unshrunk_precision(model, x))
  judged <- judge_free_pairs(model, fit, pairs, correlations && !has_factors(x))
  if (correlations && has_factors(x)) {
    model <- observed_model(x)
    fit <- observed_fit(model, x)
    judged$correlation <- judge_free_pairs(model, fit, pairs, TRUE)$correlation
  }
  c(judged, fit["precision"])
}

# all_pairs_fit() for the ordinary correlations of an estimate's studies, whatever its factors.
observed_fit <- function(model, x) {
  all_pairs_fit(
    model, if (has_factors(x)) searched_precision(model) else unshrunk_precision(model, x)
  )
}

# The fit in which the pairs `free` are estimated, if it is `whole`. Otherwise its `precision` is
# the fit `sparse`, from which one step of Fisher scoring leads there. `sparse` is evaluated only
# where the pairs have few individuals.
all_pairs_fit <- function(model, sparse = searched_precision(model), free = observed_pairs(model)) {
  size <- length(model$variables)
  partners <- size - 1 - tabulate(free$listed, size)
  support <- all_pairs_support(model, partners)
  whole <- if (support >= 1) {
    fit_joint(anchored(model, sparse, support), all_edges_except(free$listed, size))$precision
  }
  list(
    precision = whole %||% sparse, whole = !is.null(whole), free = free,
    held = held_variables(partners, sparse, !is.null(whole))
  )
}

# Each variable's part in how many others a pair's estimate holds fixed.
held_variables <- function(partners, sparse, whole) {
  if (whole) (partners - 1) / 2 else tabulate(sparse$edges, length(partners))
}

# As for Fisher's z of one sample, each variable held fixed costs an individual.
control_inflation <- function(rows, controls) {
  rows / pmax.int(rows - controls - 3, 1)
}

searched_precision <- function(model, forbid = studies_unobserved(model$studies)) {
  fit <- search_joint(model, list(force = no_edges, forbid = forbid), NULL)
  check_joint_fit(model, fit, "Leave out collinear variables.")
  fit$precision
}

# `fit` is from all_pairs_fit().
judge_free_pairs <- function(model, fit, pairs, correlations = FALSE) {
  evidence <- pair_evidence(model, fit$precision, fit$free, pairs, correlations)
  evidence$partial$fitted <- pair_partial_correlations(fit$precision, pairs)
  if (correlations) evidence$correlation <- with_own_tau(evidence$correlation, model)
  rows <- studies_pair_sizes(model$studies, pairs)
  controls <- list(partial = fit$held[pairs[, 1L]] + fit$held[pairs[, 2L]], correlation = 0)
  Map(with_estimates, evidence, controls[names(evidence)], MoreArgs = list(model, fit, rows))
}

with_estimates <- function(evidence, controls, model, fit, rows) {
  evidence <- with_variances(evidence, model)
  step <- if (fit$whole) 0 else evidence$step
  evidence$estimate <- tanh(atanh(evidence$fitted) + step / (1 - evidence$fitted^2))
  evidence$variance <- evidence$variance * control_inflation(rows, controls)
  evidence
}

# Ordinary correlations are expected to scatter by their own tau.
with_own_tau <- function(evidence, model) {
  if (!measures_scatter(model)) {
    return(evidence)
  }
  extra <- max(model$heterogeneity$tau_correlations - model$heterogeneity$tau, 0)
  modelled <- evidence$modelled + extra * (1 - evidence$fitted^2)^2 * evidence$concentration
  evidence[c("ratio", "modelled")] <- list(evidence$ratio * evidence$modelled / modelled, modelled)
  evidence
}

# The least, over the variables, of the individuals that they have over those that they need.
all_pairs_support <- function(model, partners) {
  rows <- numeric(length(partners))
  for (block in model$blocks) {
    width <- length(block$variables)
    seen_with <- width - 1 - tabulate(block$unreported, width)
    rows[block$variables] <- rows[block$variables] + block$n * seen_with
  }
  min(rows / (rows_per_free_pair * partners^2), Inf, na.rm = TRUE)
}

# Correlations from different individuals need not fit together, and then the fit of all pairs runs
# to a singular matrix. A few complete individuals from the fit `precision` hold it back: at the
# least support, as many as the variables that a real one lacks.
anchored <- function(model, precision, support) {
  share <- max(ample_support / support - 1, 0) / (ample_support - 1)
  size <- length(model$variables)
  n <- block_field(model, "n")
  lacking <- size - lengths(lapply(model$blocks, `[[`, "variables"))
  weight <- share * sum(model$weights * lacking) / sum(n)
  if (weight == 0) {
    return(model)
  }
  root <- cpp_correlation_root(inverse_among(precision), native_runtime())
  anchor <- imaginary_block(seq_len(size), root$rows)
  model[c("blocks", "weights")] <- list(c(model$blocks, list(anchor)), c(model$weights, weight))
  model
}

# The same for the edges of `x` in its own graph.
judge_edges <- function(x, model = estimate_model(x), edges = x$graph$edges) {
  precision <- unshrunk_precision(model, x)
  evidence <- pair_evidence(model, precision, graph_pairs(precision$edges), edges)
  estimate <- pair_partial_correlations(precision, edges)
  c(with_variances(evidence$partial, model), list(fitted = estimate, estimate = estimate))
}

# What the intervals of an estimate rest on: its graph only if the user chose that.
edge_inference <- function(x) {
  if (is.null(x$selector) || nrow(x$graph$edges) == 0L) {
    return(judge_edges(x))
  }
  judge_pairs(x, x$graph$edges)$partial
}

# A column of limits for each of the probabilities `tails`, on Fisher's z scale.
evidence_limits <- function(evidence, tails, variance = evidence$variance) {
  spread <- sqrt(variance) / (1 - evidence$fitted^2)
  quantiles <- stats::qt(rep(tails, each = length(spread)), evidence$df)
  matrix(tanh(atanh(evidence$estimate) + spread * quantiles), ncol = length(tails))
}

# For a value of zero, on Fisher's z scale.
evidence_statistic <- function(evidence) {
  atanh(evidence$estimate) * (1 - evidence$fitted^2) / sqrt(evidence$variance)
}

two_sided_p <- function(statistic, df) {
  2 * stats::pt(-abs(statistic), df)
}
