# Tau on the scale of partial correlations.
#
# The cells give the scatter of ordinary correlations. In real studies much of that is their overall
# level, which barely moves a partial correlation: for symptoms of PTSD it is four times too large.
#                                                  So
# tau is rescaled by how far the partial correlations among a sample of the variables do scatter.

calibration_variables <- 16L

# The rescaling starts at this many standard errors, and is whole far beyond them.
calibration_threshold <- 3

# `model` is weighted by the tau of the cells.
calibrated_tau <- function(model) {
  tau <- model$heterogeneity$tau
  part <- model_among(model, calibration_sample(model))
  size <- length(part$variables)
  unobserved <- cpp_unobserved_pairs(
    size, lapply(part$blocks, `[[`, "variables"), lapply(part$blocks, `[[`, "unreported"),
    native_runtime()
  )
  pairs <- all_edges_except(unobserved, size)
  fit <- fit_joint(part, pairs)
  if (fit$status != "converged") {
    return(tau)
  }
  evidence <- pair_evidence(part, fit$precision, graph_pairs(pairs), pairs)$partial
  degrees <- sum(evidence$degrees)
  if (degrees == 0) {
    return(tau)
  }
  typical <- function(values) stats::weighted.mean(values, evidence$degrees)
  excess <- log(typical(evidence$ratio))
  excess <- excess * max(1 - calibration_threshold^2 * 2 / degrees / excess^2, 0)
  sampling <- typical(evidence$sampling / evidence$modelled)
  tau * max(exp(excess) - sampling, 0) / (1 - sampling)
}

# Those that most studies measured, evenly spread from the least to the most strongly correlated.
calibration_sample <- function(model) {
  size <- length(model$variables)
  if (size <= calibration_variables) {
    return(seq_len(size))
  }
  strength <- numeric(size)
  for (k in seq_along(model$places)) {
    own <- model$places[[k]]
    strength[own] <- strength[own] + colSums(study_correlation(model$independent[[k]])^2)
  }
  studies <- tabulate(unlist(model$places), size)
  common <- which(studies >= sort(studies, decreasing = TRUE)[calibration_variables])
  ranks <- round(seq(1, length(common), length.out = calibration_variables))
  sort(common[order(strength[common])][ranks])
}

# The model of the increasing positions `kept`, with held scales.
model_among <- function(model, kept) {
  blocks <- lapply(model$blocks, function(block) {
    columns <- which(block$variables %in% kept)
    unreported <- matrix(match(block$unreported, columns), ncol = 2L)
    list(
      variables = match(block$variables[columns], kept), root = block$root[, columns, drop = FALSE],
      unreported = unreported[!is.na(unreported[, 1L] + unreported[, 2L]), , drop = FALSE],
      log_det = 0, sd = block$sd[columns], free_scale = FALSE
    )
  })
  used <- lengths(lapply(blocks, `[[`, "variables")) > 0L
  model[c("variables", "blocks", "weights", "owners")] <-
    list(model$variables[kept], blocks[used], model$weights[used], model$owners[used])
  model
}
