#' What a stochastic search found
#'
#' The posterior over the graphs that [select_fincs()] stored.
#'
#' Probabilities are **renormalised over the stored graphs, not sampled**. They are exact when those
#' graphs hold nearly all of the posterior, as they do for a handful of variables. With many
#' variables the store holds only graphs near the best one, so a graph's probability is too high and
#' the inclusion probabilities lie too close to 0 and 1. They still rank the edges.
#'
#' @param x A result of [select_fincs()].
#' @param n A whole number: the most graphs to list. At most `top` of [select_fincs()] are kept.
#' @inheritParams adjacency_matrix
#' @return `inclusion_probabilities()` returns a symmetric matrix with the posterior probability of
#'   each edge, and 0 on the diagonal.
#'
#'   `averaged_precision()` returns the posterior mean of the precision matrix, averaged over the
#'   graphs (see [posterior_mean()]), in the units of the data.
#'
#'   `top_graphs()` returns a data frame with a row for each graph, best first:
#'   * `probability`: its posterior probability.
#'   * `log_posterior`: the sum of its `log_marginal_likelihood` and its log prior weight.
#'   * `edges`: its number of edges.
#'   * `changes`: the edges that it adds to the best graph (`+`) or lacks (`-`).
#'   * `graph`: a list of the graphs themselves.
#' @family Bayesian functions
#' @examples
#' set.seed(1)
#' fit <- select_fincs(swiss)
#' round(inclusion_probabilities(fit), 2)
#' top_graphs(fit, 3)
#' top_graphs(fit)$graph[[2]]
#' signif(averaged_precision(fit), 2)
#' @export
inclusion_probabilities <- function(x, sparse = FALSE, ...) {
  check_no_dots(...)
  check_fincs(x)
  named_matrix(x$inclusion, x$graph$nodes, sparse)
}

#' @rdname inclusion_probabilities
#' @export
averaged_precision <- function(x, sparse = FALSE, ...) {
  check_no_dots(...)
  check_fincs(x)
  named_matrix(scale_entries(x$average, 1 / x$studies[[1L]]$sd), x$graph$nodes, sparse)
}

#' @rdname inclusion_probabilities
#' @export
top_graphs <- function(x, n = 10, ...) {
  check_no_dots(...)
  check_fincs(x)
  check_count(n)
  top <- lapply(x$top, utils::head, n)
  nodes <- x$graph$nodes
  best <- x$graph$edges
  graphs <- lapply(top$changes, function(changes) {
    either <- union_edges(best, changes, length(nodes))
    both <- changes[edges_in(changes, best, length(nodes)), , drop = FALSE]
    new_graph(nodes, setdiff_edges(either, both, length(nodes)))
  })
  edges <- vapply(graphs, function(graph) nrow(graph$edges), 0L)
  table <- list2DF(list(
    probability = top$probability, log_posterior = top$log_posterior,
    log_marginal_likelihood = top$log_posterior - log_graph_prior(edges, length(nodes), x$settings),
    edges = edges, changes = vapply(top$changes, describe_changes, "", x$graph), graph = graphs
  ))
  structure(table, class = c("ggm_top_graphs", class(table)))
}

check_fincs <- function(x) {
  check_class(x, "ggm_fincs", "a result of select_fincs()", "x")
}

describe_changes <- function(changes, best) {
  signs <- c("+", "-")[1L + edges_in(changes, best$edges, length(best$nodes))]
  toString(paste(signs, edge_labels(changes, best$nodes), recycle0 = TRUE))
}

#' @export
print.ggm_top_graphs <- function(x, ...) {
  shown <- as.data.frame(x)[setdiff(names(x), c("graph", "log_marginal_likelihood"))]
  if (!is.null(shown$probability)) shown$probability <- signif(shown$probability, 3L)
  if (!is.null(shown$changes)) shown$changes <- vapply(shown$changes, toString, "", width = 42L)
  print_first_rows(nrow(shown), function(rows) shown[rows, , drop = FALSE], most = 20L)
  invisible(x)
}

#' @export
describe_method.ggm_fincs <- function(x) { # nolint: object_name_linter.
  settings <- x$settings
  c(
    sprintf(
      "%s of %s; the best graph has probability %s among %s stored",
      count_of(settings$chains, "chain"), count_of(settings$iterations, "iteration"),
      format(signif(x$top$probability[1L], 2L)), format_count(x$stored)
    ),
    if (!is.na(x$agreement)) {
      paste0(
        "Agreement between chains ", format_fixed(x$agreement, 2L),
        if (x$agreement < 0.9) ": they found different graphs, so try more `iterations`"
      )
    }
  )
}
