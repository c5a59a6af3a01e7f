#' @rdname plot.ggm_estimate
#' @export
plot.ggm_heterogeneity <- function(x, ...) {
  check_no_dots(...)
  share <- x$share
  if (!any(share > 0)) {
    abort_ggm("argument", c(
      "There is no heterogeneity to plot.",
      i = "That needs independent studies with a pair of variables in common."
    ))
  }
  shown <- utils::head(order(-share), labelled_axis_limit)
  bars <- data.frame(share = unname(share[shown]), row = seq_along(shown))
  ggplot2::ggplot(bars, aes(.data$share, .data$row)) +
    ggplot2::geom_col(orientation = "y", fill = plot_colours[["positive"]], width = 0.7) +
    ggplot2::scale_x_continuous(labels = function(share) paste0(100 * share, "%")) +
    plot_theme() +
    name_axis("y", clip_studies(names(share)[shown], 28L)) +
    plot_titles(
      "Each study's share of the heterogeneity",
      paste("The test that the studies agree gives", format_p_value(x$p_value)),
      caption = c(
        if (length(shown) < length(share)) sprintf("The %d largest shares.", length(shown)),
        "A study with more individuals or more variables tends to have a larger share."
      ),
      x = "Share of the homogeneity statistic"
    )
}

#' Plot the stability of edges
#'
#' For each pair, how often the refits selected it, beside its partial correlation and the spread
#' of that over the refits. Of more than 50 pairs, it shows the 25 strongest and the 25 least
#' certain; plot some rows of the result for others.
#'
#' @param x A result of [bootstrap_edges()] or [leave_one_out()], or some of its rows.
#' @param ... Must be empty.
#' @return A ggplot object.
#' @examples
#' plot(bootstrap_edges(select_stepwise(swiss), 20))
#' @export
plot.ggm_stability <- function(x, ...) {
  check_no_dots(...)
  pairs <- as.data.frame(x)[order(-x$frequency, -abs(x$partial_correlation)), ]
  strongest <- utils::head(order(-abs(pairs$partial_correlation)), labelled_axis_limit / 2)
  shown <- utils::head(union(strongest, order(abs(pairs$frequency - 0.5))), labelled_axis_limit)
  pairs <- pairs[sort(shown), ]
  pairs$row <- seq_len(nrow(pairs))
  panels <- c("Share of refits\nwith the edge", "Partial\ncorrelation")
  in_panel <- function(k, data) {
    data$panel <- factor(rep(panels[k], nrow(data)), panels)
    data
  }
  dot <- min(1.8, 9 / sqrt(nrow(pairs)))
  ggplot2::ggplot(mapping = aes(y = .data$row, colour = .data$selected, shape = .data$selected)) +
    ggplot2::geom_vline(
      aes(xintercept = .data$at),
      rbind(in_panel(1L, data.frame(at = 0:1)), in_panel(2L, data.frame(at = 0))),
      colour = plot_colours[["muted"]]
    ) +
    ggplot2::geom_point(aes(.data$frequency), in_panel(1L, pairs), size = dot) +
    ggplot2::geom_linerange(
      aes(xmin = .data$lower, xmax = .data$upper), in_panel(2L, pairs),
      linewidth = dot / 4, show.legend = FALSE
    ) +
    ggplot2::geom_point(aes(.data$partial_correlation), in_panel(2L, pairs), size = dot) +
    chosen_scales(c("edge of the estimate", "no edge")) +
    plot_theme() +
    side_by_side("panel") +
    ggplot2::scale_x_continuous(n.breaks = 3L) +
    name_axis("y", pair_names(pairs$from, pairs$to, 14L), expand = c(0, 0.7)) +
    plot_titles(
      "Stability of the edges", attr(x, "method"),
      if (nrow(x) > nrow(pairs)) sprintf("The strongest and least certain of %d pairs.", nrow(x))
    )
}
