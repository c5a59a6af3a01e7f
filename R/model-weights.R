# The weight of each study, from how far the studies scatter.

# A study is called outlying when its misfit costs it at least half of its weight.
outlying_inflation <- 2

assess_heterogeneity <- function(model) {
  sampling <- assess_sampling(model$independent)
  if (length(model$independent) == 1L) {
    return(untestable_heterogeneity(model$studies, sampling))
  }
  cells <- Map(reported_cells, seq_along(sampling$tails), sampling$tails, MoreArgs = list(model))
  scatter <- cpp_assess_scatter(cells, model$clusters, native_runtime())
  df <- round(sum(scatter$expected))
  if (df == 0) {
    return(untestable_heterogeneity(model$studies, sampling))
  }
  variance <- 2 * sum(scatter$expected * statistic_dependence(model, scatter, sampling))
  statistic <- sum(scatter$statistic)
  p_value <- stats::pgamma(statistic, df^2 / variance, df / variance, lower.tail = FALSE)
  result <- new_heterogeneity(model$studies, scatter, df, p_value, "Cochran's Q", sampling)
  if (result$tau > 0) {
    model[c("effects", "heterogeneity")] <- list("random", result)
    result$tau <- calibrated_tau(weigh_model(model))
  }
  result
}

# The correlations of the model's study `k`, as a matrix or its root, with the size of each in
# normal rows.
reported_cells <- function(k, tails, model) {
  x <- model$independent[[k]]
  place <- model$places[[k]]
  order <- if (is.unsorted(place)) order(place) else seq_along(place)
  first <- model$blocks[[match(k, model$owners)]]
  whole <- has_one_size(x) && nrow(x$unobserved) == 0L && !is_indirect(x)
  sizes <- if (whole) x$n else study_size_matrix(x) / indirect_correlation_ratios(x)
  list(
    variables = place[order], is_root = whole,
    moments = if (whole) first$root else x$correlation[order, order, drop = FALSE],
    sizes = (if (whole) matrix(sizes) else sizes[order, order, drop = FALSE]) / tails,
    sd = if (model$standardised) numeric() else (x$sd / model$units[place])[order]
  )
}

# weights:        of each block, in individuals.
# shares:         of each study: its weight for each individual.
# inflation:      of each study's variance, because of its misfit.
# assumed_ratios: of each study's sampling variance to that of normal rows, as its weight has it.
weigh_model <- function(model) {
  model$inflation <- model$assumed_ratios <- rep(1, length(model$independent))
  weighted <- model$effects == "random" && length(model$independent) > 1L
  if (weighted) {
    model$inflation <- model$heterogeneity$inflation
    model$assumed_ratios <- model$heterogeneity$sampling$ratios
  }
  n <- block_field(model, "n")
  ratios <- model$assumed_ratios[model$owners]
  shares <- scatter_shares(model, n / ratios, if (weighted) model$heterogeneity$tau else 0) / ratios
  model$weights <- n * shares / model$inflation[model$owners]
  model$shares <- as.vector(rowsum(model$weights, model$owners) / rowsum(n, model$owners))
  model
}

# The samples of a cluster share its departure from the mean. So a cell that N of its individuals
# measured counts as N / (1 + tau N), and each block gets the mean share of its cells. `n` is each
# block's size in normal rows.
scatter_shares <- function(model, n, tau) {
  shares <- 1 / (1 + tau * n)
  if (tau == 0) {
    return(shares)
  }
  for (members in model$clusters) {
    own <- which(model$owners %in% members)
    if (length(own) > 1L) shares[own] <- cluster_shares(model$blocks[own], n[own], tau)
  }
  shares
}

cluster_shares <- function(blocks, n, tau) {
  variables <- sort(unique(unlist(lapply(blocks, `[[`, "variables"))))
  places <- match_each(lapply(blocks, `[[`, "variables"), variables)
  reported <- function(block) {
    cells <- 1 - diag(length(block$variables))
    cells[rbind(block$unreported, block$unreported[, 2:1])] <- 0
    if (length(cells) == 1L) cells + 1 else cells
  }
  sizes <- matrix(0, length(variables), length(variables))
  for (k in seq_along(blocks)) {
    place <- places[[k]]
    sizes[place, place] <- sizes[place, place] + n[k] * reported(blocks[[k]])
  }
  shares <- 1 / (1 + tau * sizes)
  mapply(function(block, place) {
    stats::weighted.mean(shares[place, place], reported(block))
  }, blocks, places)
}

# The individuals that each of the user's studies counts as.
study_weights <- function(model) {
  study_field(model$studies, "rows") * model$shares
}
