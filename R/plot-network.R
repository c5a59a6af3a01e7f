# Past these counts, lines merge into a blot.
drawn_edges_limit <- 5000L
drawn_unobserved_limit <- 30L

plot_network <- function(x, ...) {
  view <- network_view(x, ...)
  graph <- view$graph
  strength <- if (inherits(x, "ggm_estimate")) edge_partial_correlations(x$precision)
  unobserved <- if (inherits(x, "ggm_estimate")) unobserved_pairs(x) else no_edges
  network_plot(view, edge_segments(graph$edges, view$nodes, strength), unobserved) +
    plot_titles(NULL, caption = c(network_caption(graph, unobserved), view$caption))
}

# The checked arguments that every plot of a network takes. The layout is that of `x`.
network_view <- function(x, layout = NULL, labels = NULL, short_labels = NULL, groups = NULL,
                         edge_values = FALSE, predictability = FALSE, maximum = NULL, ...) {
  check_no_dots(...)
  check_flag(edge_values)
  check_flag(predictability)
  if (!is.null(maximum)) check_number(maximum, 0, open = TRUE)
  if (predictability) check_estimate(x)
  graph <- as_graph(x)
  nodes <- node_frame(graph, layout_positions(x, layout), labels, short_labels)
  if (!is.null(groups)) nodes$group <- node_groups(groups, graph$nodes)
  if (predictability) nodes$share <- explained_shares(x)
  rings <- if (predictability) "Rings show the share of variance that the others explain."
  list(
    graph = graph, nodes = nodes, edge_values = edge_values, maximum = maximum,
    caption = c(rings, label_key(nodes))
  )
}

# `behind` holds layers to draw first, and `copies` more edges for the same scales.
network_plot <- function(view, segments, unobserved = no_edges, behind = NULL, copies = NULL) {
  if (view$edge_values && is.null(segments$partial_correlation)) {
    abort_ggm("argument", "{.arg edge_values} needs an estimate, and a graph has no values.")
  }
  margin <- max(view$nodes$radius, 0) + 0.01
  shown <- nrow(unobserved) %in% seq_len(drawn_unobserved_limit)
  ggplot2::ggplot(mapping = aes(.data$x, .data$y)) +
    ggplot2::scale_x_continuous(NULL, NULL, expand = c(0, 0)) +
    ggplot2::scale_y_continuous(NULL, NULL, expand = c(0, 0)) +
    ggplot2::expand_limits(x = c(-margin, 1 + margin), y = c(-margin, 1 + margin)) +
    ggplot2::coord_fixed(clip = "off") +
    plot_theme() +
    behind +
    edge_layers(
      rbind(copies, segments), if (shown) edge_segments(unobserved, view$nodes), view
    ) +
    (if (view$edge_values) value_layer(segments, view$nodes)) +
    node_layers(view$nodes)
}

# The networks in the named columns of `strengths`, side by side on one layout and scale. NA is no
# edge.
plot_networks <- function(graph, strengths, caption, layout = NULL, ...) {
  layout <- layout %||% weighted_layout(graph, rowMeans(abs(strengths), na.rm = TRUE))
  view <- network_view(graph, layout, ...)
  panels <- factor(make.unique(colnames(strengths)), make.unique(colnames(strengths)))
  segments <- do.call(rbind, lapply(seq_along(panels), function(k) {
    known <- which(!is.na(strengths[, k]))
    own <- edge_segments(graph$edges[known, , drop = FALSE], view$nodes, strengths[known, k])
    cbind(own, panel = rep(panels[k], nrow(own)))
  }))
  network_plot(view, segments) +
    ggplot2::facet_wrap(ggplot2::vars(.data$panel), drop = FALSE) +
    plot_titles(NULL, caption = c(caption, view$caption))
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
