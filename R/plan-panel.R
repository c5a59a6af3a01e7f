# The variables that one more study should measure.

# The worth of a pair's variance, against an edge's.
absent_pair_worth <- 0.25
panel_starts <- 10L

# For each pair, the gain from `weight` more individuals: the fall in its variance, or for an
# unobserved pair more than all of those together.
pair_gains <- function(model, edges, weight, size) {
  count <- length(model$variables)
  pairs <- all_edges(count)
  held <- pair_support(model, pairs)$size
  worth <- ifelse(edges_in(pairs, edges, count), 1, absent_pair_worth)
  gains <- ifelse(held > 0, worth * (1 / held - 1 / (held + weight)), 0)
  gains[held == 0] <- size^2 * max(gains, 1 / weight)
  symmetric_matrix(pairs, gains, count)
}

# The `size` variables with most gain among them, by greedy exchange from several starts.
best_panel <- function(gains, size, forced) {
  if (length(forced) == size) {
    return(sort(forced))
  }
  promise <- replace(rowSums(gains), forced, -Inf)
  seeds <- utils::head(order(-promise), min(panel_starts, nrow(gains) - length(forced)))
  panels <- lapply(seeds, function(seed) improved_panel(gains, c(forced, seed), size, forced))
  sort(panels[[which.max(vapply(panels, function(panel) sum(gains[panel, panel]), 0))]])
}

improved_panel <- function(gains, panel, size, forced) {
  pulls <- function() rowSums(gains[, panel, drop = FALSE])
  while (length(panel) < size) panel <- c(panel, which.max(replace(pulls(), panel, -Inf)))
  free <- which(!panel %in% forced)
  repeat {
    pull <- pulls()
    changes <- outer(pull, pull[panel[free]], "-") - gains[, panel[free], drop = FALSE]
    changes[panel, ] <- 0
    best <- arrayInd(which.max(changes), dim(changes))
    if (changes[best] <= 1e-9 * max(pull)) break
    panel[free[best[2L]]] <- best[1L]
  }
  panel
}

# The model with one more study of `n` individuals on `panel`, which finds just what was fitted.
with_planned_study <- function(model, precision, panel, n) {
  covariance <- inverse_among(precision, panel)
  planned <- new_study(
    model$variables[panel], n, stats::cov2cor(covariance), sqrt(diag(covariance))
  )
  root <- cpp_correlation_root(planned$correlation, native_runtime())$rows
  block <- replace(imaginary_block(panel, root), c("n", "sd"), list(n, planned$sd))
  owner <- length(model$independent) + 1L
  sampling <- model$heterogeneity$sampling
  model$heterogeneity$inflation <- c(model$inflation, 1)
  model$heterogeneity$sampling[c("tails", "ratios")] <- lapply(
    sampling[c("tails", "ratios")], function(values) c(values, stats::median(values))
  )
  model$independent <- c(model$independent, list(planned))
  model$studies <- structure(model$independent, variables = model$variables)
  model[c("blocks", "owners", "clusters")] <- list(
    c(model$blocks, list(block)), c(model$owners, owner), c(model$clusters, owner)
  )
  weigh_model(model)
}

# The variances of `pairs` on Fisher's z that the model expects, with all observed pairs free.
expected_variances <- function(model, precision, pairs) {
  free <- observed_pairs(model)
  size <- length(model$variables)
  partners <- size - 1 - tabulate(free$listed, size)
  held <- held_variables(partners, precision, all_pairs_support(model, partners) >= 1)
  modelled <- pair_evidence(model, precision, free, pairs)$partial$modelled
  rows <- studies_pair_sizes(model$studies, pairs)
  modelled * control_inflation(rows, held[pairs[, 1L]] + held[pairs[, 2L]]) /
    (1 - pair_partial_correlations(precision, pairs)^2)^2
}
