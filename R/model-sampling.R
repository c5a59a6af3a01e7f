# The sampling variance of each study in the joint model, as a ratio to that of normal rows.

# Variances come from the rows once these are this many standard errors from normal, and wholly so
# at twice as many. Normal rows then give what their matrix gives, without the noise of fourth
# moments.
nonnormal_threshold <- 3

# A ratio is at most this many times the median study's, so that a wild row still shows as misfit.
largest_relative_ratio <- 3

# nonnormal: from 0 to 1, how far variances come from the rows.
# tails:     for each study, the mean ratio that its rows give its correlations.
# ratios:    the same, times that of latent or corrected correlations.
assess_sampling <- function(studies) {
  sampling <- normal_sampling(length(studies))
  surveyed <- which(vapply(studies, has_pearson_rows, NA))
  if (length(surveyed) > 0L) {
    found <- vapply(studies[surveyed], survey_tails, numeric(5L))
    sampling$nonnormal <- min(max(distance_from_normal(found) / nonnormal_threshold - 1, 0), 1)
    tails <- replace(sampling$tails, surveyed, pmax(found["ratio", ], 1))
    tails <- pmin(tails, largest_relative_ratio * stats::median(tails))
    sampling$tails <- 1 + sampling$nonnormal * (tails - 1)
  }
  sampling$ratios <- sampling$tails * vapply(unname(studies), function(x) {
    if (!is_indirect(x) || length(x$variables) < 2L) {
      return(1)
    }
    harmonic_mean(indirect_correlation_ratios(x)[all_edges(length(x$variables))])
  }, 0)
  sampling
}

normal_sampling <- function(count) {
  list(nonnormal = 0, tails = rep(1, count), ratios = rep(1, count))
}

# In standard errors, over all studies: by the products of the variables, or by their margins. The
# ratio has a bias of order 1 / n, and Jarque and Bera's statistic a variance of up to 10.
distance_from_normal <- function(found) {
  products <- (found["ratio", ] - 1 - 1 / found["n", ]) / found["error", ]
  margins <- sum(found["variables", ] * (found["departure", ] - 2))
  max(sum(products) / sqrt(ncol(found)), margins / sqrt(10 * sum(found["variables", ])))
}

has_normal_sampling <- function(model) {
  sampling <- model$heterogeneity$sampling
  sampling$nonnormal == 0 && all(sampling$ratios == 1)
}

# The ratio of each of `pairs` in each study, as a column for each: for their partial correlations
# and then, if asked, their correlations. A study that lacks a pair has its mean ratio.
pair_sampling_ratios <- function(model, precision, pairs, correlations) {
  sampling <- model$heterogeneity$sampling
  ratios <- outer(rep(1, nrow(pairs) * (1 + correlations)), sampling$ratios)
  indirect <- vapply(model$independent, is_indirect, NA)
  by_rows <- sampling$nonnormal > 0 & vapply(model$independent, has_pearson_rows, NA)
  correlation <- if (any(indirect)) stats::cov2cor(inverse_among(precision))
  density <- (1 + 2 * nrow(precision$edges) / length(model$variables)) / length(model$variables)
  for (k in which(indirect | by_rows)) {
    x <- model$independent[[k]]
    places <- which(model$variables %in% x$variables)
    columns <- match(model$variables[places], x$variables)
    own <- matrix(match(pairs, places), ncol = 2L)
    seen <- which(!is.na(own[, 1L] + own[, 2L]))
    if (length(seen) == 0L) next
    own <- own[seen, , drop = FALSE]
    found <- sampling$tails[k]
    if (by_rows[k]) {
      leverage <- density * model$shares[k] / sum(model$weights)
      raw <- row_ratios(x, columns, sparse_block(precision, places), leverage, own, correlations)
      found <- found + sampling$nonnormal * pmax.int(raw - found, 0)
    }
    if (indirect[k]) {
      found <- found * c(
        indirect_partial_ratios(x, columns, correlation[places, places], own),
        if (correlations) indirect_correlation_ratios(x)[columns, columns][own]
      )
    }
    ratios[c(seen, if (correlations) nrow(pairs) + seen), k] <- found
  }
  ratios
}

row_ratios <- function(x, columns, precision, leverage, pairs, correlations) {
  rows <- variance_rows(x, columns)
  c(
    cpp_partial_ratios(rows, precision, leverage, pairs, native_runtime()),
    if (correlations) cpp_correlation_ratios(rows, pairs, native_runtime())$ratios
  )
}

# `terms` with each study's own sampling variance in place of what its weight assumes. It gains:
# assumed:  the variance that the weights imply, summed over the studies.
# sampling: the part of `variance` that is due to sampling.
with_sampling <- function(terms, model, ratios) {
  by_study <- function(values) rep(values, each = nrow(ratios))
  unit <- terms$variance * by_study(model$shares * model$inflation)
  terms$assumed <- rowSums(terms$variance)
  terms$sampling <- unit * ratios
  if (has_normal_sampling(model)) {
    return(terms)
  }
  before <- cluster_sums(terms$variance, model$clusters)
  terms$variance <- terms$variance + terms$sampling - unit * by_study(model$assumed_ratios)
  change <- cluster_sums(terms$variance, model$clusters) / before
  terms$expected <- terms$expected * ifelse(before > 0, change, 1)
  terms
}

# The mean variance of an estimate over that which the weights imply.
unweighted_ratio <- function(model) {
  ratios <- model$heterogeneity$sampling$ratios / model$assumed_ratios
  if (all(ratios == 1)) 1 else stats::weighted.mean(ratios[model$owners], model$weights)
}

# For each study, that of normal theory or, where it is greater, that which its rows show. A cell
# that two studies share is half a degree of freedom for each.
statistic_dependence <- function(model, scatter, sampling) {
  dependence <- scatter$dependence
  trust <- vapply(model$independent, function(x) {
    if (has_pearson_rows(x)) sampling$nonnormal else 1 * (length(x$ordinal) > 1L)
  }, 0)
  for (k in which(trust > 0)) {
    excess <- rows_dependence(model$independent[[k]], 2 * scatter$expected[k]) - dependence[k]
    dependence[k] <- dependence[k] + trust[[k]] * max(excess, 0)
  }
  dependence
}
