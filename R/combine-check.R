#' Check whether graphs combine into one graphical model
#'
#' The models of several graphs combine into the model of their union when three conditions hold.
#'
#' 1. **No conflict**: the graphs agree on every pair of nodes that they share.
#' 2. **Running intersection**: the graphs can be put in an order in which each meets all those
#'    before it inside a single one of them, its neighbour. Two graphs always can.
#' 3. **Collapsibility**: each graph and its neighbour are both collapsible onto their shared nodes
#'    (see [is_collapsible()]).
#'
#' Otherwise [combine_graphs()] still gives a graph, but a distribution that follows it need not
#' follow each of the separate graphs on that graph's nodes. Real studies rarely meet the
#' conditions; the default method of [combine_studies()] does not need them.
#'
#' @inheritParams combine_graphs
#' @return A `ggm_combination_check`, a list with:
#'   * `graphical`: `TRUE` when all three conditions hold.
#'   * `reasons`: a character vector with a sentence for each condition that fails.
#'   * `conflicts`: a data frame of the disputed edges, with `from`, `to`, and the numbers of graphs
#'     that `have` and `lack` each.
#'   * `running_intersection`, `collapsible`: `TRUE` or `FALSE`.
#'   * `order`: the graphs' names, in an order with running intersection if there is one.
#'   * `overlaps`: a data frame with a row for each `graph` and each `neighbour` of it: the number
#'     of `shared` nodes, and whether the graph is `collapsible` onto them.
#' @references Massa, M. S. and Lauritzen, S. L. (2010). Combining statistical models. In
#'   *Algebraic Methods in Statistics and Probability II*. American Mathematical Society.
#' @family graphs
#' @examples
#' check_combination(list(~ a:b + b:c, ~ b:c + c:d))
#' check_combination(list(padua = ~ a:b + a:c, oslo = ~ b:c + c:d))
#' @export
check_combination <- function(graphs, ...) {
  check_no_dots(...)
  check_votes(edge_votes(graphs))
}

check_votes <- function(votes) {
  lack <- count_votes(votes, "lack")
  disputed <- lack > 0L
  conflicts <- edge_frame(
    votes$edges[disputed, , drop = FALSE], votes$nodes,
    have = count_votes(votes, "have")[disputed], lack = lack[disputed]
  )
  chain <- order_node_sets(votes$places, length(votes$nodes))
  overlaps <- check_overlaps(votes, chain$neighbours)
  labels <- names(votes$graphs)
  reasons <- combination_faults(conflicts, labels[!chain$running], overlaps)
  structure(list(
    graphical = length(reasons) == 0L, reasons = reasons, conflicts = conflicts,
    running_intersection = all(chain$running), collapsible = all(overlaps$collapsible),
    order = labels[chain$order], overlaps = overlaps
  ), class = "ggm_combination_check")
}

# Maximum cardinality search: always take the set with most nodes already reached. If any order has
# running intersection then this one has, each set's neighbour being the last to bring it a node.
order_node_sets <- function(sets, size) {
  holders <- split(rep.int(seq_along(sets), lengths(sets)), factor(unlist(sets), seq_len(size)))
  reached_at <- integer(size)
  counts <- numeric(length(sets))
  order <- integer(length(sets))
  neighbours <- rep(NA_integer_, length(sets))
  running <- rep(TRUE, length(sets))
  for (step in seq_along(sets)) {
    k <- order[step] <- which.max(counts)
    counts[k] <- -Inf
    old <- reached_at[sets[[k]]] > 0L
    if (any(old)) {
      neighbours[k] <- order[max(reached_at[sets[[k]]])]
      running[k] <- all(sets[[k]][old] %in% sets[[neighbours[k]]])
    }
    reached_at[sets[[k]][!old]] <- step
    for (holding in holders[sets[[k]][!old]]) counts[holding] <- counts[holding] + 1
  }
  list(order = order, neighbours = neighbours, running = running)
}

check_overlaps <- function(votes, neighbours) {
  linked <- which(!is.na(neighbours))
  graph <- c(rbind(neighbours[linked], linked))
  neighbour <- c(rbind(linked, neighbours[linked]))
  places <- votes$places
  shared <- Map(function(own, other) which(own %in% other), places[graph], places[neighbour])
  list2DF(list(
    graph = names(votes$graphs)[graph], neighbour = names(votes$graphs)[neighbour],
    shared = lengths(shared),
    collapsible = as.logical(Map(cpp_is_collapsible, votes$graphs[graph], shared))
  ))
}

combination_faults <- function(conflicts, closing, overlaps) {
  stuck <- unique(overlaps$graph[!overlaps$collapsible])
  faults <- c(
    "The graphs disagree on {nrow(conflicts)} edge{?s}.",
    "No order has running intersection: {.val {few(closing)}} clos{?es/e} a cycle of overlaps.",
    "{cli::qty(stuck)}Graph{?s} {.val {few(stuck)}} {?is/are} not collapsible onto an overlap."
  )
  failed <- c(nrow(conflicts), length(closing), length(stuck)) > 0L
  cli::ansi_strip(format_bullets(faults[failed], environment()))
}

#' @export
print.ggm_combination_check <- function(x, ...) {
  verdict <- if (x$graphical) "combine" else "do not meet the conditions to combine"
  cat("The graphs", verdict, "into one graphical model.\n")
  for (reason in x$reasons) writeLines(strwrap(paste("*", reason), exdent = 2))
  print_first_rows(nrow(x$conflicts), function(rows) x$conflicts[rows, ])
  invisible(x)
}
