# The joint model: one specification, which every fit, search, resample and interval reads.

# Above this many variables, the dense matrices of the search and of its standard errors need over
# 2 GB.
joint_variable_limit <- 10000L

check_combination_size <- function(studies) {
  check_size(
    length(studies_variables(studies)), joint_variable_limit, "A combination",
    "Keep the variables of most interest, or select in each study and use combine_graphs()."
  )
}

# studies:       as the user gave them.
# independent:   those in the likelihood: for split studies, their parent alone.
# units:         under a common scale, the standard deviations by which the covariance is divided.
# standardised:  whether each study is divided by its own deviations instead.
# blocks:        from study_blocks(), with the position in `independent` of their `owners`.
# clusters:      the positions of the studies in each.
# heterogeneity: that of the studies, unless it is given.
# weigh_model() adds the weights.
joint_model <- function(studies, effects, scale, heterogeneity = NULL) {
  variables <- studies_variables(studies)
  independent <- independent_studies(studies)
  places <- match_each(lapply(independent, `[[`, "variables"), variables)
  if (scale == "common") check_common_scale(independent)
  units <- if (scale == "common") pooled_sd(independent, places, length(variables))
  alone <- length(independent) == 1L
  blocks <- Map(study_blocks, unname(independent), places, MoreArgs = list(
    units = units, free_scale = effects == "fixed" && scale == "study" && !alone,
    runtime = native_runtime()
  ))
  model <- list(
    studies = studies, independent = independent, variables = variables, places = places,
    effects = effects, scale = scale, units = units, standardised = scale == "study",
    blocks = unlist(blocks, recursive = FALSE),
    owners = rep.int(seq_along(blocks), lengths(blocks)), clusters = study_clusters(independent)
  )
  # Alone, a matrix's unreported cells have no edge, and so never enter the likelihood.
  if (length(model$blocks) == 1L) model$blocks[[1L]]$unreported <- no_edges
  model$heterogeneity <- heterogeneity %||% assess_heterogeneity(model)
  weigh_model(model)
}

# The model of an estimate's studies, whichever method made it.
observed_model <- function(x, effects = x$effects %||% "random") {
  x <- in_current_format(x)
  joint_model(x$studies, effects, x$scale %||% "common", x$heterogeneity)
}

# The model of its edges, which are given its factors.
estimate_model <- function(x, ...) {
  model <- observed_model(x, ...)
  given_factors(model, model_fit(model, x))
}

# An estimate's precision matrix and loadings in the units of its model.
model_fit <- function(model, x) {
  loadings <- unname(estimate_loadings(x)) * x$sd / (model$units %||% 1)
  list(precision = model_precision(model, x), loadings = loadings)
}

# An estimate's precision matrix in the units of its model.
model_precision <- function(model, x, precision = x$precision) {
  scale_entries(precision, (model$units %||% 1) / x$sd)
}

unshrunk_precision <- function(model, x) {
  model_precision(model, x, x$unshrunk %||% x$precision)
}

pooled_sd <- function(studies, places, size) {
  squares <- weights <- numeric(size)
  for (k in seq_along(studies)) {
    place <- places[[k]]
    squares[place] <- squares[place] + studies[[k]]$n * study_ml_sd(studies[[k]])^2
    weights[place] <- weights[place] + studies[[k]]$n
  }
  sqrt(squares / weights)
}

check_common_scale <- function(studies) {
  unitless <- vapply(studies, function(x) all(abs(x$sd - 1) < 1e-6), NA)
  correlations <- vapply(studies, has_only_correlations, NA)
  if (any(correlations) && !all(unitless)) {
    abort_ggm("mixed_scales", c(
      '{.code scale = "common"} needs the variances of every study, and
       {.val {few(names(studies)[correlations])}} {?has/have} only correlations.',
      i = 'Give covariances throughout, or use {.code scale = "study"}.'
    ), study = names(studies)[correlations])
  }
}

# A study with no cluster is one of its own.
study_clusters <- function(studies) {
  labels <- vapply(studies, function(x) x$cluster %||% NA_character_, "", USE.NAMES = FALSE)
  first <- match(labels, labels, incomparables = NA)
  unname(split(seq_along(labels), ifelse(is.na(first), seq_along(labels), first)))
}
