# Several studies, prepared for their joint likelihood.

# Above this many variables, the dense matrices of the search and of its standard errors need over
# 2 GB.
joint_variable_limit <- 10000L

check_combination_size <- function(studies) {
  check_size(
    length(studies_variables(studies)), joint_variable_limit, "A combination",
    "Keep the variables of most interest, or select in each study and use combine_graphs()."
  )
}

# studies:     as the user gave them.
# independent: those in the likelihood: for split studies, their parent alone.
# panels:      one for each of those, from new_panel().
# units:       the standard deviations by which the shared covariance is divided.
# sizes:       the weight of each panel.
joint_model <- function(studies, effects, scale, heterogeneity = NULL) {
  variables <- studies_variables(studies)
  independent <- independent_studies(studies)
  places <- match_each(lapply(independent, `[[`, "variables"), variables)
  units <- if (scale == "common") pooled_sd(independent, places, length(variables))
  panels <- Map(new_panel, independent, places, MoreArgs = list(
    units = units, alone = length(independent) == 1L, runtime = native_runtime()
  ))
  model <- list(
    studies = studies, independent = independent, variables = variables, panels = panels,
    units = units, sizes = study_field(independent, "n"), effects = effects, scale = scale
  )
  if (is.null(attr(studies, "parent"))) {
    model$heterogeneity <- heterogeneity %||% assess_heterogeneity(model)
  }
  tau <- if (effects == "random") model$heterogeneity$tau
  model$sizes <- effective_sizes(model$sizes, tau %||% 0)
  model
}

effective_sizes <- function(n, tau) {
  n / (1 + n * tau)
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

# One study with its variables in the model's order. A singular study keeps its sample deviations:
# free scales would let several such studies line up their null vectors, without bound. A study
# that is `alone` has nothing of its own to fit.
new_panel <- function(x, place, units, alone, runtime) {
  root <- if (is.null(x$correlation)) {
    list(rows = cpp_standardized_columns(x$data, runtime), log_det = NaN)
  } else {
    cpp_correlation_root(x$correlation, runtime)
  }
  if (x$rows <= length(place)) root$log_det <- NaN
  profiled <- !is.nan(root$log_det) && !alone
  order <- if (is.unsorted(place)) order(place) else seq_along(place)
  unreported <- if (profiled && nrow(x$unobserved) > 0L) {
    edges_among(new_graph(place, x$unobserved), place[order])
  }
  list(
    design = new_design(place[order], unreported %||% no_edges, profiled && is.null(units)),
    root = root$rows[, order, drop = FALSE], log_det = root$log_det, order = order,
    sd = if (is.null(units)) rep(1, length(place)) else (study_ml_sd(x) / units[place])[order]
  )
}

new_design <- function(variables, unreported = no_edges, free_scale = FALSE) {
  list(variables = variables, unreported = unreported, free_scale = free_scale)
}

# The starting point of a fit of `edges`.
independence_start <- function(model, edges) {
  list(diagonal = rep(1, length(model$variables)), edges = edges, values = numeric(nrow(edges)))
}

# Each study's deviance per individual under a fit; NaN for a singular study.
study_discrepancies <- function(model, fit) {
  saturated <- vapply(model$panels, function(panel) panel$log_det + length(panel$order), 0)
  pmax(fit$misfits - saturated, 0)
}
