# Plots of how a selector reached its graph.

plot_path <- function(x, ...) {
  check_no_dots(...)
  path <- x$path %||% abort_ggm("argument", c(
    "The estimate was fitted at one penalty, so it has no path.",
    i = "Leave {.arg lambda} out, or give several values."
  ))
  panels <- c("Edges", "Tuning score")
  points <- data.frame(
    lambda = path$lambda, value = c(path$edges, path$score),
    panel = factor(rep(panels, each = nrow(path)), panels)
  )
  points <- points[is.finite(points$value), ]
  ggplot2::ggplot(points, aes(.data$lambda, .data$value)) +
    reference_line(x$lambda, linetype = "dashed") +
    ggplot2::geom_line(colour = plot_colours[["positive"]]) +
    ggplot2::geom_point(colour = plot_colours[["positive"]], size = 1.2) +
    ggplot2::facet_grid(rows = ggplot2::vars(.data$panel), scales = "free_y", switch = "y") +
    (if (all(path$lambda > 0)) ggplot2::scale_x_log10()) +
    plot_theme() +
    ggplot2::theme(strip.placement = "outside", strip.text = ggplot2::element_text(size = 11)) +
    plot_titles("Edges against penalty", x = "Penalty (lambda)", subtitle = sprintf(
      "The dashed line is the penalty chosen by tune = \"%s\": %s, with %s.",
      x$tune, format(signif(x$lambda, 3L)), count_of(nrow(x$graph$edges), "edge")
    ))
}

plot_trace <- function(x, ...) {
  check_no_dots(...)
  trace <- x$trace
  trace$chain <- factor(trace$chain)
  # The climb from the first graph would flatten the part where the chains differ.
  settled <- trace$log_posterior[trace$iteration >= stats::quantile(trace$iteration, 0.1)]
  ggplot2::ggplot(trace, aes(.data$iteration, .data$log_posterior, colour = .data$chain)) +
    ggplot2::geom_line(linewidth = 0.25, alpha = 0.4) +
    ggplot2::geom_step(aes(y = .data$best), linewidth = 0.9) +
    ggplot2::scale_colour_viridis_d("Chain", end = 0.85) +
    ggplot2::scale_x_continuous(labels = format_count) +
    ggplot2::coord_cartesian(ylim = c(min(settled), max(trace$log_posterior))) +
    plot_theme() +
    plot_titles(
      "Trace of the search",
      "Thick lines are each chain's best so far. They meet when the chains agree.",
      x = "Iteration", y = "Log posterior, up to a constant"
    )
}

plot_inclusion <- function(x, ...) {
  check_no_dots(...)
  probabilities <- unname(as.matrix(inclusion_probabilities(x)))
  variables <- x$graph$nodes
  size <- length(variables)
  if (size > labelled_axis_limit) {
    return(ranked_pairs_plot(
      x, probabilities, TRUE, "Inclusion probabilities",
      x = "Inclusion probability", y = "Rank of the pair"
    ))
  }
  diag(probabilities) <- NA
  cells <- matrix_cells(probabilities)
  chosen <- data.frame(row = x$graph$edges[, 2L], column = x$graph$edges[, 1L])
  tile_plot(cells, variables, variables) +
    ggplot2::geom_tile(data = chosen, fill = NA, colour = plot_colours[["accent"]], linewidth = 1) +
    cell_numbers(cells[!is.na(cells$fill), ], size, dark = 0.6) +
    ggplot2::scale_fill_gradient(
      NULL,
      low = "grey97", high = plot_colours[["positive"]], limits = 0:1, breaks = c(0, 0.5, 1),
      na.value = "white"
    ) +
    plot_titles("Inclusion probabilities", "The edges of the best graph are outlined.")
}

plot_p_values <- function(x, ...) {
  check_no_dots(...)
  subtitle <- sprintf("The dashed line is alpha = %s.", format(x$alpha))
  ranked_pairs_plot(x, x$p_values, FALSE, "Simultaneous p-values", subtitle, x = "p-value") +
    reference_line(x$alpha, linetype = "dashed")
}

# The pairs in order of `values`, a matrix between 0 and 1, until they are twice the edges.
# `...` are the titles.
ranked_pairs_plot <- function(fit, values, decreasing, ...) {
  nodes <- fit$graph$nodes
  pairs <- all_edges(length(nodes))
  ranked <- order(values[pairs], decreasing = decreasing, na.last = NA)
  shown <- utils::head(ranked, max(30L, 2L * nrow(fit$graph$edges)))
  pairs <- pairs[shown, , drop = FALSE]
  points <- data.frame(
    value = values[pairs], rank = seq_along(shown),
    selected = edges_in(pairs, fit$graph$edges, length(nodes))
  )
  ggplot2::ggplot(points, aes(.data$value, .data$rank)) +
    ggplot2::geom_point(aes(colour = .data$selected, shape = .data$selected), size = 2) +
    ggplot2::expand_limits(x = 0:1) +
    chosen_scales(c("edge", "no edge")) +
    plot_theme() +
    name_axis("y", pair_names(nodes[pairs[, 1L]], nodes[pairs[, 2L]], 16L)) +
    plot_titles(..., caption = if (length(shown) < length(ranked)) {
      sprintf("The first %s of %s.", format_count(length(shown)), count_of(length(ranked), "pair"))
    })
}
