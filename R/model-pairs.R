# Each pair judged without the selected graph. A selected graph leaves out small true edges, and the
# kept ones absorb them; here every observed pair is free.

# The model of all pairs is fitted where a variable's pairs have, on average, this many individuals
# for each variable that it was seen with. With fewer, its estimates would be mostly noise.
rows_per_free_pair <- 2

# With this many times as many, that fit needs no anchor.
ample_support <- 4

# For observed `pairs`: list(partial, correlation), each from with_variances() with an `estimate`.
# Without a fit of all pairs, one step of Fisher scoring leads there from the estimate `x`.
judge_pairs <- function(x, pairs, correlations = FALSE) {
  model <- estimate_model(x)
  free <- observed_pairs(model)
  size <- length(model$variables)
  partners <- size - 1 - tabulate(free$listed, size)
  sparse <- model_precision(model, x, x$unshrunk %||% x$precision)
  support <- all_pairs_support(model, partners)
  whole <- if (support >= 1) {
    fit_joint(anchored(model, sparse, support), all_edges_except(free$listed, size))$precision
  }
  precision <- whole %||% sparse
  evidence <- pair_evidence(model, precision, free, pairs, correlations)
  edge <- match(edge_keys(pairs, size), edge_keys(precision$edges, size))
  evidence$partial$fitted <- replace(edge_partial_correlations(precision)[edge], is.na(edge), 0)
  if (correlations) evidence$correlation <- with_own_tau(evidence$correlation, model)
  rows <- studies_pair_sizes(model$studies, pairs)
  held <- if (is.null(whole)) tabulate(precision$edges, size) else (partners - 1) / 2
  controls <- list(partial = held[pairs[, 1L]] + held[pairs[, 2L]], correlation = 0)
  Map(function(part, controls) {
    part <- with_variances(part, model)
    step <- if (is.null(whole)) part$step else 0
    part$estimate <- tanh(atanh(part$fitted) + step / (1 - part$fitted^2))
    # As for Fisher's z of one sample, each variable held fixed costs an individual.
    part$variance <- part$variance * rows / pmax(rows - controls - 3, 1)
    part
  }, evidence, controls[names(evidence)])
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
  runtime <- native_runtime()
  root <- cpp_correlation_root(inverse_among(precision), runtime)
  anchor <- c(
    model_block(seq_len(size), weight, root),
    list(variables = seq_len(size), sd = rep(1, size), free_scale = FALSE)
  )
  model[c("blocks", "weights")] <- list(c(model$blocks, list(anchor)), c(model$weights, weight))
  model
}

# The same for the edges of `x` in its own graph.
judge_edges <- function(x, model = estimate_model(x)) {
  precision <- x$unshrunk %||% x$precision
  edges <- precision$edges
  evidence <- pair_evidence(model, model_precision(model, x, precision), graph_pairs(edges), edges)
  estimate <- edge_partial_correlations(precision)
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
