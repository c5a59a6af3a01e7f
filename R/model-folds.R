# The joint model split in two, several times over: one part to fit, and one to score the fit.

tuning_folds <- 5L

# Folds are made until they hold this many values, beyond which more would not change a choice.
enough_held_out_values <- 5e5

# With fewer clusters, one alone would have to predict another.
fewest_held_out_clusters <- 3L

# For each fold, the `training` and the `held` model. Under random effects the aim is a new study,
# so whole clusters are held out; otherwise, individuals.
held_out_folds <- function(model) {
  clusters <- model$clusters
  by_cluster <- model$effects == "random" && length(clusters) >= fewest_held_out_clusters
  count <- if (by_cluster) min(length(clusters), tuning_folds) else tuning_folds
  values <- sum(block_field(model, "n") * lengths(lapply(model$blocks, `[[`, "variables")))
  wanted <- seq_len(min(ceiling(count * enough_held_out_values / values), count))
  if (!by_cluster) {
    return(individual_folds(model, wanted))
  }
  # Dealt out by size, so that the folds are alike and don't depend on the order of the studies.
  cluster <- rep(seq_along(clusters), lengths(clusters))[order(unlist(clusters))][model$owners]
  fold <- (rank(rowsum(model$weights, cluster), ties.method = "first") - 1L) %% count + 1L
  lapply(wanted, function(k) {
    held <- fold[cluster] == k
    list(
      training = with_blocks(model, model$blocks, model$weights * !held),
      held = with_blocks(model, model$blocks, model$weights * held)
    )
  })
}

with_blocks <- function(model, blocks, weights) {
  list(variables = model$variables, blocks = blocks[weights > 0], weights = weights[weights > 0])
}

individual_folds <- function(model, wanted) {
  row_folds <- lapply(model$independent, function(x) {
    sample(rep_len(sample.int(tuning_folds), NROW(x$data)))
  })
  owners <- model$owners
  parts <- Map(
    split_block, model$blocks, model$independent[owners], row_folds[owners], list(wanted)
  )
  lapply(wanted, function(fold) {
    side <- function(name) lapply(parts, function(part) part[[fold]][[name]])
    held <- unlist(side("held_share"))
    list(
      training = with_blocks(model, side("training"), model$weights * (1 - held)),
      held = with_blocks(model, side("held"), model$weights * held)
    )
  })
}

# For each of the `wanted` folds: the block's `training` and `held` parts, and the `held_share`.
split_block <- function(block, x, row_folds, wanted) {
  runtime <- native_runtime()
  whole <- if (is.null(block$rows)) {
    rotated_rows(block$root, x$rows - 1, runtime)
  } else {
    folds <- row_folds[block$rows]
    list(
      rows = standard_rows(x, block$rows, block$columns), folds = folds,
      counts = tabulate(folds, tuning_folds)
    )
  }
  part <- function(folds) {
    count <- sum(whole$counts[folds])
    if (count == 0) {
      return(NULL)
    }
    rows <- whole$rows[whole$folds %in% seq_len(tuning_folds)[folds], , drop = FALSE]
    root <- if (nrow(block$unreported) == 0L) {
      rows_root(rows * sqrt(nrow(rows) / count), runtime)
    } else {
      profiled_root(crossprod(rows) / count, block$unreported, runtime)
    }
    replace(block, c("root", "log_det"), root[c("rows", "log_det")])
  }
  lapply(wanted, function(fold) {
    list(
      training = part(-fold), held = part(fold),
      held_share = whole$counts[fold] / sum(whole$counts)
    )
  })
}

# Normal rows are a random rotation of any root of their cross-product. So a matrix on `degrees` of
# freedom splits into folds as its rows would have, and each fold needs only the root of its own.
rotated_rows <- function(root, degrees, runtime) {
  degrees <- max(round(degrees), nrow(root))
  counts <- (degrees + sample.int(tuning_folds) - 1) %/% tuning_folds
  noise <- lapply(counts, bartlett_factor, rank = nrow(root))
  stacked <- do.call(rbind, noise)
  total <- cpp_tcrossprod(t(stacked), t(stacked), runtime)
  whitener <- cpp_tcrossprod(
    cpp_inverse(total, runtime), t(cpp_lower_factor(total, runtime)), runtime
  )
  rows <- cpp_tcrossprod(stacked, cpp_tcrossprod(t(root), whitener, runtime), runtime)
  list(
    rows = rows * sqrt(sum(counts)), counts = counts,
    folds = rep(seq_len(tuning_folds), vapply(noise, nrow, 0L))
  )
}
