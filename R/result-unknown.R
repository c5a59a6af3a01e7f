# What the data can't tell about a pair.

evidence_kinds <- c("edge", "negligible", "inconclusive", "unobserved")

# `limits` has a row for each pair.
pair_kinds <- function(status, limits, margin) {
  inside <- limits[, 1L] > -margin & limits[, 2L] < margin
  kinds <- ifelse(inside & !is.na(inside), "negligible", "inconclusive")
  ifelse(status == "absent", kinds, ifelse(status == "present", "edge", "unobserved"))
}

# The kind of every pair of an estimate, at the 95% level.
all_pair_kinds <- function(x, margin = formals(pair_table)$margin) {
  pairs <- all_edges(length(x$graph$nodes))
  status <- pair_status(x, pairs)
  absent <- status == "absent"
  limits <- matrix(NA_real_, nrow(pairs), 2L)
  if (any(absent)) {
    judged <- judge_pairs(x, pairs[absent, , drop = FALSE])$partial
    limits[absent, ] <- evidence_limits(judged, c(0.025, 0.975))
  }
  pair_kinds(status, limits, margin)
}

# For each edge a -- s: whether s has a stronger edge to some b that was never measured with a. A
# true edge a -- b would then show as a -- s, in the studies that lack b.
indirect_edges <- function(x) {
  edges <- x$graph$edges
  unobserved <- unobserved_pairs(x)
  if (nrow(unobserved) == 0L) {
    return(logical(nrow(edges)))
  }
  size <- length(x$graph$nodes)
  strength <- rep(abs(edge_partial_correlations(x$precision)), 2L)
  by_node <- order(c(edges), -strength)
  others <- c(edges[, 2:1])[by_node]
  stronger <- sequence(tabulate(edges, size)) - 1L
  own <- rep.int(seq_along(others), stronger)
  rivals <- others[own - sequence(stronger)]
  hidden <- edges_in(oriented_pairs(others[own], rivals), unobserved, size)
  seq_len(nrow(edges)) %in% rep(seq_len(nrow(edges)), 2L)[by_node[own[hidden]]]
}

# A bound is the narrowest from up to this many sets of variables.
most_bounding_sets <- 8L

# The least and the greatest correlation of each `unobserved` pair, as two columns. Variables that
# were seen with the same others share their work.
correlation_bounds <- function(correlation, unobserved) {
  apart <- symmetric_matrix(unobserved, 1, ncol(correlation)) > 0
  kind <- gap_patterns(apart)
  ends <- matrix(kind[unobserved], ncol = 2L)
  bounds <- matrix(c(-1, 1), nrow(unobserved), 2L, byrow = TRUE)
  for (rows in split(seq_len(nrow(ends)), edge_keys(ends, max(kind)))) {
    pairs <- unobserved[rows, , drop = FALSE]
    links <- which(!apart[, pairs[1L, 1L]] & !apart[, pairs[1L, 2L]])
    strength <- abs(correlation[links, pairs[1L, 1L]]) + abs(correlation[links, pairs[1L, 2L]])
    for (set in observed_sets(links[order(-strength)], apart)) {
      found <- bounds_given(correlation, pairs, set)
      bounds[rows, ] <- c(pmax(bounds[rows, 1L], found[, 1L]), pmin(bounds[rows, 2L], found[, 2L]))
    }
  }
  bounds
}

# Largest sets among `links` whose pairs were all observed, each with a variable that the earlier
# ones lack.
observed_sets <- function(links, apart) {
  sets <- list()
  left <- links
  while (length(left) > 0L && length(sets) < most_bounding_sets) {
    open <- union(left, links)
    set <- integer()
    while (length(open) > 0L) {
      set <- c(set, open[1L])
      open <- open[-1L][!apart[open[-1L], open[1L]]]
    }
    sets <- c(sets, list(set))
    left <- setdiff(left, set)
  }
  sets
}

# A pair's partial correlation given `set` may be anything from -1 to 1.
bounds_given <- function(correlation, pairs, set) {
  runtime <- native_runtime()
  ends <- unique(c(pairs))
  links <- correlation[ends, set, drop = FALSE]
  inverse <- cpp_inverse(correlation[set, set, drop = FALSE], runtime)
  explained <- cpp_tcrossprod(cpp_tcrossprod(links, inverse, runtime), links, runtime)
  places <- matrix(match(pairs, ends), ncol = 2L)
  left <- sqrt(pmax(1 - diag(explained), 0))
  explained[places] + outer(left[places[, 1L]] * left[places[, 2L]], c(-1, 1))
}

# Fields of a printed estimate.
evidence_fields <- function(x) {
  size <- length(x$graph$nodes)
  if (size < 2L || size > summarised_pair_limit) {
    return(NULL)
  }
  counts <- tabulate(match(all_pair_kinds(x), evidence_kinds), length(evidence_kinds))
  words <- c(
    "with an edge", sprintf("negligible (within %g of 0)", formals(pair_table)$margin),
    evidence_kinds[3:4]
  )
  indirect <- x$graph$edges[indirect_edges(x), , drop = FALSE]
  c(
    Pairs = toString(paste(format_count(counts), words)[counts > 0L]),
    Caution = if (nrow(indirect) > 0L) {
      sprintf(
        "%s could come from an edge on an unobserved pair (%s)", count_of(nrow(indirect), "edge"),
        list_pairs(indirect, x$graph$nodes)
      )
    }
  )
}

plot_evidence <- function(x, margin = 0.1, ...) {
  check_no_dots(...)
  check_number(margin, 0, 1, open = TRUE)
  nodes <- x$graph$nodes
  check_size(length(nodes), compared_variable_limit, "A plot of the evidence", "Use pair_table().")
  pairs <- all_edges(length(nodes))
  cells <- data.frame(
    row = c(pairs), column = c(pairs[, 2:1]),
    fill = factor(rep(all_pair_kinds(x, margin), 2L), evidence_kinds)
  )
  fills <- c(plot_colours[["positive"]], "grey92", plot_colours[["accent"]], plot_colours[["ink"]])
  tile_plot(cells, nodes, nodes) +
    ggplot2::scale_fill_manual(
      NULL,
      values = fills, drop = FALSE, guide = ggplot2::guide_legend(nrow = 2L)
    ) +
    plot_titles(
      "What the data say about each pair",
      caption = sprintf("A negligible pair has its 95%% interval within %g of 0.", margin)
    )
}
