#' What an estimate leaves unexplained
#'
#' `residuals()` gives the observed correlations less the fitted ones. `augment()`, from broom or
#' generics, adds fitted values and residuals to the observations that were given: individuals, or
#' else the reported correlations.
#'
#' @param object,x An estimate.
#' @param study The name or the position of one of the studies, for its own correlations or rows.
#'   With `NULL`, `residuals()` takes the pooled correlations of [pair_table()], and `augment()`
#'   every study.
#' @param newdata `NULL`, or observations, as for [predict.ggm_estimate()].
#' @param data The same, under the name that broom also uses.
#' @param ... Ignored, because other packages pass their own arguments on.
#' @return `residuals()` gives a symmetric matrix, with `NA` for a pair that was not measured.
#'
#'   `augment()` gives a data frame. For observations it has their columns, and for each variable
#'   `v`, its mean given the row's other values as `.fitted_v`, and the residual as `.resid_v`. A
#'   combination's own rows also have their `.study`, and are in its units.
#'
#'   If any study has no observations, and none are given, it has a row for each reported
#'   correlation: `study`, `from`, `to`, `n`, `correlation`, `.fitted` and `.resid`.
#' @examples
#' fit <- combine_studies(as_studies(cooke16, indefinite = "drop"))
#' round(residuals(fit), 2)
#' if (requireNamespace("generics", quietly = TRUE)) head(generics::augment(select_stepwise(trees)))
#' @importFrom stats residuals
#' @export
residuals.ggm_estimate <- function(object, study = NULL, ...) {
  nodes <- object$graph$nodes
  check_size(length(nodes), pair_table_limit, "A matrix of residuals", "Use fewer variables.")
  fitted <- fitted_correlations(object)
  dimnames(fitted) <- list(nodes, nodes)
  if (is.null(study) && is_combination(object)) {
    pairs <- all_edges_except(unobserved_pairs(object), length(nodes))
    observed <- matrix(NA_real_, length(nodes), length(nodes))
    observed[rbind(pairs, pairs[, 2:1])] <- judge_pairs(object, pairs, TRUE)$correlation$estimate
    return(`diag<-`(observed, 1) - fitted)
  }
  own <- object$studies[[study_position(object, study %||% 1L)]]
  places <- match(own$variables, nodes)
  differences <- unname(study_correlation(own)) - fitted[places, places, drop = FALSE]
  replace(differences, rbind(own$unobserved, own$unobserved[, 2:1]), NA)
}

#' @rdname residuals.ggm_estimate
#' @exportS3Method generics::augment
augment.ggm_estimate <- function(x, data = NULL, newdata = NULL, # nolint: object_name_linter.
                                 study = NULL, ...) {
  newdata <- newdata %||% data
  if (!is.null(newdata)) {
    given <- as.data.frame(if (is.vector(newdata, "numeric")) t(newdata) else newdata)
    known <- names(given) %in% x$graph$nodes
    modelled <- if (any(known)) table_columns(given, known) else given
    return(list2DF(c(given, fitted_columns(x, modelled, study))))
  }
  positions <- if (is.null(study)) seq_along(x$studies) else study_position(x, study)
  has_rows <- vapply(x$studies[positions], function(own) !is.null(own$data) && is.null(own$raw), NA)
  parts <- lapply(positions, if (all(has_rows)) augmented_rows else augmented_correlations, x = x)
  list2DF(do.call(Map, c(list(function(...) c(..., use.names = FALSE)), parts)))
}

augmented_rows <- function(x, position) {
  values <- prediction_rows(x, NULL, position)
  c(
    if (is_combination(x)) list(.study = rep(names(x$studies)[position], nrow(values))),
    matrix_columns(values), fitted_columns(x, NULL, position)
  )
}

augmented_correlations <- function(x, position) {
  own <- x$studies[[position]]
  pairs <- all_edges_except(own$unobserved, length(own$variables))
  correlation <- study_correlation(own)[pairs]
  fitted <- fitted_correlations(x, match(own$variables, x$graph$nodes))[pairs]
  c(
    list(study = rep(names(x$studies)[position] %||% "study_1", nrow(pairs))),
    edge_frame(
      pairs,
      nodes = own$variables, n = study_pair_sizes(own, pairs), correlation = correlation,
      .fitted = fitted, .resid = correlation - fitted
    )
  )
}

fitted_columns <- function(x, newdata, study) {
  rows <- scored_rows(x, newdata, study, standardised = FALSE)
  moments <- conditional_moments(whole_precision(x), rows$scores, observed_too = TRUE)
  fitted <- in_units(moments$mean, rows$units)
  c(matrix_columns(fitted, ".fitted_"), matrix_columns(rows$values - fitted, ".resid_"))
}

matrix_columns <- function(values, prefix = "") {
  columns <- lapply(seq_len(ncol(values)), function(j) unname(values[, j]))
  stats::setNames(columns, paste0(prefix, colnames(values)))
}
