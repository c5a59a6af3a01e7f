# Studies share their units if each one's deviation is within this ratio of the pooled one, and its
# mean within one deviation, once three standard errors are allowed for.
alike_sd_ratio <- 1.5

# The mean and unit of every variable of an estimate, as one study or none would record it.
# `standardised` marks variables with no unit, and `centred` those with no known mean. Without
# `study`, a combination in the studies' own units has them `pooled`, or else has none.
variable_units <- function(x, study = NULL, pooled = FALSE) {
  check_estimate(x, "object")
  variables <- x$graph$nodes
  shared <- !is_combination(x) || x$scale == "common"
  if (!shared && pooled && is.null(study)) {
    return(agreed_units(x))
  }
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
  with_means(units, mean)
}

with_means <- function(units, mean) {
  c(units, list(mean = replace(mean, is.na(mean), 0), centred = is.na(mean)))
}

standard_units <- function(size) {
  with_means(list(sd = rep(1, size), standardised = rep(TRUE, size)), rep(NA_real_, size))
}

agreed_units <- function(x) {
  variables <- x$graph$nodes
  studies <- Filter(has_units, independent_studies(x$studies))
  places <- match_each(lapply(studies, `[[`, "variables"), variables)
  sd <- pooled_sd(studies, places, length(variables))
  mean <- pooled_means(x, studies)
  differing <- unlist(Map(function(study, place) {
    chance <- 3 / sqrt(study$n)
    spread <- abs(log(study_ml_sd(study) / sd[place])) > log(alike_sd_ratio) + chance / sqrt(2)
    apart <- abs((study$mean %||% NA) - mean[place]) / sd[place] > 1 + chance
    place[which(spread | apart)]
  }, studies, places))
  if (length(differing) > 0L) {
    differing <- variables[sort(unique(differing))]
    abort_ggm("units", c(
      "The studies have different units or means for {.val {few(differing)}}.",
      i = "Choose one's units, as in {.code study = {deparse(names(x$studies)[1L])}}, or give
           standard scores with {.code standardised = TRUE}."
    ), variables = differing)
  }
  with_means(list(sd = replace(sd, is.nan(sd), 1), standardised = is.nan(sd)), mean)
}

has_units <- function(study) {
  !is_normal_scores(study) && !has_only_correlations(study)
}

has_only_correlations <- function(study) {
  is.null(study$data) && all(abs(study$sd - 1) < 1e-6)
}

is_normal_scores <- function(study) {
  identical(study$transform, "normal_scores")
}

# Over the individuals of every study that has a mean; NaN where none has.
pooled_means <- function(x, studies = independent_studies(x$studies)) {
  total <- weight <- numeric(length(x$graph$nodes))
  for (study in studies) {
    if (is.null(study$mean)) next
    measured <- match(study$variables, x$graph$nodes)
    total[measured] <- total[measured] + study$rows * study$mean
    weight[measured] <- weight[measured] + study$rows
  }
  total / weight
}
