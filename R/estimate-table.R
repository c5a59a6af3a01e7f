# A table of every pair of this many variables has 12.5 million rows.
pair_table_limit <- 5000L

#' The edges of an estimate, as a table
#'
#' One row for each edge, or for each pair of variables.
#'
#' An *absent* pair was not selected, which does not show that it is independent: see the `evidence`
#' of [pair_table()].
#'
#' A pair that no study measured together is *unobserved*, not absent: the data can't tell whether
#' it has an edge. Its partial correlation is `NA`, and its `correlation` is filled in by the model,
#' on the assumption that there is no edge.
#'
#' @param x An estimate or a graph. Or a result of [moderate()] or [compare_networks()], whose pages
#'   give its columns.
#' @param all `TRUE` for every pair, with or without an edge. Takes at most 5,000 variables.
#' @param ... Must be empty.
#' @return A data frame, with the pairs in the order of the variables. A graph has only `from`, `to`
#'   and, with `all = TRUE`, `status`.
#'
#'   * `from`, `to`: the two variables.
#'   * `partial_correlation`: their correlation with all other variables held fixed.
#'   * `std_error`: its standard error, as [confint.ggm_estimate()] describes. It is `NA` where
#'     there is no edge, for a penalised estimate from one study, and above 10,000 variables.
#'   * `correlation`, with `all = TRUE`: their ordinary correlation under the model.
#'   * `n`, for a combination: the individuals with both variables.
#'   * `status`, for a combination or with `all = TRUE`: `"present"`, `"absent"` or `"unobserved"`.
#' @seealso [partial_correlations()] for a matrix, and [pair_table()] for intervals of all pairs.
#' @examples
#' fit <- select_stepwise(swiss)
#' edge_table(fit)
#' edge_table(fit, all = TRUE)
#' @export
edge_table <- function(x, ...) {
  UseMethod("edge_table")
}

#' @export
edge_table.ggm_moderation <- function(x, ...) {
  check_no_dots(...)
  x$slopes
}

#' @export
edge_table.ggm_difference <- function(x, ...) {
  check_no_dots(...)
  x$differences
}

#' @rdname edge_table
#' @export
edge_table.default <- function(x, all = FALSE, ...) {
  check_no_dots(...)
  check_flag(all)
  graph <- as_graph(x)
  size <- length(graph$nodes)
  if (all) check_size(size, pair_table_limit, "A table of all pairs", "Use `all = FALSE`.")
  pairs <- if (all) all_edges(size) else graph$edges
  edge <- match(edge_keys(pairs, size), edge_keys(graph$edges, size))
  table <- edge_frame(pairs, graph$nodes)
  status <- if (all) pair_status(x, pairs) else rep("present", nrow(pairs))
  if (inherits(x, "ggm_estimate")) {
    table$partial_correlation <- edge_partial_correlations(x$precision)[edge]
    table$partial_correlation[status == "absent"] <- 0
    table$std_error <- edge_standard_errors(x)[edge]
    if (all) table$correlation <- fitted_correlations(x)[pairs]
  }
  if (is_combination(x)) table$n <- studies_pair_sizes(x$studies, pairs)
  if (all || is_combination(x)) table$status <- status
  table
}

# Of an estimate or a graph.
pair_status <- function(x, pairs) {
  graph <- as_graph(x)
  size <- length(graph$nodes)
  status <- c("absent", "present")[1L + edges_in(pairs, graph$edges, size)]
  if (inherits(x, "ggm_estimate")) {
    status[edges_in(pairs, unobserved_pairs(x), size)] <- "unobserved"
  }
  status
}

is_combination <- function(x) {
  inherits(x, "ggm_combination")
}

unobserved_pairs <- function(x) {
  if (is_combination(x)) studies_unobserved(x$studies) else x$studies[[1L]]$unobserved
}
