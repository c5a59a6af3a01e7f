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
#' of that over the refits. Up to 50 pairs are named; plot some rows of the result to name others.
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
  pairs$row <- seq_len(nrow(pairs))
  panels <- c("Share of refits with the edge", "Partial correlation and its spread")
  in_panel <- function(k, data) {
    data$panel <- factor(rep(panels[k], nrow(data)), panels)
    data
  }
  dot <- min(2, 20 / sqrt(nrow(pairs)))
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
    ggplot2::facet_wrap(ggplot2::vars(.data$panel), scales = "free_x") +
    chosen_scales(c("edge of the estimate", "no edge")) +
    plot_theme() +
    ggplot2::theme(panel.spacing = ggplot2::unit(1.5, "lines")) +
    name_axis("y", pair_names(pairs$from, pairs$to, 16L)) +
    plot_titles("Stability of the edges", attr(x, "method"))
}
