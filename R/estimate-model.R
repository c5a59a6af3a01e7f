# The normal distribution that an estimate describes. A model is list(variables, precision,
# loadings, sd), where the two matrices are those of the variables divided by `sd`, as in
# new_estimate().

check_estimate <- function(x, arg = "x") {
  check_class(x, "ggm_estimate", "an estimate, such as a result of combine_studies()", arg)
}

# Over every variable, or over the variables of one study, in its units and its order.
fitted_model <- function(x, study = NULL) {
  check_estimate(x)
  model <- list(
    variables = x$graph$nodes, precision = x$precision, loadings = estimate_loadings(x),
    sd = unname(x$sd)
  )
  if (is.null(study)) {
    return(model)
  }
  variables <- study_variables(x, study)
  kept <- match(variables, model$variables)
  list(
    variables = variables, precision = marginal_precision(x, kept),
    loadings = model$loadings[kept, , drop = FALSE],
    sd = study_units(x, study_position(x, study))
  )
}

has_factors <- function(x) {
  !is.null(x[["loadings"]])
}

estimate_loadings <- function(x) {
  x[["loadings"]] %||% matrix(0, length(x$graph$nodes), 0L)
}

# Of the variables and then the factors.
whole_precision <- function(x) {
  if (has_factors(x)) cpp_whole_precision(x[c("precision", "loadings")]) else x$precision
}

fitted_correlations <- function(x, kept = seq_along(x$graph$nodes)) {
  stats::cov2cor(inverse_among(whole_precision(x), kept))
}

study_variables <- function(x, study) {
  x$studies[[study_position(x, study)]]$variables
}

study_position <- function(x, study) {
  names <- names(x$studies)
  if (is_number(study) && study %in% seq_along(x$studies)) {
    return(as.integer(study))
  }
  if (rlang::is_string(study) && study %in% names) {
    return(match(study, names))
  }
  abort_ggm("argument", c(
    "{.arg study} must be the name or the position of one of the fit's studies.",
    i = if (is.null(names)) "The fit has one study." else "They are {.val {few(names)}}."
  ))
}

# The fitted standard deviations of one study's variables.
study_units <- function(x, position) {
  unname(x$study_sd[[position]] %||% x$sd)
}

# Leaving variables out joins their neighbours, so the pattern is that of the marginal graph.
marginal_precision <- function(x, kept) {
  if (identical(kept, seq_along(x$graph$nodes))) {
    return(x$precision)
  }
  variables <- x$graph$nodes[kept]
  edges <- edges_among(marginal_graph(x$graph, variables), variables)
  inverse <- cpp_inverse(inverse_among(x$precision, kept), native_runtime())
  list(diagonal = diag(inverse), edges = edges, values = inverse[edges])
}

# inverse(precision)[kept, kept], exactly symmetric.
inverse_among <- function(precision, kept = seq_along(precision$diagonal)) {
  rows <- matrix(0, length(kept), length(precision$diagonal))
  rows[cbind(seq_along(kept), kept)] <- 1
  rows <- cpp_sparse_solve(precision, rows, native_runtime())[, kept, drop = FALSE]
  (rows + t(rows)) / 2
}

# The block of a sparse symmetric matrix on `kept`, which is increasing.
sparse_block <- function(entries, kept) {
  ends <- matrix(match(entries$edges, kept), ncol = 2L)
  inside <- !is.na(ends[, 1L] + ends[, 2L])
  list(
    diagonal = entries$diagonal[kept], edges = ends[inside, , drop = FALSE],
    values = entries$values[inside]
  )
}

# diag(scale) entries diag(scale).
scale_entries <- function(entries, scale) {
  entries$diagonal <- entries$diagonal * scale^2
  entries$values <- entries$values * scale[entries$edges[, 1L]] * scale[entries$edges[, 2L]]
  entries
}
