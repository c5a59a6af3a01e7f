# The mean and unit of every variable of an estimate, as one study or none would record it.
# `standardised` marks variables with no unit, and `centred` those with no known mean.
variable_units <- function(x, study = NULL) {
  check_estimate(x, "object")
  variables <- x$graph$nodes
  shared <- has_shared_units(x)
  mean <- if (shared) pooled_means(x) else rep(NA_real_, length(variables))
  units <- list(sd = unname(x$sd), standardised = rep(!shared, length(variables)))
  if (!is.null(study)) {
    position <- study_position(x, study)
    measured <- match(x$studies[[position]]$variables, variables)
    mean[measured] <- x$studies[[position]]$mean %||% NA_real_
    units$sd[measured] <- study_units(x, position)
    units$standardised[measured] <- FALSE
  }
  c(units, list(mean = replace(mean, is.na(mean), 0), centred = is.na(mean)))
}

has_shared_units <- function(x) {
  !is_combination(x) || identical(x$scale, "common")
}

# The one sample behind an estimate, or NULL when there are several.
parent_study <- function(x) {
  attr(x$studies, "parent") %||% if (length(x$studies) == 1L) x$studies[[1L]]
}

# Over the individuals of every study that has a mean; NaN where none has.
pooled_means <- function(x) {
  total <- weight <- numeric(length(x$graph$nodes))
  for (study in Filter(function(study) !is.null(study$mean), x$studies)) {
    measured <- match(study$variables, x$graph$nodes)
    total[measured] <- total[measured] + study$rows * study$mean
    weight[measured] <- weight[measured] + study$rows
  }
  total / weight
}
