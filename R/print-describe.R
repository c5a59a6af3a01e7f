# The sentences that printing, summaries and captions share.

# The nodes that have an edge, those with most first.
hubs <- function(graph) {
  degrees <- node_degrees(graph)
  order(-degrees)[seq_len(sum(degrees > 0L))]
}

strongest_edges <- function(x) {
  order(-abs(edge_partial_correlations(x$precision)))
}

count_studies <- function(x) {
  count_of(length(x$studies), "study", "studies")
}

describe_size <- function(graph) {
  paste(count_of(nrow(graph$edges), "edge"), "among", count_of(length(graph$nodes), "variable"))
}

describe_degrees <- function(graph) {
  degrees <- node_degrees(graph)
  top <- utils::head(hubs(graph), 3L)
  if (length(top) == 0L) {
    return(NULL)
  }
  most <- sprintf("%s (%s)", clip_names(graph$nodes[top], 16L), format_count(degrees[top]))
  paste0(toString(most), if (any(degrees == 0L)) {
    paste(";", count_of(sum(degrees == 0L), "variable"), "with no edge")
  })
}

describe_sample <- function(study) {
  paste0(count_of(study$rows, "individual"), if (round(study$n) < round(study$rows)) {
    sprintf(", worth %s after missing values", format_count(study$n))
  })
}

describe_studies <- function(x) {
  parent <- attr(x$studies, "parent")
  if (!is.null(parent)) {
    return(paste(count_of(length(x$studies), "set"), "of variables on", describe_sample(parent)))
  }
  rows <- study_field(x$studies, "rows")
  each <- if (length(rows) > 1L) sprintf(" (%s each)", format_range(rows))
  paste0(
    format_count(length(rows)), describe_clusters(x$studies), ", with ",
    count_of(sum(rows), "individual"), each
  )
}

describe_clusters <- function(studies) {
  count <- length(study_clusters(studies))
  if (count < length(studies)) paste(" in", count_of(count, "cluster")) else ""
}

describe_overlap <- function(x) {
  size <- length(x$graph$nodes)
  everywhere <- sum(rowSums(studies_incidence(x$studies)) == length(x$studies))
  if (everywhere == size) {
    return("every study has every variable")
  }
  sprintf(
    "%s of %s in each; %s in all", format_range(study_widths(x$studies)),
    count_of(size, "variable"), if (everywhere == 0L) "none" else format_count(everywhere)
  )
}

describe_unobserved <- function(x) {
  pairs <- unobserved_pairs(x)
  if (nrow(pairs) > 0L) {
    sprintf(
      "%s never measured together (%s): no edge, and the model fills in the covariance",
      count_of(nrow(pairs), "pair"), list_pairs(pairs, x$graph$nodes)
    )
  }
}

# Printing looks for the edges that vary most among this many of the strongest.
most_examined_edges <- 500L

# Whether the studies agree and, if not, which studies and edges stand out.
agreement_fields <- function(x) {
  if (!is_combination(x) || !is.null(attr(x$studies, "parent"))) {
    return(NULL)
  }
  x <- in_current_format(x)
  test <- x$heterogeneity
  if (is.na(test$p_value)) {
    return(c(Agreement = "can't be tested: no two studies share a pair of variables"))
  }
  disagree <- test$p_value < 0.05
  strong <- sort(utils::head(strongest_edges(x), most_examined_edges))
  handling <- if (x$effects == "random") "allowed for" else "ignored"
  verdict <- paste0(
    if (disagree) "the studies disagree" else "no sign that the studies differ",
    " (", format_p_value(test$p_value),
    if (test$tau > 0) sprintf("; %s, %s", describe_scatter(test$tau), handling), ")"
  )
  c(
    Agreement = verdict, Outlying = describe_outlying(study_heterogeneity(x, test)),
    `Vary most` = if (disagree) describe_varying(
      edge_scatter(x, x$graph$edges[strong, , drop = FALSE])
    )
  )
}

describe_conflicts <- function(x) {
  if (is.null(x$check)) {
    return(NULL)
  }
  conflicts <- x$check$conflicts
  if (nrow(conflicts) == 0L) {
    return("none between the studies' graphs")
  }
  nodes <- x$graph$nodes
  pairs <- tidy_edges(match(conflicts$from, nodes), match(conflicts$to, nodes), length(nodes))
  kept <- sum(edges_in(pairs, x$graph$edges, length(nodes)))
  sprintf(
    "%s in dispute, settled by %s: %s kept, %s dropped", count_of(nrow(pairs), "edge"),
    x$conflict, format_count(kept), format_count(nrow(pairs) - kept)
  )
}

# The head of a printed estimate, as fields for format_fields().
overview_fields <- function(x) {
  source <- if (is_combination(x)) {
    c(Studies = describe_studies(x), Overlap = describe_overlap(x))
  } else {
    c(Data = describe_sample(x$studies[[1L]]))
  }
  c(
    Method = x$method, unname(describe_method(x)), Factors = describe_factors(x), source,
    Unobserved = describe_unobserved(x),
    evidence_fields(x), Conflicts = describe_conflicts(x), agreement_fields(x)
  )
}

model_title <- function(x) {
  paste("Gaussian graphical model:", describe_size(x$graph))
}
