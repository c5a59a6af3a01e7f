plot_funnel <- function(x, edge = NULL, ...) {
  check_no_dots(...)
  check_several_studies(x, "A funnel plot")
  pair <- chosen_pair(x, edge)
  effects <- graph_effects(x, pair, estimate_model(x, "random"))
  test <- small_study_table(effects)
  own <- which(effects$sizes > 0)
  studies <- data.frame(
    study = names(x$studies)[own], estimate = effects$values[own],
    error = sqrt(effects$sampling[own] / effects$model$inflation[own])
  )
  errors <- c(0, 1.05 * max(studies$error))
  funnel <- data.frame(
    estimate = effects$pooled + stats::qnorm(0.975) * errors[2L] * c(-1, 0, 1),
    error = errors[c(2L, 1L, 2L)]
  )
  line <- data.frame(estimate = test$limit + test$slope * errors, error = errors)
  tested <- !is.na(test$p_value)
  ggplot2::ggplot(studies, aes(.data$estimate, .data$error)) +
    plot_theme() +
    ggplot2::geom_polygon(data = funnel, fill = "grey85", alpha = 0.6) +
    reference_line(effects$pooled) +
    ggplot2::geom_path(
      data = line[tested, ], colour = plot_colours[["negative"]], linetype = "22"
    ) +
    ggplot2::geom_point(colour = plot_colours[["positive"]], size = 1.5) +
    ggplot2::scale_y_reverse(expand = c(0, 0)) +
    plot_titles(
      pair_title(x$graph, pair),
      caption = c(
        "By sampling alone, 95% of the studies would lie in the funnel.",
        if (tested) sprintf(
          "The dashed line is Egger's regression, %s.", format_p_value(test$p_value)
        )
      ),
      x = "Partial correlation", y = "Standard error"
    )
}

# The rows and columns of a table of influence that fit a journal's column with their names.
shown_influences <- c(studies = 30L, edges = 15L)

plot_influence <- function(x, ...) {
  check_no_dots(...)
  table <- study_influence(x)
  table <- table[!is.na(table$standardised), ]
  if (nrow(table) == 0L) abort_ggm("no_edges", "No edge was measured by two studies.")
  keys <- paste(match(table$from, x$graph$nodes), match(table$to, x$graph$nodes))
  studies <- utils::head(unique(table$study), shown_influences[["studies"]])
  edges <- utils::head(which(!duplicated(keys)), shown_influences[["edges"]])
  cells <- stats::na.omit(data.frame(
    row = match(table$study, studies), column = match(keys, keys[edges]),
    size = abs(table$standardised), rises = table$change > 0
  ))
  directions <- c("TRUE" = "rises", "FALSE" = "falls")
  ggplot2::ggplot(cells, aes(.data$column, .data$row, size = .data$size)) +
    plot_theme() +
    ggplot2::geom_point(aes(colour = .data$rises, shape = .data$rises)) +
    chosen_scales(directions) +
    ggplot2::scale_size_area("Standard errors", max_size = 3.5, n.breaks = 4L) +
    name_axis("x", pair_names(table$from[edges], table$to[edges], 12L), expand = c(0, 0.7)) +
    name_axis("y", clip_studies(studies, 24L), expand = c(0, 0.7)) +
    ggplot2::theme(axis.text.x = ggplot2::element_text(angle = 90, hjust = 1, vjust = 0.5)) +
    plot_titles(
      "How each edge changes without each study",
      caption = "The most influential studies and edges come first."
    )
}

#' Plot the importance of each variable
#'
#' A panel for each measure, with its intervals. Variables are in order of the first measure.
#'
#' @param x A result of [node_table()], or some of its rows. At most the first 100 in that order are
#'   drawn.
#' @param measures A character vector of its measures.
#' @param ... Must be empty.
#' @return A ggplot object.
#' @examples
#' plot(node_table(select_stepwise(swiss)), c("strength", "betweenness"))
#' @export
plot.ggm_nodes <- function(x, measures = c("strength", "expected_influence", "predictability"),
                           ...) {
  check_no_dots(...)
  known <- sub("_lower$", "", grep("_lower$", names(x), value = TRUE))
  if (!is.character(measures) || length(measures) == 0L || !all(measures %in% known)) {
    abort_argument(measures, "measures", paste("some of", toString(dQuote(known, FALSE))))
  }
  total <- nrow(x)
  x <- x[utils::head(order(-x[[measures[1L]]]), forest_study_limit), ]
  column <- function(suffix) unlist(x[paste0(measures, suffix)], use.names = FALSE)
  titles <- sub("_", "\n", paste0(toupper(substring(measures, 1L, 1L)), substring(measures, 2L)))
  table <- data.frame(
    row = seq_len(nrow(x)), estimate = column(""), lower = column("_lower"),
    upper = column("_upper"), measure = factor(rep(titles, each = nrow(x)), unique(titles))
  )
  ggplot2::ggplot(table, aes(.data$estimate, .data$row)) +
    plot_theme() +
    ggplot2::geom_linerange(
      aes(xmin = .data$lower, xmax = .data$upper), linewidth = 0.3, na.rm = TRUE
    ) +
    ggplot2::geom_point(
      colour = plot_colours[["positive"]], size = min(1.8, 9 / sqrt(nrow(x))), na.rm = TRUE
    ) +
    side_by_side("measure") +
    ggplot2::scale_x_continuous(n.breaks = 3L) +
    name_axis("y", clip_names(x$variable, 24L), most = Inf, expand = c(0, 0.7)) +
    plot_titles(NULL, caption = if (total > nrow(x)) sprintf("%d of %d variables.", nrow(x), total))
}
