# What each of several graphs says about the edges that any of them has. A graph with `sources`, the
# studies behind it, is silent on the pairs that they did not observe.
#
# graphs:     the named list of ggm_graph objects.
# nodes:      all their nodes.
# places:     for each graph, the positions of its nodes in `nodes`.
# edges:      the edges of the union.
# have, lack: for each graph, the rows of `edges` that it has, and that it could have and lacks.
edge_votes <- function(inputs, sources = lapply(inputs, estimate_sources)) {
  graphs <- as_graphs(inputs)
  nodes <- unique(unlist(lapply(graphs, `[[`, "nodes"), use.names = FALSE))
  places <- match_each(lapply(graphs, `[[`, "nodes"), nodes)
  keys <- Map(function(graph, place) {
    from <- place[graph$edges[, 1L]]
    to <- place[graph$edges[, 2L]]
    edge_keys(oriented_pairs(from, to), length(nodes))
  }, graphs, places)
  distinct <- sort(unique(unlist(keys, use.names = FALSE)))
  edges <- edges_from_keys(distinct, length(nodes))
  have <- match_each(keys, distinct)
  counts <- tabulate(edges[, 1L], length(nodes))
  starts <- cumsum(counts) - counts + 1L
  lack <- Map(function(studies, place, had) {
    rows <- sequence(counts[place], starts[place])
    rows <- rows[edges[rows, 2L] %in% place & !rows %in% had]
    rows[was_measured(studies, edges[rows, , drop = FALSE], nodes)]
  }, sources, places, have)
  list(graphs = graphs, nodes = nodes, places = places, edges = edges, have = have, lack = lack)
}

as_graphs <- function(graphs) {
  if (!is.list(graphs) || length(graphs) == 0L || is.object(graphs)) {
    abort_argument(graphs, "graphs", "a list of one or more graphs")
  }
  labels <- rlang::names2(graphs)
  labels[labels == ""] <- which(labels == "")
  args <- sprintf("graphs[[%d]]", seq_along(graphs))
  stats::setNames(Map(as_graph, graphs, arg = args, by_position = FALSE), labels)
}

estimate_sources <- function(input) {
  if (inherits(input, "ggm_estimate")) input$studies
}

was_measured <- function(studies, edges, nodes) {
  if (is.null(studies) || nrow(edges) == 0L) {
    return(rep_len(TRUE, nrow(edges)))
  }
  ends <- matrix(match(nodes[edges], studies_variables(studies)), ncol = 2L)
  ends <- oriented_pairs(ends[, 1L], ends[, 2L])
  studies_pair_sizes(studies, ends) > 0
}

# For each edge, the total weight of the graphs on one `side`: "have" or "lack".
count_votes <- function(votes, side, weights = rep(1L, length(votes$graphs))) {
  totals <- integer(nrow(votes$edges))
  for (k in seq_along(weights)) {
    rows <- votes[[side]][[k]]
    totals[rows] <- totals[rows] + weights[k]
  }
  totals
}
