plot_forest <- function(x, edge = NULL, measure = c("partial", "correlation"), studies = NULL,
                        ...) {
  check_no_dots(...)
  partial <- match_choice(measure) == "partial"
  pair <- forest_pair(x, edge)
  neighbours <- neighbour_lists(x$graph$edges, length(x$graph$nodes))
  controls <- if (partial) pair_neighbours(neighbours, pair) else integer()
  evidence <- edge_evidence(x, pair, controls)
  combined <- combined_evidence(x, pair, controls, partial)
  caption <- forest_caption(x, nrow(evidence), partial)
  if (!is.null(studies)) {
    evidence <- evidence[evidence$study %in% names(x$studies)[shown_studies(x, studies)], ]
  }
  evidence <- evidence[order(!evidence$complete, -evidence$estimate), ]
  evidence$row <- seq_len(nrow(evidence))
  combined$row <- nrow(evidence) + 1L
  names <- x$graph$nodes[pair]
  ggplot2::ggplot(evidence, aes(.data$estimate, .data$row)) +
    plot_theme() +
    reference_line(0) +
    reference_line(combined$estimate, linetype = "dashed") +
    forest_layers(evidence, combined) +
    name_axis("y", c(clip_studies(evidence$study, 28L), "Combined")) +
    plot_titles(
      paste(pair_names(names[1L], names[2L]), "in each study"),
      forest_subtitle(x$graph$nodes[controls], evidence, partial), caption,
      x = if (partial) "Partial correlation" else "Correlation"
    )
}

# The positions of the user's `edge`, or else of the strongest.
forest_pair <- function(x, edge) {
  if (is.null(edge) && nrow(x$graph$edges) > 0L) {
    return(x$graph$edges[strongest_edges(x)[1L], ])
  }
  if (rlang::is_string(edge)) {
    edges <- x$graph$edges
    edge <- x$graph$nodes[edges[edge_labels(edges, x$graph$nodes) == edge, ]]
  }
  if (!is.character(edge) || length(edge) != 2L || anyDuplicated(edge) > 0L) {
    abort_ggm("argument", "{.arg edge} must name two variables, as in {.code c(\"a\", \"b\")}.")
  }
  pair <- sort(match_variables(edge, x$graph$nodes, "edge"))
  if (edges_in(rbind(pair), unobserved_pairs(x), length(x$graph$nodes))) {
    check_observed(rbind(pair), x$graph$nodes, "edge")
  }
  pair
}

# The model's value, with an interval where it is the partial correlation of an edge.
combined_evidence <- function(x, pair, controls, partial) {
  estimate <- leading_partial_correlation(inverse_among(x$precision, c(pair, controls)))
  edge <- which(edges_in(x$graph$edges, rbind(pair), length(x$graph$nodes)))
  bounds <- if (partial && length(edge) == 1L) stats::confint(x, edge) else c(estimate, estimate)
  data.frame(estimate = estimate, lower = bounds[1L], upper = bounds[2L])
}

forest_layers <- function(evidence, combined) {
  dot <- min(2.5, 16 / sqrt(nrow(evidence)))
  list(
    ggplot2::geom_linerange(
      aes(xmin = .data$lower, xmax = .data$upper, colour = .data$complete),
      linewidth = dot / 5, show.legend = FALSE
    ),
    ggplot2::geom_point(
      aes(colour = .data$complete, shape = .data$complete),
      size = dot, show.legend = !all(evidence$complete)
    ),
    ggplot2::geom_point(
      aes(x = .data$expected), evidence[!evidence$complete, ],
      shape = 4, size = dot, colour = plot_colours[["negative"]]
    ),
    ggplot2::geom_linerange(aes(xmin = .data$lower, xmax = .data$upper), combined, na.rm = TRUE),
    ggplot2::geom_point(data = combined, shape = 18, size = 4),
    chosen_scales(c("holds all of them fixed", "holds only some fixed"))
  )
}

forest_subtitle <- function(controls, evidence, partial) {
  if (!partial) {
    return("Ordinary correlations, which are comparable whatever else a study measured.")
  }
  if (length(controls) == 0L) {
    return("The pair has no neighbours in the graph, so nothing is held fixed.")
  }
  c(
    sprintf("Holding fixed the pair's neighbours: %s.", list_some(clip_names(controls))),
    if (!all(evidence$complete)) {
      "A study that holds only some fixed estimates another quantity, whose combined value is its
      cross."
    }
  )
}

forest_caption <- function(x, seen, partial) {
  c(
    sprintf("%s of %s measured both.", format_count(seen), count_studies(x)),
    "Bars are 95% intervals.",
    if (partial && is.null(x$selector)) "The combined one takes the graph as given."
  )
}
