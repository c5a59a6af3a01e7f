# The mean and unit of every variable of an estimate, as one study or none would record it.
# `standardised` marks variables with no unit, and `centred` those with no known mean.
variable_units <- function(x, study = NULL) {
  check_estimate(x, "object")
  variables <- x$graph$nodes
  shared <- !is_combination(x) || x$scale == "common"
  mean <- if (shared) pooled_means(x) else rep(NA_real_, length(variables))
  scores <- !shared || is_normal_scores(x$studies[[1L]])
  units <- list(sd = unname(x$sd), standardised = rep(scores, length(variables)))
  if (!is.null(study)) {
    position <- study_position(x, study)
    measured <- match(x$studies[[position]]$variables, variables)
    mean[measured] <- x$studies[[position]]$mean %||% NA_real_
    units$sd[measured] <- study_units(x, position)
    units$standardised[measured] <- is_normal_scores(x$studies[[position]])
  }
  c(units, list(mean = replace(mean, is.na(mean), 0), centred = is.na(mean)))
}

is_normal_scores <- function(study) {
  identical(study$transform, "normal_scores")
}

# Over the individuals of every study that has a mean; NaN where none has.
pooled_means <- function(x) {
  total <- weight <- numeric(length(x$graph$nodes))
  for (study in independent_studies(x$studies)) {
    if (is.null(study$mean)) next
    measured <- match(study$variables, x$graph$nodes)
    total[measured] <- total[measured] + study$rows * study$mean
    weight[measured] <- weight[measured] + study$rows
  }
  total / weight
}
