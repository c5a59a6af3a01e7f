# What every plot shares. The colours are from Okabe and Ito's colour-blind safe palette, which R
# has as palette.colors(); "faint" and "muted" are greys.
plot_colours <- c(
  positive = "#0072B2", negative = "#D55E00", accent = "#E69F00", ink = "#262626",
  muted = "#8C8C8C", faint = "#D9D9D9"
)

# Past these counts, names can't be read.
labelled_nodes_limit <- 60L
labelled_axis_limit <- 50L

#' @importFrom ggplot2 aes
#' @importFrom rlang .data
plot_theme <- function() {
  ggplot2::theme_minimal() + ggplot2::theme(
    plot.background = ggplot2::element_rect(fill = "white", colour = NA),
    plot.margin = ggplot2::margin(6, 14, 6, 6),
    plot.title.position = "plot", plot.caption.position = "plot",
    plot.subtitle = ggplot2::element_text(size = 9.5),
    plot.caption = ggplot2::element_text(hjust = 0, colour = "grey30"),
    panel.grid.minor = ggplot2::element_blank(), legend.position = "bottom",
    legend.title = ggplot2::element_text(size = 9.5)
  )
}

# Titles, wrapped for a figure of about 7 inches.
plot_titles <- function(title, subtitle = NULL, caption = NULL, x = NULL, y = NULL) {
  wrap <- function(text, width) {
    if (length(text) > 0L) paste(strwrap(paste(text, collapse = " "), width), collapse = "\n")
  }
  ggplot2::labs(
    title = wrap(title, 65L), subtitle = wrap(subtitle, 92L), caption = wrap(caption, 100L),
    x = x, y = y
  )
}

# An axis with `labels` at 1, 2, ..., from the top or from the left. Too many are left unnamed.
name_axis <- function(side, labels, ...) {
  count <- length(labels)
  named <- count <= labelled_axis_limit
  breaks <- if (named) seq_len(count) else unique(pmax(pretty(c(1, count)), 1))
  scale <- if (side == "y") ggplot2::scale_y_reverse else ggplot2::scale_x_continuous
  text <- ggplot2::element_text(size = if (named) min(9, 240 / count) else 9)
  if (side == "x" && named && sum(text_width(labels) + 2L) > 60L) {
    text <- ggplot2::element_text(size = text$size, angle = 90, hjust = 1, vjust = 0.5)
  }
  list(
    scale(breaks = breaks, labels = if (named) labels else format_count(breaks), ...),
    if (side == "y") ggplot2::theme(axis.text.y = text) else ggplot2::theme(axis.text.x = text)
  )
}

# Filled and coloured where `chosen` holds, hollow and grey elsewhere.
chosen_scales <- function(labels) {
  keys <- c("TRUE", "FALSE")
  labels <- stats::setNames(labels, keys)
  colours <- stats::setNames(plot_colours[c("positive", "muted")], keys)
  list(
    ggplot2::scale_colour_manual(NULL, values = colours, breaks = keys, labels = labels),
    ggplot2::scale_shape_manual(
      NULL,
      values = stats::setNames(c(16, 1), keys), breaks = keys, labels = labels
    )
  )
}

reference_line <- function(at, ...) {
  ggplot2::geom_vline(xintercept = at, colour = plot_colours[["muted"]], ...)
}
