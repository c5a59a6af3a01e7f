#' Plot how networks differ
#'
#' Plots of the results of [moderate()] and [compare_networks()].
#'
#' | `type` | What it shows |
#' |---|---|
#' | `"edges"` | The slopes or differences of the 30 edges with the least p-values, with intervals |
#' | `"network"` | The networks side by side, on one layout and scale |
#' | `"scatter"` | For a moderator: one edge in each study, with the fitted line and its interval |
#'
#' @param x A result of [moderate()] or [compare_networks()].
#' @param type A string from the table below.
#' @param ... The type's own arguments, by name.
#'   * For `"network"`: those of a network in [plot.ggm_estimate()], and either `newdata`, as in
#'     [predict.ggm_moderation()], or for groups `minimum`, the least absolute partial correlation
#'     that a pair must have in some group to be drawn, by default 0.1.
#'   * For `"scatter"`: `edge`, the names of two variables, and `moderator`, the name of one. By
#'     default they are the edge with the least p-value, and the first moderator.
#' @return A ggplot object.
#' @examples
#' fit <- combine_studies(as_studies(cooke16, indefinite = "drop"))
#' by_size <- moderate(fit, ~ log(n))
#' plot(by_size)
#' plot(by_size, type = "scatter", edge = c("ATT", "BI"))
#' plot(compare_networks(iris, by = "Species"), type = "network")
#' @export
plot.ggm_moderation <- function(x, type = c("edges", "network", "scatter"), ...) {
  plots <- list(edges = plot_slopes, network = plot_predicted, scatter = plot_scatter)
  plots[[match_choice(type)]](x, ...)
}

#' @rdname plot.ggm_moderation
#' @export
plot.ggm_difference <- function(x, type = c("edges", "network"), ...) {
  list(edges = plot_differences, network = plot_groups)[[match_choice(type)]](x, ...)
}

plot_slopes <- function(x, ...) {
  check_no_dots(...)
  plot_tested_edges(x$slopes, x$graph$nodes, x$slopes$term, x$level) +
    ggplot2::labs(x = "Slope")
}

plot_differences <- function(x, ...) {
  check_no_dots(...)
  table <- cbind(x$differences, estimate = x$differences$difference)
  plot_tested_edges(table, x$variables, paste(table$group1, "-", table$group2), x$level) +
    ggplot2::labs(x = "Difference")
}

shown_tested_edges <- 30L

plot_tested_edges <- function(table, variables, panels, level) {
  keys <- paste(match(table$from, variables), match(table$to, variables))
  shown <- utils::head(unique(keys[order(table$p_value)]), shown_tested_edges)
  table$row <- match(keys, shown)
  table$clear <- table$p_adjusted < 0.05
  table$panel <- factor(panels, unique(panels))
  first <- match(shown, keys)
  caption <- c(
    sprintf("Changes in partial correlation, with %g%% intervals,", 100 * level),
    sprintf("for %d of %s.", length(shown), count_of(length(unique(keys)), "pair"))
  )
  labels <- pair_names(table$from[first], table$to[first], 14L)
  interval_plot(table[!is.na(table$row + table$estimate), ], labels) +
    side_by_side("panel") +
    plot_titles(NULL, caption = caption)
}

plot_predicted <- function(x, newdata = NULL, ...) {
  values <- moderator_values(x, newdata)
  text <- Map(paste, names(values), "=", lapply(values, format, trim = TRUE, justify = "none"))
  varying <- lengths(lapply(text, unique)) > 1L | nrow(values) == 1L
  strengths <- matrix(predicted_edges(x, values)$partial_correlation, ncol = nrow(values))
  colnames(strengths) <- do.call(paste, c(unname(text[varying | !any(varying)]), sep = ", "))
  held <- if (!all(varying)) paste0("With ", toString(lapply(text[!varying], `[`, 1L)), ".")
  plot_networks(x$graph, strengths, c("The predicted mean networks.", held), ...)
}

plot_groups <- function(x, minimum = 0.1, ...) {
  check_number(minimum, 0, 1)
  table <- x$differences
  size <- length(x$variables)
  pairs <- oriented_pairs(match(table$from, x$variables), match(table$to, x$variables))
  strong <- pmax(abs(table$estimate1), abs(table$estimate2)) >= minimum
  edges <- tidy_edges(pairs[strong, 1L], pairs[strong, 2L], size)
  groups <- x$groups$group
  cells <- cbind(
    match(edge_keys(pairs, size), edge_keys(edges, size)),
    match(c(table$group1, table$group2), groups)
  )
  drawn <- !is.na(cells[, 1L])
  strengths <- matrix(NA_real_, nrow(edges), length(groups), dimnames = list(NULL, groups))
  strengths[cells[drawn, , drop = FALSE]] <- c(table$estimate1, table$estimate2)[drawn]
  caption <- sprintf("Pairs whose partial correlation reaches %g in some group.", minimum)
  plot_networks(new_graph(x$variables, edges), strengths, caption, ...)
}

plot_scatter <- function(x, edge = NULL, moderator = NULL, ...) {
  check_no_dots(...)
  known <- x$coding$values
  moderator <- match_choice(moderator %||% names(known)[1L], names(known), "moderator")
  least <- order(x$slopes$p_value)[1L]
  pair <- named_pair(x$graph, edge %||% c(x$slopes$from[least], x$slopes$to[least]))
  edge <- which(edges_in(x$graph$edges, pair, length(x$graph$nodes)))
  if (length(edge) == 0L) {
    abort_ggm("argument", c(
      "{.arg edge} is not among the edges examined.",
      i = "Use {.fn moderate} with {.code all = TRUE}."
    ))
  }
  values <- known[[moderator]]
  studies <- data.frame(
    at = values, estimate = x$table$values[, edge], weight = x$table$weights[, edge]
  )
  grouping <- is_grouping(values) || any(grepl(moderator, names(x$coding$levels), fixed = TRUE))
  at <- if (grouping) sort(unique(values)) else seq(min(values), max(values), length.out = 50L)
  fitted <- list2DF(predicted_edges(x, typical_values(known, moderator, at)))
  fitted <- cbind(at, fitted[seq(edge, nrow(fitted), nrow(x$graph$edges)), ])
  band <- aes(y = .data$partial_correlation, ymin = .data$lower, ymax = .data$upper)
  layer <- if (grouping) {
    ggplot2::geom_crossbar(band, fitted, fill = "grey88", linewidth = 0.3, na.rm = TRUE)
  } else {
    ggplot2::geom_smooth(
      band, fitted, stat = "identity", colour = "black", linewidth = 0.6, na.rm = TRUE
    )
  }
  ggplot2::ggplot(studies[studies$weight > 0, ], aes(.data$at, .data$estimate)) +
    plot_theme() +
    layer +
    ggplot2::geom_point(aes(size = .data$weight), shape = 21, colour = plot_colours[["positive"]]) +
    ggplot2::scale_size_area(max_size = 3.5, guide = "none") +
    plot_titles(
      pair_title(x$graph, pair),
      caption = sprintf("Studies by weight, and their mean with its %g%% interval.", 100 * x$level),
      x = moderator, y = "Partial correlation"
    )
}
