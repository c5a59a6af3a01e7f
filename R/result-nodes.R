#' The importance of each variable
#'
#' The centralities that network studies report, and how well the other variables predict each one.
#' The centralities equal those of `qgraph::centrality_auto()` on the partial correlations.
#'
#' The intervals come from `draws` of the edges from their normal distribution, with the covariance
#' of [vcov.ggm_estimate()], and for predictability from the delta method. They include the
#' variation between studies. They take the graph as given: they are for that graph's fit to the
#' population, and a variable's many small edges that were left out add nothing to them. They are
#' the same on every call.
#'
#' @param fit An estimate of at most 10,000 variables.
#' @param level A number between 0 and 1: the confidence level.
#' @param draws A whole number, or 0 for no intervals. Each draw finds all shortest paths, so `NULL`
#'   means 1,000 for up to 1,000 edges, and otherwise 0. A penalised estimate from one study has no
#'   intervals: refit its graph with [fit_graph()].
#' @param ... Must be empty.
#' @return A data frame with a row for each `variable`, in the order of the fit, and a
#'   [plot()][plot.ggm_nodes()] method. Each of the measures below also has the limits of its
#'   interval, as in `strength_lower` and `strength_upper`.
#'
#'   * `strength`: the sum of the absolute partial correlations of its edges.
#'   * `expected_influence`: the same sum with their signs.
#'   * `closeness`: one over the sum of its distances to the others, where an edge is as long as one
#'     over its absolute partial correlation. It is `NA` outside the largest connected component.
#'   * `betweenness`: the number of pairs of others whose shortest path passes through it.
#'   * `predictability`: the share of its variance that the others explain under the model. With
#'     hidden factors its limits are `NA`.
#' @references Opsahl, T., Agneessens, F. and Skvoretz, J. (2010). Node centrality in weighted
#'   networks: generalizing degree and shortest paths. *Social Networks*, 32, 245-251.
#' @examples
#' nodes <- node_table(combine_studies(as_studies(cooke16, indefinite = "drop")))
#' nodes[1:6]
#' plot(nodes)
#' @export
node_table <- function(fit, level = 0.95, draws = NULL, ...) {
  check_no_dots(...)
  check_estimate(fit, "fit")
  check_number(level, 0, 1, open = TRUE)
  graph <- fit$graph
  check_size(length(graph$nodes), dense_limit, "A table of nodes", "Use igraph::as.igraph().")
  draws <- draws %||% if (nrow(graph$edges) <= drawn_node_edges) default_node_draws else 0L
  check_count(draws, min = 0)
  partial <- edge_partial_correlations(fit$precision)
  values <- lapply(node_centralities(graph, cbind(partial)), c)
  values$predictability <- explained_shares(fit)
  limits <- lapply(values, function(value) cbind(value, value) * NA_real_)
  if (draws > 0L && has_standard_errors(fit)) {
    limits <- node_limits(fit, values, c(1 - level, 1 + level) / 2, draws)
  }
  if (has_factors(fit)) limits$predictability[] <- NA
  bounds <- unlist(lapply(limits, function(x) list(x[, 1L], x[, 2L])), recursive = FALSE)
  names(bounds) <- paste0(rep(names(values), each = 2L), c("_lower", "_upper"))
  table <- list2DF(c(list(variable = graph$nodes), values, bounds))
  structure(table, class = c("ggm_nodes", class(table)))
}

default_node_draws <- 1000L
drawn_node_edges <- 1000L

# Matrices with a row for each node, and a column for each column of the edges' `partial`
# correlations.
node_centralities <- function(graph, partial) {
  size <- length(graph$nodes)
  edges <- graph$edges
  node_sums <- function(values) {
    unname(rowsum(rbind(matrix(0, size, ncol(values)), values, values), c(seq_len(size), edges)))
  }
  paths <- cpp_path_centralities(size, edges, 1 / abs(partial), native_runtime())
  components <- component_labels(edges, size)
  closeness <- ifelse(paths$distance > 0, 1 / paths$distance, NA_real_)
  closeness[components != which.max(tabulate(components)), ] <- NA
  list(
    strength = node_sums(abs(partial)), expected_influence = node_sums(partial),
    closeness = closeness, betweenness = paths$betweenness
  )
}

# Hidden factors take no part, except through the other variables.
explained_shares <- function(x) {
  precision <- whole_precision(x)
  nodes <- seq_along(x$graph$nodes)
  own <- precision$diagonal[nodes]
  if (has_factors(x)) {
    entries <- named_matrix(precision, as.character(seq_along(precision$diagonal)), sparse = TRUE)
    links <- as.matrix(entries[nodes, -nodes, drop = FALSE])
    own <- own - rowSums(links * t(solve(as.matrix(entries[-nodes, -nodes]), t(links))))
  }
  variances <- cpp_sparse_inverse(precision, native_runtime())$inverse$diagonal[nodes]
  unname(pmax(1 - 1 / (own * variances), 0))
}

# Two columns for each of the measures `values`.
node_limits <- function(fit, values, tails, draws) {
  edges <- fit$graph$edges
  if (nrow(edges) == 0L) {
    return(lapply(values, function(value) cbind(value, value)))
  }
  covariance <- unname(stats::vcov(fit))
  runtime <- native_runtime()
  root <- cpp_correlation_root(stats::cov2cor(covariance), runtime)$rows
  noise <- withr::with_seed(1L, matrix(stats::rnorm(draws * nrow(root)), draws))
  errors <- cpp_tcrossprod(t(root), noise, runtime) * sqrt(diag(covariance))
  drawn <- node_centralities(fit$graph, edge_partial_correlations(fit$precision) + errors)
  limits <- Map(function(drawn, value) {
    found <- apply(drawn, 1L, stats::quantile, tails, na.rm = TRUE, names = FALSE)
    cbind(pmin(found[1L, ], value), pmax(found[2L, ], value))
  }, drawn, values[names(drawn)])
  c(
    limits,
    predictability = list(
      predictability_limits(fit$precision, values$predictability, covariance, tails)
    )
  )
}

# With P the partial correlations, C = inverse(I - P) has 1 / (1 - R^2) on its diagonal. The limits
# are symmetric on Fisher's z of the multiple correlation R.
predictability_limits <- function(precision, shares, covariance, tails) {
  inverse <- inverse_among(scale_entries(precision, 1 / sqrt(precision$diagonal)))
  ends <- function(side) inverse[, precision$edges[, side], drop = FALSE]
  slopes <- 2 * ends(1L) * ends(2L) / diag(inverse)
  error <- sqrt(rowSums(cpp_tcrossprod(slopes, covariance, native_runtime()) * slopes))
  multiple <- sqrt(shares)
  margins <- outer(ifelse(multiple > 0, error / (2 * multiple), 0), stats::qnorm(tails))
  pmax(tanh(atanh(multiple) + margins), 0)^2
}
