# Tuning by cross-validation and StARS. Both fit the path on subsets of the rows.

# A default path is scored a stretch at a time, to stop before the dense, slow fits.
stretch_length <- 6L

tune_by_resampling <- function(x, method, penalty, lambda, settings, whole) {
  study_data(x, paste("Tuning by", tuning_labels[[settings$tune]]))
  scheme <- if (settings$tune == "cv") cv_scheme(x, settings) else stars_scheme(x, settings)
  stretches <- split(lambda, if (whole) 0L else (seq_along(lambda) - 1L) %/% stretch_length)
  score <- numeric()
  for (stretch in stretches) {
    results <- map_replicates(scheme$subsets, function(rows) {
      part <- with_correlation(study_for_selection(study_rows(x, rows)), "Tuning a path")
      fits <- fit_path(part, method, method$penalty(part), stretch, settings$tol)
      lapply(fits, scheme$measure, part, rows)
    })
    at_step <- function(step) scheme$combine(lapply(results, `[[`, step))
    score <- c(score, vapply(seq_along(stretch), at_step, 0))
    if (scheme$has_turned(score)) break
  }
  list(fits = fit_path(x, method, penalty, lambda[seq_along(score)], settings$tol), score = score)
}

cv_scheme <- function(x, settings) {
  check_number(settings$folds, max = x$rows, arg = "folds")
  fold <- sample(rep_len(seq_len(settings$folds), nrow(x$data)))
  subsets <- lapply(seq_len(settings$folds), function(k) which(fold != k))
  check_subset_size(min(lengths(subsets)), x, "cv")
  list(
    subsets = subsets,
    measure = function(fit, part, rows) {
      precision <- if (fit$exists) fit$precision %||% try_fit_precision(part, fit$edges)
      if (is.null(precision)) Inf else held_out_loss(precision, part, x$data[-rows, , drop = FALSE])
    },
    combine = function(losses) sum(unlist(losses)),
    has_turned = function(score) length(score) - which.min(score) >= 3L && min(score) < score[1L]
  )
}

try_fit_precision <- function(x, edges) {
  fit <- try_fit_study(x, edges)
  if (fit$status == "converged") fit$precision
}

# Minus twice the log-likelihood of `rows`, but for terms that no penalty changes. A product with a
# missing value counts as the mean of those that are known.
held_out_loss <- function(precision, part, rows) {
  scores <- t((t(rows) - part$mean) / part$sd)
  known <- 1 * !is.na(scores)
  scores[known == 0] <- 0
  squares <- colSums(scores^2) / pmax(colSums(known), 1)
  products <- cpp_edge_products(scores, precision$edges) /
    pmax(cpp_edge_products(known, precision$edges), 1)
  log_det <- cpp_sparse_log_det(precision, native_runtime())
  nrow(rows) * (sum(precision$diagonal * squares) + 2 * sum(precision$values * products) - log_det)
}

# The score is the mean over pairs of 2 q (1 - q), for q the share of subsamples with the edge.
stars_scheme <- function(x, settings) {
  size <- length(x$variables)
  rows <- floor(min(10 * sqrt(x$rows), 0.8 * x$rows))
  check_subset_size(rows, x, "stars")
  list(
    subsets = replicate(settings$subsamples, sample.int(nrow(x$data), rows), simplify = FALSE),
    measure = function(fit, part, rows) edge_keys(fit$edges, size),
    combine = function(keys) {
      keys <- unlist(keys)
      share <- tabulate(match(keys, keys)) / settings$subsamples
      sum(2 * share * (1 - share)) / max(choose(size, 2), 1)
    },
    has_turned = function(score) max(score) > settings$instability
  )
}

# The instability at a penalty is the greatest at it or any larger one: a dense graph is stable only
# because it has little left to add.
last_stable_step <- function(path, instability) {
  step <- max(sum(path$score <= instability), 1L)
  if (step < nrow(path) && path$edges[step] == 0L) {
    warn_ggm("unstable", c(
      "StARS found no stable graph but the empty one.",
      i = "It suits a sparse graph on many variables. Use {.code tune = \"refit\"}."
    ))
  }
  step
}

check_subset_size <- function(rows, x, tune) {
  if (rows < fewest_rows) {
    abort_ggm("too_few_rows", c(
      "{x$rows} rows are too few for {tuning_labels[[tune]]}.",
      i = "Use {.code tune = \"refit\"}, or give one {.arg lambda}."
    ))
  }
}
