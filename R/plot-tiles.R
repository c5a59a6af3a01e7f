# A matrix of more variables than this has cells smaller than a pixel.
tile_limit <- 2000L

# `cells` has `row`, `column` and `fill`.
tile_plot <- function(cells, rows, columns) {
  small <- max(length(rows), length(columns)) <= labelled_axis_limit
  ggplot2::ggplot(cells, aes(.data$column, .data$row, fill = .data$fill)) +
    (if (small) ggplot2::geom_tile(colour = "white", linewidth = 0.3) else ggplot2::geom_raster()) +
    plot_theme() +
    ggplot2::theme(panel.grid = ggplot2::element_blank()) +
    name_axis("x", clip_names(columns), expand = c(0, 0)) +
    name_axis("y", clip_names(rows, 28L), expand = c(0, 0))
}

matrix_cells <- function(values) {
  data.frame(row = c(row(values)), column = c(col(values)), fill = c(values))
}

# Writes each value in its cell, while there is room.
cell_numbers <- function(cells, size, dark) {
  if (size <= 12L) {
    ggplot2::geom_text(
      aes(label = format_fixed(.data$fill, 2L)), cells,
      size = 3, colour = ifelse(abs(cells$fill) > dark, "white", plot_colours[["ink"]])
    )
  }
}

plot_matrix <- function(x, ...) {
  check_no_dots(...)
  variables <- x$graph$nodes
  size <- length(variables)
  check_size(size, tile_limit, "A matrix plot", "Use `type = \"network\"`.")
  unobserved <- unobserved_pairs(x)
  values <- fitted_correlations(x)
  values[upper.tri(values, diag = TRUE)] <- 0
  values[x$graph$edges] <- edge_partial_correlations(x$precision)
  values[unobserved] <- NA
  cells <- matrix_cells(values)
  written <- cells$row > cells$column | !cells$fill %in% c(0, NA)
  tile_plot(cells, variables, variables) +
    ggplot2::annotate("segment", x = 0.5, y = 0.5, xend = size + 0.5, yend = size + 0.5) +
    filled_in_marks(unobserved, size) +
    cell_numbers(cells[written, ], size, dark = 0.7) +
    ggplot2::scale_fill_gradient2(
      NULL,
      low = plot_colours[["negative"]], high = plot_colours[["positive"]], limits = c(-1, 1),
      na.value = "grey70"
    ) +
    plot_titles(
      "The fitted model", "Correlations below the diagonal, and partial correlations above it.",
      caption = if (nrow(unobserved) > 0L) {
        "Grey: the pair was never measured together. Its correlation, in the mirror cell, is filled
        in by the model."
      }
    )
}

filled_in_marks <- function(unobserved, size) {
  if (size <= labelled_axis_limit) {
    ggplot2::geom_tile(
      data = data.frame(row = unobserved[, 2L], column = unobserved[, 1L]),
      fill = NA, colour = "grey40", linetype = "dotted", linewidth = 0.4, width = 0.9, height = 0.9
    )
  }
}

#' @rdname plot.ggm_estimate
#' @export
plot.ggm_studies <- function(x, ...) {
  check_no_dots(...)
  variables <- studies_variables(x)
  measured <- t(studies_incidence(x))
  # Like patterns side by side, so that the blocks show at any size.
  columns <- do.call(order, unname(split(!measured, row(measured))))
  measured <- measured[, columns, drop = FALSE]
  rows <- order(-rowSums(measured), max.col(measured, "first"))
  cells <- matrix_cells(measured[rows, , drop = FALSE])
  labels <- sprintf("%s: %s", clip_studies(names(x), 20L), format_count(study_field(x, "rows")))
  tile_plot(cells, labels[rows], variables[columns]) +
    ggplot2::scale_fill_manual(
      NULL,
      values = c("TRUE" = plot_colours[["positive"]], "FALSE" = plot_colours[["faint"]]),
      breaks = c("TRUE", "FALSE"), labels = c("measured", "not measured")
    ) +
    plot_titles("Which study measured which variable", x = "Variable", y = "Study and its size")
}
