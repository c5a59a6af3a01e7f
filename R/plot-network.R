# Past these counts, lines merge into a blot.
drawn_edges_limit <- 5000L
drawn_unobserved_limit <- 30L

plot_network <- function(x, layout = NULL, labels = NULL, ...) {
  check_no_dots(...)
  graph <- as_graph(x)
  positions <- layout_positions(graph, layout)
  strength <- if (inherits(x, "ggm_estimate")) edge_partial_correlations(x$precision)
  unobserved <- if (inherits(x, "ggm_estimate")) unobserved_pairs(x) else no_edges
  network_canvas(margin = 0.12) +
    unobserved_layer(unobserved, positions) +
    edge_layers(edge_segments(graph$edges, positions, strength), graph) +
    node_layers(graph, positions, labels) +
    plot_titles(NULL, caption = network_caption(graph, unobserved))
}

# `margin` leaves room at the sides for labels.
network_canvas <- function(margin) {
  ggplot2::ggplot(mapping = aes(.data$x, .data$y)) +
    ggplot2::scale_x_continuous(NULL, NULL, expand = ggplot2::expansion(add = margin)) +
    ggplot2::scale_y_continuous(NULL, NULL, expand = ggplot2::expansion(add = 0.06)) +
    ggplot2::expand_limits(x = 0:1, y = 0:1) +
    ggplot2::coord_cartesian(clip = "off") +
    plot_theme()
}

network_caption <- function(graph, unobserved) {
  c(
    paste0(describe_size(graph), "."),
    if (nrow(graph$edges) > drawn_edges_limit) {
      sprintf("Only %s are drawn, the strongest first.", format_count(drawn_edges_limit))
    },
    if (nrow(unobserved) > drawn_unobserved_limit) {
      sprintf(
        "%s pairs were never measured together, so they have no edge: see type = \"matrix\".",
        format_count(nrow(unobserved))
      )
    }
  )
}

# The ends of each edge, with the strongest last so that it lies on top. `scale` thins the lines.
edge_segments <- function(edges, positions, strength = NULL, scale = 1) {
  segments <- data.frame(
    x = positions[edges[, 1L], 1L], y = positions[edges[, 1L], 2L],
    xend = positions[edges[, 2L], 1L], yend = positions[edges[, 2L], 2L], row.names = NULL
  )
  if (!is.null(strength)) {
    segments$partial_correlation <- strength
    segments$width <- abs(strength) * scale
    segments <- segments[order(segments$width), ]
  }
  utils::tail(segments, drawn_edges_limit)
}

edge_layers <- function(segments, graph) {
  widest <- max(0.7, min(4, 14 / sqrt(length(graph$nodes)), 20 / sqrt(nrow(graph$edges))))
  ends <- aes(xend = .data$xend, yend = .data$yend)
  if (is.null(segments$width) || nrow(segments) == 0L) {
    return(ggplot2::geom_segment(
      ends, segments,
      colour = plot_colours[["muted"]], linewidth = widest / 4
    ))
  }
  segments$sign <- ifelse(segments$partial_correlation < 0, "negative", "positive")
  list(
    ggplot2::geom_segment(
      aes(xend = .data$xend, yend = .data$yend, colour = .data$sign, linewidth = .data$width),
      segments,
      alpha = 0.85, lineend = "round"
    ),
    ggplot2::scale_colour_manual(
      NULL,
      values = plot_colours, breaks = c("positive", "negative"),
      guide = ggplot2::guide_legend(order = 2L, override.aes = list(linewidth = 1.5))
    ),
    ggplot2::scale_linewidth(
      "Partial correlation",
      range = c(0.1, widest), limits = c(0, max(segments$width, 0.1)),
      breaks = function(limits) floor(10 * limits[2L]) / 10 * c(0.25, 0.5, 1),
      guide = ggplot2::guide_legend(order = 1L, override.aes = list(colour = "grey40"))
    )
  )
}

unobserved_layer <- function(unobserved, positions) {
  if (nrow(unobserved) == 0L || nrow(unobserved) > drawn_unobserved_limit) {
    return(NULL)
  }
  list(
    ggplot2::geom_segment(
      aes(xend = .data$xend, yend = .data$yend, linetype = "unobserved"),
      edge_segments(unobserved, positions),
      colour = "grey40", linewidth = 0.5
    ),
    ggplot2::scale_linetype_manual(NULL, values = "dotted")
  )
}

# A small network has a box for each name. A large one has dots, and names its hubs.
node_layers <- function(graph, positions, labels, scale = 1) {
  size <- length(graph$nodes)
  named <- labelled_nodes(graph, positions, labels)
  nodes <- data.frame(x = positions[, 1L], y = positions[, 2L], row.names = NULL)
  nodes$label <- node_labels(graph)
  crowding <- sqrt(size * max(text_width(nodes$label), 7L))
  list(
    ggplot2::geom_point(
      data = nodes, colour = plot_colours[["ink"]], size = min(2.5, 16 / sqrt(size)) * scale,
      stroke = 0.2
    ),
    ggplot2::geom_label(
      aes(label = .data$label), nodes[named, ],
      size = max(2.3, min(4, 44 * scale / crowding)), colour = plot_colours[["ink"]],
      label.padding = ggplot2::unit(if (size <= 10L) 0.25 else 0.16, "lines")
    )
  )
}

node_labels <- function(graph) {
  clip_names(graph$nodes, if (length(graph$nodes) <= 20L) 20L else 12L)
}

labelled_nodes <- function(graph, positions, labels) {
  size <- length(graph$nodes)
  if (is.character(labels)) {
    return(match_variables(labels, graph$nodes, "labels"))
  }
  if (is.null(labels) && size > labelled_nodes_limit) {
    return(without_overlaps(utils::head(hubs(graph), 15L), positions))
  }
  if (!is.null(labels) && !rlang::is_bool(labels)) {
    abort_argument(labels, "labels", "TRUE, FALSE, NULL or names of variables")
  }
  if (isFALSE(labels)) integer() else seq_len(size)
}

# Leaves out each of `nodes` whose label would cover that of an earlier one.
without_overlaps <- function(nodes, positions) {
  add_if_clear <- function(kept, node) {
    gaps <- abs(t(positions[kept, , drop = FALSE]) - positions[node, ])
    if (any(gaps[1L, ] < 0.12 & gaps[2L, ] < 0.05)) kept else c(kept, node)
  }
  Reduce(add_if_clear, nodes, integer())
}
