# A dense matrix of this many variables takes 800 MB.
dense_limit <- 10000L

#' The matrices of an estimate
#'
#' The graph, the precision matrix, the covariance matrix and the partial correlations of a fitted
#' model. Each is exactly symmetric and keeps the variables' names, so `qgraph::qgraph()` draws it
#' as it is.
#'
#' # Units
#'
#' The matrices of a single study are on the scale of its input. A combination under
#' `scale = "study"` has unit variances, because its studies share no units. Give `study` for the
#' model of one study's variables in that study's units. That model leaves the other variables out,
#' so its partial correlations hold fewer variables fixed, and it has an edge wherever two
#' variables are linked through ones that the study lacks.
#'
#' # Unobserved pairs
#'
#' A pair that was never measured together has no edge, and the model fills in its covariance from
#' the paths between the two. `edge_table(x, all = TRUE)` marks those pairs.
#'
#' # Hidden factors
#'
#' With `factors`, the covariance includes them, and the other matrices are those given the factors.
#'
#' # Size
#'
#' A base matrix has at most 10,000 variables; `sparse = TRUE` has no such limit. Covariances are
#' dense within each connected part of the graph, so a sparse covariance matrix may hold as many
#' entries as a base matrix, and no more.
#'
#' @param x An estimate. `adjacency_matrix()` also takes a graph.
#' @param sparse `TRUE` for a sparse symmetric matrix of the Matrix package.
#' @param study The name or the position of one of the studies behind `x`, or `NULL`.
#' @param ... Must be empty.
#' @return A numeric matrix. The diagonal is 0 in `adjacency_matrix()` and 1 in
#'   `partial_correlations()`.
#' @seealso [edge_table()] for the same results as a data frame.
#' @examples
#' fit <- select_stepwise(swiss)
#' adjacency_matrix(fit)
#' round(partial_correlations(fit), 2)
#' precision_matrix(fit, sparse = TRUE)
#' round(covariance_matrix(fit))
#' @export
adjacency_matrix <- function(x, sparse = FALSE, study = NULL, ...) {
  check_no_dots(...)
  graph <- as_graph(x)
  if (!is.null(study)) {
    check_estimate(x)
    variables <- study_variables(x, study)
    graph <- as_graph(marginal_graph(graph, variables), variables)
  }
  entries <- list(
    diagonal = numeric(length(graph$nodes)), edges = graph$edges, values = rep(1, nrow(graph$edges))
  )
  named_matrix(entries, graph$nodes, sparse)
}

#' @rdname adjacency_matrix
#' @export
precision_matrix <- function(x, sparse = FALSE, study = NULL, ...) {
  check_no_dots(...)
  model <- fitted_model(x, study)
  named_matrix(scale_entries(model$precision, 1 / model$sd), model$variables, sparse)
}

#' @rdname adjacency_matrix
#' @export
covariance_matrix <- function(x, sparse = FALSE, study = NULL, ...) {
  check_no_dots(...)
  check_flag(sparse)
  model <- fitted_model(x, study)
  precision <- scale_entries(model$precision, 1 / model$sd)
  if (sparse && !has_factors(x)) {
    return(named_matrix(inverse_by_component(precision), model$variables, sparse))
  }
  check_dense(model$variables)
  covariance <- inverse_among(precision) + tcrossprod(model$loadings * model$sd)
  dimnames(covariance) <- list(model$variables, model$variables)
  if (sparse) Matrix::Matrix(covariance, sparse = TRUE) else covariance
}

#' @rdname adjacency_matrix
#' @export
partial_correlations <- function(x, sparse = FALSE, study = NULL, ...) {
  check_no_dots(...)
  model <- fitted_model(x, study)
  entries <- list(
    diagonal = rep(1, length(model$variables)), edges = model$precision$edges,
    values = edge_partial_correlations(model$precision)
  )
  named_matrix(entries, model$variables, sparse)
}

check_dense <- function(variables) {
  check_size(
    length(variables), dense_limit, "A dense matrix", "Use `sparse = TRUE`, or edge_table()."
  )
}

# From list(diagonal, edges, values).
named_matrix <- function(entries, variables, sparse) {
  check_flag(sparse)
  size <- length(variables)
  if (sparse) {
    filled <- which(entries$diagonal != 0)
    return(Matrix::sparseMatrix(
      i = c(filled, entries$edges[, 1L]), j = c(filled, entries$edges[, 2L]),
      x = c(entries$diagonal[filled], entries$values),
      dims = c(size, size), dimnames = list(variables, variables), symmetric = TRUE
    ))
  }
  check_dense(variables)
  structure(dense_entries(entries), dimnames = list(variables, variables))
}

dense_entries <- function(entries) {
  dense <- diag(entries$diagonal, length(entries$diagonal))
  dense[entries$edges] <- entries$values
  dense[entries$edges[, 2:1, drop = FALSE]] <- entries$values
  dense
}

# The inverse as list(diagonal, edges, values): it is zero between connected components.
inverse_by_component <- function(precision) {
  size <- length(precision$diagonal)
  parts <- split(seq_len(size), component_labels(precision$edges, size))
  check_size(
    sum(lengths(parts)^2), dense_limit^2, "A sparse covariance matrix",
    "Use precision_matrix(x, sparse = TRUE).", "nonzero entries"
  )
  parts <- parts[lengths(parts) > 1L]
  blocks <- lapply(parts, function(part) {
    inverse <- inverse_among(sparse_block(precision, part))
    pairs <- all_edges(length(part))
    list(diagonal = diag(inverse), edges = matrix(part[pairs], ncol = 2L), values = inverse[pairs])
  })
  gather <- function(field) unname(lapply(blocks, `[[`, field))
  list(
    diagonal = replace(1 / precision$diagonal, unlist(parts), unlist(gather("diagonal"))),
    edges = do.call(rbind, c(list(no_edges), gather("edges"))), values = unlist(gather("values"))
  )
}
