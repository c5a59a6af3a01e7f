# The edges of a network plot.

# The ends of each edge, with the strongest last so that it lies on top. `nodes` has `x`, `y` and,
# for edges to bend around them, `radius`. `scale` thins the lines.
edge_segments <- function(edges, nodes, strength = NULL, scale = 1) {
  drawn <- utils::tail(order(abs(strength %||% numeric(nrow(edges)))), drawn_edges_limit)
  edges <- edges[drawn, , drop = FALSE]
  segments <- list2DF(list(
    x = nodes$x[edges[, 1L]], y = nodes$y[edges[, 1L]], xend = nodes$x[edges[, 2L]],
    yend = nodes$y[edges[, 2L]]
  ))
  segments$bend <- clearing_bends(segments, edges, nodes)
  if (!is.null(strength)) {
    segments$partial_correlation <- strength[drawn]
    segments$width <- abs(strength[drawn]) * scale
  }
  segments
}

# In order of preference.
tried_bends <- c(0, c(1, -1) * rep(c(0.04, 0.08, 0.13, 0.19, 0.26), each = 2L))

# For each edge, the bend that keeps it clearest of the labelled nodes other than its ends.
clearing_bends <- function(segments, edges, nodes) {
  avoided <- which(!is.na(nodes$label))
  if (length(avoided) == 0L || length(avoided) > short_named_nodes_limit || nrow(edges) == 0L) {
    return(numeric(nrow(edges)))
  }
  across <- segments$xend - segments$x
  up <- segments$yend - segments$y
  span <- pmax(sqrt(across^2 + up^2), 1e-9)
  right <- outer(-segments$x, nodes$x[avoided], "+")
  above <- outer(-segments$y, nodes$y[avoided], "+")
  along <- (right * across + above * up) / span^2
  aside <- (above * across - right * up) / span
  between <- along > 0 & along < 1 & outer(edges[, 1L], avoided, "!=") &
    outer(edges[, 2L], avoided, "!=")
  room <- rep(1.3 * nodes$radius[avoided], each = nrow(edges))
  costs <- vapply(tried_bends, function(bend) {
    gaps <- abs(aside - 4 * along * (1 - along) * bend * span)
    middle <- edge_points(replace(segments, "bend", bend), 0.5)
    outside <- pmax(abs(middle$x - 0.5), abs(middle$y - 0.5)) > 0.5 + max(nodes$radius)
    rowSums(between * pmax(1 - gaps / room, 0)) + abs(bend) + c(outside)
  }, span)
  tried_bends[max.col(-matrix(costs, nrow(edges)), "first")]
}

# A negative edge is dashed as well as orange, so that it shows in grey.
edge_linetypes <- c(positive = "solid", negative = "21", unobserved = "13")

# `unobserved` holds the segments of pairs that were never measured together, or is NULL.
edge_layers <- function(segments, unobserved, view) {
  widest <- max(0.7, min(3, 11 / sqrt(length(view$graph$nodes))))
  if (is.null(segments$width)) {
    return(geom_edge(NULL, segments, colour = plot_colours[["muted"]], linewidth = widest / 4))
  }
  segments$kind <- c("positive", "negative")[1L + (segments$partial_correlation < 0)]
  by_kind <- aes(colour = .data$kind, linetype = .data$kind)
  weighted <- aes(
    colour = .data$kind, linetype = .data$kind, linewidth = .data$width, alpha = .data$alpha
  )
  maximum <- view$maximum %||% max(segments$width, 0.1)
  segments$width <- pmin(segments$width, maximum)
  segments$alpha <- pmin(0.28 + 1.5 * segments$width / maximum, 1)
  key <- ggplot2::guide_legend(order = 2L, override.aes = list(linewidth = 0.8, alpha = 1))
  kinds <- names(edge_linetypes)
  colours <- c(plot_colours, unobserved = "grey45")
  list(
    if (!is.null(unobserved)) {
      geom_edge(by_kind, cbind(unobserved, kind = "unobserved"), linewidth = 0.4)
    },
    geom_edge(weighted, segments), ggplot2::scale_alpha_identity(),
    ggplot2::scale_colour_manual(NULL, values = colours, breaks = kinds, guide = key),
    ggplot2::scale_linetype_manual(
      NULL, values = edge_linetypes, breaks = kinds, guide = ggplot2::guide_legend(order = 2L)
    ),
    ggplot2::scale_linewidth(
      "Partial correlation",
      range = c(0.05, widest), limits = c(0, maximum), labels = without_zero,
      breaks = floor(10 * maximum + 1e-9) / 10 * c(0.2, 0.5, 1),
      guide = ggplot2::guide_legend(order = 1L, override.aes = list(colour = "grey40", alpha = 1))
    )
  )
}

# More values than this can't be read, so only the strongest are written.
written_values_limit <- 100L

# Each value goes where it is clearest of the nodes, of other edges, and of the stronger values.
value_layer <- function(segments, nodes) {
  room <- min(0.045, 0.75 * node_radius(nrow(nodes)))
  panels <- split(segments, segments$panel %||% integer(nrow(segments)), drop = TRUE)
  values <- do.call(rbind, lapply(panels, function(own) {
    placed_values(utils::tail(own, written_values_limit), nodes, room)
  }))
  if (!is.null(values)) {
    text <- without_zero(values$partial_correlation)
    geom_fitted_text(cbind(values, label = text, room = room), backed = TRUE)
  }
}

placed_values <- function(segments, nodes, room) {
  places <- edge_points(segments, c(0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74))
  lines <- edge_points(segments, seq(0, 1, length.out = 30L))
  taken <- nodes[c("x", "y", "radius")]
  for (edge in rev(seq_len(nrow(segments)))) {
    clearance <- function(x, y, radius) {
      gaps <- sqrt(outer(x, places$x[, edge], "-")^2 + outer(y, places$y[, edge], "-")^2) - radius
      apply(rbind(gaps, room), 2L, min)
    }
    others <- clearance(c(lines$x[, -edge]), c(lines$y[, -edge]), 0)
    best <- which.max(2 * clearance(taken$x, taken$y, taken$radius) + others)
    segments[edge, c("x", "y")] <- c(places$x[best, edge], places$y[best, edge])
    taken[nrow(taken) + 1L, ] <- c(segments$x[edge], segments$y[edge], room)
  }
  segments
}
