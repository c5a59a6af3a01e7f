# What every plot shares. The colours are from Okabe and Ito's colour-blind safe palette, which R
# has as palette.colors(); "faint" and "muted" are greys.
plot_colours <- c(
  positive = "#0072B2", negative = "#D55E00", accent = "#E69F00", ink = "#262626",
  muted = "#8C8C8C", faint = "#D9D9D9"
)

# Past this count, names can't be read.
labelled_axis_limit <- 50L

# Sized to be read at a journal's column width, of about 3.5 inches, and above.
#' @importFrom ggplot2 aes
#' @importFrom rlang .data
plot_theme <- function() {
  ggplot2::theme_minimal(base_size = 9) + ggplot2::theme(
    plot.background = ggplot2::element_rect(fill = "white", colour = NA),
    plot.margin = ggplot2::margin(5, 8, 5, 5),
    plot.title.position = "plot", plot.caption.position = "plot",
    panel.grid.minor = ggplot2::element_blank(), legend.position = "bottom",
    legend.box = "vertical", legend.margin = ggplot2::margin(), legend.title = small_text(),
    legend.spacing = ggplot2::unit(2, "pt"), legend.box.spacing = ggplot2::unit(4, "pt"),
    legend.key.height = ggplot2::unit(11, "pt"), axis.title = small_text()
  ) + wrapping_titles()
}

small_text <- function(...) {
  ggplot2::element_text(size = 8, ...)
}

wrapping_titles <- function() {
  wrapping <- function(size, colour, ...) {
    element <- ggplot2::element_text(
      size = size, colour = colour, hjust = 0, margin = ggplot2::margin(...)
    )
    class(element) <- c("ggm_wrapping_text", class(element))
    element
  }
  ggplot2::theme(
    plot.title = wrapping(10, "black", b = 4), plot.subtitle = wrapping(8, "black", b = 4),
    plot.caption = wrapping(7, "grey25", t = 4)
  )
}

# A letter is on average this share of the font's size wide, with some to spare.
letter_width <- 0.56

# A figure's width is known only when it is drawn.
#' @exportS3Method ggplot2::element_grob
element_grob.ggm_wrapping_text <- function(element, label = "", ...) { # nolint: object_name_linter.
  room <- max((72 * grDevices::dev.size()[1L] - 13) / (letter_width * element$size), 20)
  lines <- if (rlang::is_string(label)) strsplit(label, "\n", fixed = TRUE)[[1L]]
  if (any(text_width(lines) > room)) label <- wrap_text(label, room)
  class(element) <- class(element)[-1L]
  ggplot2::element_grob(element, label = label, ...)
}

wrap_text <- function(text, width) {
  if (length(text) > 0L) paste(strwrap(paste(text, collapse = " "), width), collapse = "\n")
}

# Wrapped for a figure of about 7 inches, in case the user's own theme replaces ours.
plot_titles <- function(title, subtitle = NULL, caption = NULL, x = NULL, y = NULL) {
  ggplot2::labs(
    title = wrap_text(title, 75L), subtitle = wrap_text(subtitle, 100L),
    caption = wrap_text(caption, 120L), x = x, y = y
  )
}

# An axis with `labels` at 1, 2, ..., from the top or from the left. Over `most` are left unnamed.
name_axis <- function(side, labels, most = labelled_axis_limit, ...) {
  count <- length(labels)
  named <- count <= most
  breaks <- if (named) seq_len(count) else unique(pmax(pretty(c(1, count)), 1))
  scale <- if (side == "y") ggplot2::scale_y_reverse else ggplot2::scale_x_continuous
  text <- ggplot2::element_text(size = if (named) max(min(7.5, 250 / count), 4) else 7.5)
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

# As journals print a correlation.
without_zero <- function(values) {
  sub("^(-?)0", "\\1", format_fixed(values, 2L))
}

# A point and an interval for each row of `table`, which has `row`, `estimate`, `lower` and `upper`,
# and `clear` for those that stand out after adjustment.
interval_plot <- function(table, labels) {
  ggplot2::ggplot(
    table, aes(.data$estimate, .data$row, colour = .data$clear, shape = .data$clear)
  ) +
    plot_theme() +
    reference_line(0) +
    ggplot2::geom_linerange(
      aes(xmin = .data$lower, xmax = .data$upper),
      linewidth = 0.4, show.legend = FALSE, na.rm = TRUE
    ) +
    ggplot2::geom_point(size = 1.5, na.rm = TRUE) +
    chosen_scales(c("adjusted p under 0.05", "adjusted p at least 0.05")) +
    ggplot2::scale_x_continuous(n.breaks = 4L) +
    name_axis("y", labels, expand = ggplot2::expansion(add = 0.7))
}

# A panel for each value of `column`, each with its own horizontal scale.
side_by_side <- function(column) {
  list(
    ggplot2::facet_wrap(ggplot2::vars(.data[[column]]), nrow = 1L, scales = "free_x"),
    ggplot2::theme(panel.spacing = ggplot2::unit(12, "pt"))
  )
}
