# The choice of the joint fit's penalties, by the likelihood of data that it did not see.

lambda_step <- 0.65
# A penalty of under this many standard errors changes nothing that matters.
least_lambda_errors <- 0.1
tried_ridges <- c(0, 0.1, 0.25, 0.5, 1, 2, 4)

# Each fit starts from its neighbour's, so a few steps of EM settle its score.
tuning_steps <- 3L
tuning_tolerance <- 0.1

# A move must gain this much log-likelihood, over all that is held out.
least_tuning_gain <- 0.25

# The changes in lambda's step and the ridge's place. More of one penalty makes up for less of the
# other.
tuning_moves <- list(c(1L, 0L), c(-1L, 0L), c(0L, 1L), c(0L, -1L), c(1L, 1L))

# list(lambda, ridge, start, tuning). It walks along each move in turn while the score improves.
tune_penalties <- function(model, constraints, ridge, start) {
  folds <- withr::with_seed(1L, held_out_folds(model))
  folds <- Filter(function(fold) length(fold$held$blocks) > 0L, folds)
  penalties <- lapply(folds, function(fold) joint_penalty(fold$training, constraints))
  first <- min(sqrt(2 * log(length(model$variables) + 1) / sum(model$weights)), 0.3)
  least <- least_lambda_errors / sqrt(sum(model$weights))
  ridges <- ridge %||% tried_ridges
  tried <- list()
  visit <- function(place, from) {
    at <- list(lambda = first * lambda_step^place[1L], ridge = ridges[place[2L]])
    fits <- Map(function(fold, penalty, start) {
      step_penalised(fold$training, penalty, at, start, tuning_steps, tuning_tolerance)
    }, folds, penalties, from)
    at$log_likelihood <- sum(mapply(held_out_gain, folds, fits))
    tried[[toString(place)]] <<- list2DF(at)
    c(at, list(place = place, fits = fits))
  }
  best <- visit(c(0L, min(2L, length(ridges))), rep(list(start), length(folds)))
  best <- walk_uphill(best, visit, function(place) {
    lambda <- first * lambda_step^place[1L]
    place[2L] %in% seq_along(ridges) && lambda < 1 / lambda_step && lambda > least &&
      is.null(tried[[toString(place)]])
  })
  held <- sum(unlist(lapply(folds, `[[`, c("held", "weights"))))
  tuning <- do.call(rbind, unname(tried))
  tuning$log_likelihood <- tuning$log_likelihood / held
  # All the data have less noise than those that each fold was trained on.
  kept <- 1 - held / length(folds) / sum(model$weights)
  list(
    lambda = best$lambda * sqrt(kept), ridge = ridge %||% (best$ridge * kept),
    start = if (is.finite(best$log_likelihood)) best$fits[[1L]] else start, tuning = tuning
  )
}

walk_uphill <- function(best, visit, is_open) {
  before <- NULL
  while (is.finite(best$log_likelihood) && !identical(best$place, before)) {
    before <- best$place
    for (move in tuning_moves) best <- walk_along(move, best, visit, is_open)
  }
  best
}

walk_along <- function(move, best, visit, is_open) {
  while (is_open(best$place + move)) {
    near <- visit(best$place + move, best$fits)
    if (near$log_likelihood <= best$log_likelihood + least_tuning_gain) break
    best <- near
  }
  best
}

# The log-likelihood of the fold's held part, above that of independence.
held_out_gain <- function(fold, fit) {
  if (fit$status == "no_fit") {
    return(-Inf)
  }
  held <- fold$held
  independent <- vapply(held$blocks, function(block) {
    sum(colSums(block$root^2) * block$sd^2 - 2 * log(block$sd))
  }, 0)
  sum(held$weights * (independent - evaluate_factors(held, fit)$misfits)) / 2
}
