#' Print a graph or an estimate
#'
#' Printing fits one screen at any size. An estimate shows its method, its data and its strongest
#' edges and, for up to 50 variables, how many pairs have each kind of evidence in [pair_table()].
#' A combination adds the overlap of its studies, the pairs that none measured together, the
#' conflicts between their graphs, and whether they agree at the 5% level. It names any
#' outlying study and, if they disagree, the edges that vary most among the 500 strongest. Where a
#' dense combination has one dominant factor, it says so.
#'
#' @param x A graph or an estimate.
#' @param n A whole number: the most edges to list.
#' @param ... Ignored, because R passes on options when it prints a list of results.
#' @return `x`, invisibly.
#' @seealso [summary.ggm_estimate()] for more, and [edge_table()] for every edge.
#' @examples
#' print(select_stepwise(swiss), n = 3)
#' @export
print.ggm_estimate <- function(x, n = 8, ...) {
  check_count(n, min = 0)
  shown <- utils::head(strongest_edges(x), n)
  table <- edge_frame(
    x$graph$edges[shown, , drop = FALSE], x$graph$nodes,
    partial_correlation = edge_partial_correlations(x$precision)[shown]
  )
  writeLines(c(
    model_title(x), format_fields(overview_fields(x)), format_edges(table, nrow(x$graph$edges))
  ))
  invisible(x)
}

#' @rdname print.ggm_estimate
#' @export
print.ggm_graph <- function(x, n = 10, ...) {
  check_count(n, min = 0)
  alone <- clip_names(x$nodes[node_degrees(x) == 0L])
  writeLines(c(
    paste("Graph:", describe_size(x)),
    if (length(alone) > 0L) format_fields(c("With no edge" = list_some(alone))),
    format_edges(edge_frame(utils::head(x$edges, n), x$nodes), nrow(x$edges))
  ))
  invisible(x)
}

# Some rows of an edge table, out of `total`.
format_edges <- function(table, total, level = NULL) {
  if (length(table$from) == 0L) {
    return(NULL)
  }
  known <- function(name, text) if (!all(is.na(table[[name]]))) text
  columns <- list(
    "Partial correlation" = format_fixed(as.numeric(table$partial_correlation)),
    SE = known("std_error", format_fixed(table$std_error)),
    CI = known("lower", paste(format_fixed(table$lower, 2L), "to", format_fixed(table$upper, 2L))),
    k = known("studies", format_count(table$studies)), n = known("n", format_count(table[["n"]])),
    I2 = known("i2", ifelse(is.na(table$i2), "", sprintf("%.0f%%", 100 * table$i2)))
  )
  if (!is.null(level)) names(columns)[c(1L, 3L)] <- c("Partial r", sprintf("%g%% CI", 100 * level))
  format_pair_columns(table, Filter(length, columns), total)
}

# With the name of each pair first, in the room that is left.
format_pair_columns <- function(table, columns, total) {
  widths <- pmax(nchar(names(columns)), vapply(columns, function(x) max(text_width(x)), 0L))
  pairs <- list(Edge = pair_names(table$from, table$to, name_width(sum(widths + 2L))))
  format_columns(c(pairs, columns), total, "edge_table()")
}

# Some rows of a table of tested pairs, out of `total`. `labels` is a list of named text columns.
format_tests <- function(table, labels, name, values, total) {
  if (nrow(table) == 0L) {
    return(NULL)
  }
  adjusted <- replace(format_fixed(table$p_adjusted), which(table$p_adjusted < 0.001), "< 0.001")
  columns <- c(
    lapply(labels, clip_names), stats::setNames(list(format_fixed(values)), name),
    list(SE = format_fixed(table$std_error), `Adjusted p` = adjusted)
  )
  format_pair_columns(table, columns, total)
}
