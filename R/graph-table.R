# Graphs from lists of edges: tables, pairs and sets.

graph_from_table <- function(x, context) {
  columns <- match(c("from", "to"), tolower(colnames(x)))
  if (!anyNA(columns) && !identical(rownames(x), colnames(x))) {
    x <- as.data.frame(x)
    return(graph_from_ends(x[[columns[1L]]], x[[columns[2L]]], context, present_rows(x)))
  }
  adjacency <- if (is.data.frame(x)) frame_as_adjacency(x) else x
  if (is_adjacency(adjacency, context$arg)) {
    return(graph_from_adjacency(adjacency, context))
  }
  if (ncol(x) != 2L) {
    abort_ggm("graph", c(
      "{.arg {context$arg}} has {nrow(x)} row{?s} and {ncol(x)} column{?s}, and is not a graph.",
      i = "Give a square matrix of numbers, or edges in two columns or in columns `from` and `to`."
    ))
  }
  x <- as.data.frame(x)
  graph_from_ends(x[[1L]], x[[2L]], context)
}

# edge_table(all = TRUE) lists absent pairs too.
present_rows <- function(table) {
  if (!is.null(table[["status"]]) && all(table$status %in% c("present", "absent", "unobserved"))) {
    table$status == "present"
  } else if (is.numeric(table[["partial_correlation"]])) {
    !table$partial_correlation %in% 0
  } else {
    TRUE
  }
}

graph_from_vector <- function(x, context) {
  if (is.list(x) && setequal(names(x), c("from", "to"))) {
    return(graph_from_table(as.data.frame(x), context))
  }
  if (is.list(x) && any(names(x) %in% c(unlist(x), context$nodes))) {
    abort_ggm("graph", c(
      "{.arg {context$arg}} is a list named by nodes, so it could hold neighbours or joined sets.",
      i = "Give an unnamed list of pairs, or a table with two columns."
    ))
  }
  if (!is.list(x) && !length(x) %in% c(0L, 2L)) {
    abort_ggm("graph", c(
      "{.arg {context$arg}} is a vector of {length(x)} value{?s}, and an edge has two ends.",
      i = 'Write one edge as {.code c("a", "b")}, and more as {.code ~ a:b + c:d} or a list.'
    ))
  }
  graph_from_sets(if (is.list(x)) x else list(x), context)
}

graph_from_sets <- function(sets, context) {
  sets <- lapply(sets[lengths(sets) > 0L], function(set) {
    if (!is.atomic(set) || !is.null(dim(set))) abort_argument(set, context$arg, "a list of pairs")
    as.vector(set)
  })
  sizes <- lengths(sets, use.names = FALSE)
  check_edge_count(sum(choose(sizes, 2)))
  later <- rep.int(sizes, sizes) - sequence(sizes)
  first <- seq_along(later)
  graph_from_labels(
    unlist(sets, use.names = FALSE), rep.int(first, later), sequence(later, first + 1L), context
  )
}

graph_from_ends <- function(from, to, context, present = TRUE) {
  if (!is.numeric(from) || !is.numeric(to)) {
    from <- if (length(from) > 0L) as_node_names(from, context$arg)
    to <- if (length(to) > 0L) as_node_names(to, context$arg)
  }
  rows <- which(rep_len(present, length(from)))
  graph_from_labels(c(rbind(from, to)), 2L * rows - 1L, 2L * rows, context)
}

# The graph that joins labels[from] to labels[to].
graph_from_labels <- function(labels, from, to, context) {
  names <- if (length(labels) > 0L) labels_as_names(labels, context) else character()
  nodes <- unique(if (is.numeric(labels)) names[order(labels)] else names)
  positions <- match(names, nodes)
  loops <- unique(names[from[positions[from] == positions[to]]])
  if (length(loops) > 0) {
    abort_ggm("graph", c(
      "{.arg {context$arg}} joins {.val {few(loops)}} to {?itself/themselves}.",
      i = "An edge needs two different nodes."
    ))
  }
  graph_from_positions(nodes, positions[from], positions[to])
}

labels_as_names <- function(labels, context) {
  names <- as_node_names(labels, context$arg)
  nodes <- context$nodes
  if (!is.numeric(labels) || is.null(nodes) || any(grepl("^[0-9]+$", nodes))) {
    return(names)
  }
  require_positions(context)
  outside <- unique(names[!labels %in% seq_along(nodes)])
  if (length(outside) > 0) {
    abort_ggm("unknown_variable", c(
      "{.arg {context$arg}} has {few(outside)}, and positions run from 1 to {length(nodes)}.",
      i = "Give the variables by name."
    ))
  }
  nodes[labels]
}
