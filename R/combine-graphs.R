#' Join graphs on overlapping sets of nodes
#'
#' Makes one graph on all the nodes, matched by name. Each graph has a say only on the pairs among
#' its own nodes, and an estimate only on the pairs that its data measured together. A *conflict* is
#' an edge that one graph has and another with a say lacks. To work from data, use
#' [combine_studies()].
#'
#' @param graphs A list of graphs, each in any form that [ggm_graph()] takes, or of estimates.
#' @param conflict A string: what to do with a conflict. `"error"` stops and names the edges,
#'   `"union"` keeps the edge, `"intersection"` drops it, and `"majority"` keeps it unless the
#'   graphs that lack it outweigh those that have it. A tied vote keeps the edge.
#' @param weights For `"majority"`, a numeric vector with a positive weight for each graph, such as
#'   its sample size; matched by name if both it and `graphs` have names. `NULL` gives a vote each.
#' @param ... Must be empty.
#' @return A `ggm_graph`.
#' @seealso [check_combination()] lists the conflicts.
#' @family graphs
#' @examples
#' combine_graphs(list(~ a:b + b:c, ~ b:c + c:d))
#'
#' graphs <- list(padua = ~ a:b:c, oslo = ~ a:b + b:c + c:d)
#' combine_graphs(graphs, conflict = "majority", weights = c(padua = 40, oslo = 200))
#' @export
combine_graphs <- function(graphs, conflict = c("error", "union", "intersection", "majority"),
                           weights = NULL, ...) {
  check_no_dots(...)
  conflict <- match_choice(conflict)
  votes <- edge_votes(graphs)
  weights <- vote_weights(weights, graphs)
  settle_votes(votes, conflict, weights)
}

settle_votes <- function(votes, conflict, weights) {
  disputed <- count_votes(votes, "lack") > 0
  if (conflict == "error" && any(disputed)) {
    abort_conflict(votes$edges[disputed, , drop = FALSE], votes$nodes)
  }
  kept <- switch(conflict,
    intersection = !disputed,
    majority = wins_vote(votes, weights),
    rep_len(TRUE, length(disputed))
  )
  new_graph(votes$nodes, votes$edges[kept, , drop = FALSE])
}

# The margin keeps a tie from turning on the rounding of sums.
wins_vote <- function(votes, weights) {
  count_votes(votes, "have", weights) * (1 + 1e-12) >= count_votes(votes, "lack", weights)
}

abort_conflict <- function(edges, nodes) {
  abort_ggm("conflict", c(
    "The graphs disagree on {nrow(edges)} edge{?s}: {.val {few(edge_labels(edges, nodes))}}.",
    i = 'Set {.arg conflict} to "majority", "union" or "intersection".'
  ), edges = edge_frame(edges, nodes))
}

vote_weights <- function(weights, graphs) {
  if (is.null(weights)) {
    return(rep(1, length(graphs)))
  }
  valid <- is.numeric(weights) && all(is.finite(weights) & weights > 0)
  if (!valid || length(weights) != length(graphs)) {
    abort_argument(weights, "weights", paste(length(graphs), "positive numbers, one a graph"))
  }
  as.numeric(if (is.null(names(weights))) weights else weights_by_name(weights, graphs))
}

weights_by_name <- function(weights, graphs) {
  if (is.null(names(graphs)) || identical(names(weights), names(graphs))) {
    return(weights)
  }
  places <- match(names(graphs), names(weights))
  if (anyNA(places) || anyDuplicated(places)) {
    abort_ggm("argument", c(
      "The names of {.arg weights} are not those of {.arg graphs}.",
      i = "The graphs are {.val {few(names(graphs))}}."
    ))
  }
  weights[places]
}
