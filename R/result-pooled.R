# The covariance of the correlations of this many variables takes 200 MB.
pooled_variable_limit <- 100L

#' Pooled correlations, for a structural equation model
#'
#' The first stage of a two-stage meta-analytic structural equation model: the pooled correlation
#' matrix, with no graph imposed, and the covariance of its entries. metaSEM or lavaan then fits a
#' path or factor model to it by weighted least squares.
#'
#' The correlations and their variances are those of [pair_table()]. The correlations *between* the
#' estimates are a weighted mean of those from the Fisher information, and those of the clusters'
#' own influences. With \eqn{m} pairs and \eqn{d} degrees of freedom between clusters, the second
#' has the weight \eqn{d / (d + m)}.
#'
#' @param x An estimate, whose studies and model are used; or anything that [as_studies()] takes,
#'   which is pooled under random effects.
#' @param variables A character vector of the variables to return, in their order; or `NULL` for
#'   all. Every pair of them must have been measured together. The studies may have at most 100.
#' @param ... Passed to [as_studies()], such as `n` or `cluster`; otherwise empty.
#' @return A list.
#'
#'   * `correlation`: the pooled matrix.
#'   * `vcov`: the covariance of its lower triangle, by columns and without the diagonal. That is
#'     the order of metaSEM.
#'   * `n`: the number of individuals.
#' @seealso [pooled_sem()] for the second stage in lavaan.
#' @references Cheung, M. W.-L. (2014). Fixed- and random-effects meta-analytic structural equation
#'   modeling: examples and analyses in R. *Behavior Research Methods*, 46, 29-40.
#' @examples
#' pooled <- pooled_correlations(cooke16, indefinite = "drop")
#' round(pooled$correlation, 2)
#'
#' # In metaSEM: wls(pooled$correlation, pooled$vcov, pooled$n, RAM = model)
#' @export
pooled_correlations <- function(x, variables = NULL, ...) {
  fitted <- inherits(x, "ggm_estimate")
  if (fitted) check_no_dots(...)
  studies <- if (fitted) x$studies else as_studies(x, ...)
  known <- studies_variables(studies)
  check_size(length(known), pooled_variable_limit, "Pooling", "Use pair_table().")
  variables <- variables %||% known
  if (!is.character(variables) || length(variables) < 2L || anyDuplicated(variables)) {
    abort_argument(variables, "variables", "the names of two or more different variables")
  }
  cells <- all_edges(length(variables))
  places <- match_variables(variables, known, "variables")
  pairs <- oriented_pairs(places[cells[, 1L]], places[cells[, 2L]])
  unobserved <- edges_in(pairs, studies_unobserved(studies), length(known))
  check_all_observed(pairs[unobserved, , drop = FALSE], known)
  model <- if (fitted) observed_model(x) else joint_model(studies, "random", "study")
  whole <- if (fitted) observed_fit(model, x) else all_pairs_fit(model)
  pooled <- pool_pairs(model, whole, pairs)
  correlation <- symmetric_matrix(cells, pooled$estimate, length(variables))
  diag(correlation) <- 1
  labels <- edge_labels(cells, variables)
  list(
    correlation = structure(correlation, dimnames = list(variables, variables)),
    vcov = structure(pooled$covariance, dimnames = list(labels, labels)),
    n = sum(study_field(model$independent, "rows"))
  )
}

check_all_observed <- function(unobserved, variables) {
  if (nrow(unobserved) > 0L) {
    pairs <- edge_labels(unobserved, variables)
    abort_ggm("unobserved", c(
      "No study measured {.val {few(pairs)}} together, so there is no correlation to pool.",
      i = "Choose {.arg variables} that were all measured with each other."
    ), variables = pairs)
  }
}

# `fit` is from all_pairs_fit().
pool_pairs <- function(model, fit, pairs) {
  size <- length(model$variables)
  terms <- pair_terms(model, fit$precision, fit$free, pairs, correlations = TRUE)
  evidence <- with_own_tau(measure_evidence(model, terms)$correlation, model)
  evidence <- with_estimates(evidence, 0, model, fit, studies_pair_sizes(model$studies, pairs))
  free <- all_edges_except(fit$free$listed, size)
  values <- pair_values(fit$precision$values, fit$precision$edges, free, size)
  precision <- list(diagonal = fit$precision$diagonal, edges = free, values = values)
  wanted <- match(edge_keys(pairs, size), edge_keys(free, size))
  modelled <- cpp_edge_covariance(model, precision, TRUE, native_runtime())
  alike <- stats::cov2cor(modelled[wanted, wanted, drop = FALSE])
  if (measures_scatter(model)) {
    influence <- terms$influence[-seq_len(nrow(pairs)), , drop = FALSE]
    influence <- cluster_sums(influence, model$clusters)
    share <- evidence$degrees / (evidence$degrees + nrow(pairs))
    observed <- influence * sqrt(share / pmax(rowSums(influence^2), .Machine$double.xmin))
    alike <- stats::cov2cor(alike * tcrossprod(sqrt(1 - share)) + tcrossprod(observed))
  }
  covariance <- alike * tcrossprod(sqrt(evidence$variance))
  list(estimate = evidence$estimate, covariance = (covariance + t(covariance)) / 2)
}
