# A model with its blocks resampled and its weights held. Each block is drawn at its weight, so the
# draws scatter as the studies do. The moments are not standardised again, which would bias them
# towards zero at such small sizes.

resample_model <- function(model) {
  runtime <- native_runtime()
  # Rows bring their own tails, and a Wishart draw has none.
  weights <- model$weights * model$assumed_ratios[model$owners]
  ratios <- model$heterogeneity$sampling$ratios[model$owners]
  model$blocks <- Map(function(block, x, weight, ratio) {
    root <- if (is.null(block$rows)) {
      degrees <- weight / ratio * (1 - 1 / x$rows)
      profiled_root(draw_scatter(block$root, degrees), block$unreported, runtime)
    } else {
      rows <- standard_rows(x, block$rows, block$columns)
      rows_root(reweight_rows(rows, weight / block$n), runtime)
    }
    block[c("root", "log_det")] <- root[c("rows", "log_det")]
    block
  }, model$blocks, model$independent[model$owners], weights, ratios)
  model
}

# The Bayesian bootstrap of centred rows, as noisy as a sample of `share` times as many. Unlike a
# draw with replacement it loses no row, so a matrix that was regular stays so.
reweight_rows <- function(rows, share = 1) {
  rows * sqrt(stats::rgamma(nrow(rows), share, share))
}

# A Wishart matrix whose mean is crossprod(root), by Bartlett's decomposition. stats::rWishart()
# takes neither a singular mean nor fewer degrees than variables.
draw_scatter <- function(root, degrees) {
  if (ceiling(degrees) < nrow(root)) degrees <- ceiling(degrees)
  crossprod(bartlett_factor(degrees, nrow(root)) %*% root) / degrees
}

# Its cross-product is that of `degrees` rows of `rank` standard normal variables.
bartlett_factor <- function(degrees, rank) {
  height <- min(rank, ceiling(degrees))
  noise <- matrix(stats::rnorm(height * rank), height, rank)
  noise[lower.tri(noise)] <- 0
  diag(noise) <- sqrt(stats::rchisq(height, degrees - seq_len(height) + 1))
  noise
}
