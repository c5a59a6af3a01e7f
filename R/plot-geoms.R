# Two layers that ggplot2 lacks: an edge that may bend, and text that is sized in the data's units,
# so that it fits its node at any size of figure.

# Points along a bent edge.
bend_steps <- 16L

# Where edges are, at each of `along` from 0 to 1: matrices with a column for each edge. The middle
# lies `bend` times the edge's length to its left.
edge_points <- function(edges, along) {
  across <- edges$xend - edges$x
  up <- edges$yend - edges$y
  aside <- 4 * along * (1 - along)
  list(
    x = rep(edges$x, each = length(along)) + outer(along, across) - outer(aside, edges$bend * up),
    y = rep(edges$y, each = length(along)) + outer(along, up) + outer(aside, edges$bend * across)
  )
}

edge_geom <- function() {
  ggplot2::ggproto(
    "GeomEdge", ggplot2::GeomSegment,
    optional_aes = "bend",
    draw_panel = function(data, panel_params, coord, ...) {
      along <- seq(0, 1, length.out = if (any(data$bend != 0)) bend_steps else 2L)
      points <- coord$transform(list2DF(lapply(edge_points(data, along), c)), panel_params)
      grid::polylineGrob(
        points$x, points$y,
        id.lengths = rep(length(along), nrow(data)), default.units = "native",
        gp = grid::gpar(
          col = ggplot2::alpha(data$colour, data$alpha), lwd = data$linewidth * ggplot2::.pt,
          lty = data$linetype, lineend = "butt"
        )
      )
    }
  )
}

geom_edge <- function(mapping, data, ...) {
  ends <- aes(xend = .data$xend, yend = .data$yend, bend = .data$bend)
  ends[names(mapping)] <- mapping
  ggplot2::layer(edge_geom(), "identity", data, ends, "identity", params = list(...))
}

# Each label fits a circle of radius `room`, and all have one size of font; it is white where
# `dark`. `backed` gives each a
# white ground, and `broken` lets a long one take two lines.
geom_fitted_text <- function(data, backed = FALSE, broken = TRUE) {
  data$dark <- data$dark %||% FALSE
  geom <- ggplot2::ggproto(
    "GeomFittedText", ggplot2::GeomText,
    optional_aes = c("room", "dark"),
    draw_panel = function(data, panel_params, coord, backed = FALSE, broken = TRUE) {
      if (broken) data$label <- in_two_lines(data$label)
      grid::gTree(
        labels = coord$transform(data, panel_params), backed = backed,
        room = data$room / diff(panel_params$x.range), cl = "ggm_fitted_text"
      )
    }
  )
  ggplot2::layer(
    geom, "identity", data, aes(label = .data$label, room = .data$room, dark = .data$dark),
    "identity", params = list(backed = backed, broken = broken), show.legend = FALSE
  )
}

largest_fitted_font <- 11

#' @exportS3Method grid::makeContent
makeContent.ggm_fitted_text <- function(x) { # nolint: object_name_linter.
  labels <- x$labels
  text <- labels$label
  lines <- 1 + grepl("\n", text, fixed = TRUE)
  points <- function(width) grid::convertWidth(width, "pt", valueOnly = TRUE)
  width <- points(grid::stringWidth(text)) / grid::get.gpar("fontsize")$fontsize
  diameter <- 2 * points(grid::unit(x$room, "npc"))
  size <- min(diameter / sqrt(width^2 + (0.85 * lines)^2), largest_fitted_font)
  ground <- if (x$backed) {
    grid::rectGrob(
      labels$x, labels$y, grid::unit((width + 0.2) * size, "pt"), grid::unit(size, "pt"),
      gp = grid::gpar(fill = "white", col = NA)
    )
  }
  colour <- ifelse(labels$dark, "white", plot_colours[["ink"]])
  font <- grid::gpar(fontsize = size, col = colour, lineheight = 0.85)
  grid::setChildren(x, grid::gList(ground, grid::textGrob(text, labels$x, labels$y, gp = font)))
}

# Breaks a long name after the space or mark that is nearest to its middle.
in_two_lines <- function(names) {
  breaks <- gregexpr("[ ._/-](?=.{2})", names, perl = TRUE)
  at <- mapply(function(places, middle) {
    places[which.min(abs(places - middle))]
  }, breaks, nchar(names) / 2)
  long <- which(at > 1 & text_width(names) > 7L)
  first <- trimws(substring(names[long], 1L, at[long]))
  replace(names, long, paste0(first, "\n", substring(names[long], at[long] + 1L)))
}
