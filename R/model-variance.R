# The variance of each estimate: the model's, corrected by how far the studies' influences scatter.
#
# A pair scatters either as tau says or in a way of its own, by a ratio whose prior has
# `own_scatter_degrees`. The search estimates the probability of the second from its pairs. An
# interval must hold even for the one pair that differs from all the rest, so it takes the
# probability that any does, from these odds and the test of homogeneity.
own_scatter_degrees <- 2
own_scatter_odds <- 0.5

# The most terms held at once, each being a pair in a study.
held_term_limit <- 5e6

graph_pairs <- function(edges) {
  list(listed = edges, all_but_listed = FALSE)
}

observed_pairs <- function(model) {
  list(listed = studies_unobserved(model$studies), all_but_listed = TRUE)
}

# What each study adds to `pairs`, in a model whose `free` pairs are estimated.
pair_terms <- function(model, precision, free, pairs, correlations = FALSE) {
  terms <- cpp_pair_evidence(model, precision, free, pairs, correlations, native_runtime())
  with_sampling(terms, model, pair_sampling_ratios(model, precision, pairs, correlations))
}

# list(partial, correlation): sum_terms() of the partial correlations and, if asked, the
# correlations.
pair_evidence <- function(model, precision, free, pairs, correlations = FALSE) {
  run <- ceiling(held_term_limit / length(model$independent))
  parts <- lapply(seq.int(0, max(nrow(pairs) - 1, 0), run), function(skipped) {
    rows <- seq_len(min(run, nrow(pairs) - skipped))
    terms <- pair_terms(model, precision, free, pairs[skipped + rows, , drop = FALSE], correlations)
    measure_evidence(model, terms, correlations)
  })
  Reduce(function(first, second) Map(function(a, b) Map(c, a, b), first, second), parts)
}

measure_evidence <- function(model, terms, correlations = TRUE) {
  sums <- sum_terms(model, terms)
  rows <- seq_along(terms$correlation)
  evidence <- list(partial = lapply(sums, `[`, rows))
  if (correlations) {
    evidence$correlation <- c(lapply(sums, `[`, -rows), list(fitted = terms$correlation))
  }
  evidence
}

# For each row of `terms`:
# step:          the change from one step of Fisher scoring.
# assumed:       the variance that the weights imply.
# modelled:      the same with each study's own sampling variance, and `sampling` that alone.
# ratio:         the clusters' squared influences over their expected value, on `degrees` of
#                freedom.
# concentration: the sum of the clusters' squared shares.
sum_terms <- function(model, terms) {
  modelled <- rowSums(terms$variance)
  expected <- rowSums(terms$expected)
  checked <- which(expected > sqrt(.Machine$double.eps) * modelled)
  ratio <- degrees <- numeric(length(modelled))
  ratio[checked] <- (rowSums(cluster_sums(terms$influence, model$clusters)^2) / expected)[checked]
  degrees[checked] <- residual_degrees(terms$expected[checked, , drop = FALSE])
  list(
    step = terms$step, modelled = modelled, ratio = ratio, degrees = degrees,
    assumed = terms$assumed, sampling = rowSums(terms$sampling),
    concentration = rowSums(cluster_sums(terms$information, model$clusters)^2)
  )
}

cluster_sums <- function(values, clusters) {
  if (length(clusters) == ncol(values)) {
    return(values)
  }
  owners <- rep(seq_along(clusters), lengths(clusters))
  t(rowsum(t(values)[unlist(clusters), , drop = FALSE], owners))
}

# Satterthwaite's degrees of freedom for the summed squares of residuals that have these variances
# and add to zero.
residual_degrees <- function(expected) {
  shares <- expected / rowSums(expected)
  others <- pmax.int(rowSums(shares^2) - shares^2, 0) / pmax.int(1 - shares, 1e-8)^2
  pmax.int(1 / rowSums(shares^2 * (1 + pmin.int(others, 1))), 1)
}

measures_scatter <- function(model) {
  model$effects == "random" && model$heterogeneity$tau_degrees > 0
}

# `evidence` with each estimate's `variance`, on `df` degrees of freedom.
with_variances <- function(evidence, model, probability = any_scatter_probability(model)) {
  evidence$variance <- evidence$modelled
  evidence$df <- rep(Inf, length(evidence$modelled))
  if (!measures_scatter(model)) {
    return(evidence)
  }
  degrees <- evidence$degrees
  kinds <- scatter_kinds(evidence, model)
  own <- stats::plogis(stats::qlogis(probability) + kinds$log_odds) * (degrees > 0)
  evidence$df <- 1 / (own / (degrees + own_scatter_degrees) + (1 - own) / (degrees + kinds$common))
  moderated <- 1 + (evidence$ratio - 1) * degrees / evidence$df
  evidence$variance <- pmax.int(evidence$modelled * moderated, evidence$sampling)
  evidence
}

# common:   the degrees of freedom that the other pairs lend through tau.
# log_odds: the log likelihood ratio that a pair scatters in a way of its own.
scatter_kinds <- function(evidence, model) {
  common <- own_scatter_degrees + pmax.int(model$heterogeneity$tau_degrees - evidence$degrees, 0)
  density <- function(prior) {
    stats::df(pmax.int(evidence$ratio, 1e-8), pmax.int(evidence$degrees, 1), prior, log = TRUE)
  }
  list(common = common, log_odds = density(own_scatter_degrees) - density(common))
}

# The Bayes factor is Sellke, Bayarri and Berger's bound, -1 / (e p log p).
any_scatter_probability <- function(model) {
  p_value <- min(max(model$heterogeneity$p_value, 1e-10), exp(-1))
  own_scatter_odds / (own_scatter_odds - exp(1) * p_value * log(p_value))
}

# The share of pairs that scatter in a way of their own, with one more of each kind as a prior.
own_scatter_share <- function(evidence, model) {
  log_odds <- pmin.int(scatter_kinds(evidence, model)$log_odds[evidence$degrees > 0], 100)
  posterior <- function(share) log(share * (1 - share)) + sum(log1p(share * expm1(log_odds)))
  stats::optimize(posterior, 0:1, maximum = TRUE)$maximum
}
