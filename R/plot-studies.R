# The combined network at the left, and a grid of small copies at the right, one for each study.
# Facets can't differ in size, so the copies are placed by hand in one panel.
plot_studies <- function(x, studies = NULL, ...) {
  view <- network_view(x, ...)
  graph <- x$graph
  size <- length(graph$nodes)
  shown <- shown_studies(x, studies, if (size <= 10L) 36L else 9L)
  cells <- study_cells(length(shown))
  copies <- lapply(seq_along(shown), function(k) study_copy(x, shown[k], view$nodes, cells[k, ]))
  gather <- function(field) do.call(rbind, lapply(copies, `[[`, field))
  combined <- edge_segments(graph$edges, view$nodes, edge_partial_correlations(x$precision))
  unobserved <- unobserved_pairs(x)
  title <- data.frame(x = 0.5, y = 1.07 + max(view$nodes$radius), label = "Combined", room = 0.25)
  behind <- list(
    cell_layers(cells, names(x$studies)[shown]), geom_fitted_text(title, broken = FALSE)
  )
  caption <- c(network_caption(graph, unobserved), studies_caption(x, shown), view$caption)
  network_plot(view, combined, unobserved, behind, gather("segments")) +
    copy_node_layers(gather("nodes"), size, cells$height[1L]) +
    plot_titles(NULL, caption = caption)
}

# The positions of the user's `studies`, or else of the `limit` largest.
shown_studies <- function(x, studies, limit) {
  if (length(studies) > 0L) {
    return(vapply(studies, study_position, 1L, x = x, USE.NAMES = FALSE))
  }
  sort(utils::head(order(-study_field(x$studies, "rows")), limit))
}

study_cells <- function(count) {
  columns <- if (count <= 2L) 1L else ceiling(sqrt(count))
  rows <- max(2L, ceiling(count / columns))
  width <- min(0.3 + 0.45 * columns, 1.8) / columns
  height <- 1.5 / rows
  index <- seq_len(count) - 1L
  data.frame(
    left = 1.22 + index %% columns * width, top = 1.28 - index %/% columns * height,
    width = width, height = height
  )
}

study_copy <- function(x, position, nodes, cell) {
  study <- x$studies[[position]]
  placed <- data.frame(
    x = cell$left + cell$width * (0.12 + 0.76 * nodes$x),
    y = cell$top - cell$height * (0.9 - 0.64 * nodes$y)
  )
  measured <- match(study$variables, x$graph$nodes)
  own <- study_network(x, position)
  list(
    segments = edge_segments(
      own$edges, placed[measured, ], own$strength, min(0.6, 1.2 * cell$height)
    ),
    nodes = cbind(placed, measured = seq_len(nrow(placed)) %in% measured)
  )
}

# A study's own selection where it made one, and otherwise its evidence on the combined edges.
study_network <- function(x, position) {
  study <- x$studies[[position]]
  selection <- x$selections[[position]]
  if (inherits(selection, "ggm_estimate") && identical(selection$graph$nodes, study$variables)) {
    strength <- edge_partial_correlations(selection$precision)
    return(list(edges = selection$graph$edges, strength = strength))
  }
  edges <- edges_among(as_graph(selection %||% x), study$variables)
  edges <- setdiff_edges(edges, study$unobserved, length(study$variables))
  list(edges = edges, strength = study_partial_correlations(study, edges))
}

cell_layers <- function(cells, names) {
  cells$x <- cells$left + cells$width / 2
  cells$y <- cells$top - cells$height / 2
  titles <- data.frame(
    x = cells$x, y = cells$top - 0.11 * cells$height, room = 0.47 * cells$width,
    label = clip_studies(names, max(14L, round(cells$width[1L] * 35)))
  )
  list(
    ggplot2::geom_tile(
      data = cells, width = 0.96 * cells$width[1L], height = 0.96 * cells$height[1L],
      fill = "grey96"
    ),
    geom_fitted_text(titles, broken = FALSE)
  )
}

copy_node_layers <- function(nodes, size, height) {
  dot <- min(2, 4.5 * sqrt(height / size))
  list(
    ggplot2::geom_point(
      data = nodes[nodes$measured, ], size = dot, stroke = 0.2, colour = plot_colours[["ink"]]
    ),
    ggplot2::geom_point(
      data = nodes[!nodes$measured, ], size = dot, stroke = 0.3, shape = 21, fill = "white",
      colour = plot_colours[["muted"]]
    )
  )
}

studies_caption <- function(x, shown) {
  c(
    if (length(shown) < length(x$studies)) {
      sprintf("Showing %d of %s studies.", length(shown), format_count(length(x$studies)))
    },
    if (is.null(x$selections)) {
      "Each study has the combined edges, estimated from its own data and drawn thinner."
    } else {
      "Each study has the graph selected from its own data, drawn thinner."
    },
    "A hollow node is a variable that the study did not measure."
  )
}
