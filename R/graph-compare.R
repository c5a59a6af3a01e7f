#' Compare a graph with the truth
#'
#' Counts the edges that an estimated graph gets right and wrong. Nodes are matched by name. One
#' graph may leave out some of the other's nodes, as a formula or edge table does with nodes that
#' have no edge; it is then taken to have no edge at them.
#'
#' @param estimate,truth Graphs in any form that [ggm_graph()] takes, or estimates.
#' @param ... Must be empty.
#' @return A `ggm_comparison`, a list with:
#'   * `true_positives`, `false_positives`, `false_negatives`, `true_negatives`: counts of pairs.
#'   * `wrong_edges`: the false positives and false negatives together.
#'   * `precision`: the share of the estimate's edges that are true; `NA` if it has none.
#'   * `recall`: the share of the true edges that it finds; `NA` if there are none.
#'   * `extra`, `missing`: data frames of the wrong edges, with columns `from` and `to`.
#' @family graphs
#' @examples
#' compare_graphs(~ a:b + b:c + a:d, truth = ~ a:b + b:c + c:d)
#' @export
compare_graphs <- function(estimate, truth, ...) {
  check_no_dots(...)
  nodes <- compared_nodes(as_graph(estimate, arg = "estimate"), as_graph(truth, arg = "truth"))
  found <- as_graph(estimate, nodes, "estimate")$edges
  true <- as_graph(truth, nodes, "truth")$edges
  extra <- setdiff_edges(found, true, length(nodes))
  missing <- setdiff_edges(true, found, length(nodes))
  right <- nrow(found) - nrow(extra)
  share_right <- function(edges) if (nrow(edges) > 0L) right / nrow(edges) else NA_real_
  structure(list(
    true_positives = right, false_positives = nrow(extra), false_negatives = nrow(missing),
    true_negatives = choose(length(nodes), 2) - nrow(found) - nrow(missing),
    wrong_edges = nrow(extra) + nrow(missing),
    precision = share_right(found), recall = share_right(true),
    extra = edge_frame(extra, nodes), missing = edge_frame(missing, nodes)
  ), class = "ggm_comparison")
}

compared_nodes <- function(estimate, truth) {
  unnamed <- identical(estimate$nodes, sprintf("V%d", seq_along(truth$nodes)))
  if (unnamed || all(estimate$nodes %in% truth$nodes)) truth$nodes else estimate$nodes
}

#' @export
print.ggm_comparison <- function(x, ...) {
  listed <- function(label, edges) {
    first <- utils::head(edges, 20L)
    if (nrow(first) > 0L) paste(label, toString(paste(first$from, "--", first$to), width = 70))
  }
  writeLines(c(
    sprintf(
      "Edges: %d right, %d extra, %d missing", x$true_positives, x$false_positives,
      x$false_negatives
    ),
    sprintf("Precision %.3g, recall %.3g", x$precision, x$recall),
    listed("Extra:  ", x$extra), listed("Missing:", x$missing)
  ))
  invisible(x)
}
