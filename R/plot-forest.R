# More studies than this would not fit a page with their names.
forest_study_limit <- 100L

plot_forest <- function(x, edge = NULL, measure = c("partial", "correlation"), studies = NULL,
                        ...) {
  check_no_dots(...)
  partial <- match_choice(measure) == "partial"
  pair <- chosen_pair(x, edge)
  found <- if (partial) forest_partials(x, pair) else forest_correlations(x, pair)
  rows <- found$studies
  measured <- nrow(rows)
  if (!is.null(studies)) rows <- rows[rows$study %in% names(x$studies)[shown_studies(x, studies)], ]
  rows <- rows[sort(utils::head(order(-rows$weight), forest_study_limit)), ]
  rows$row <- seq_len(nrow(rows))
  summaries <- found$summaries[!is.na(found$summaries$lower), ]
  summaries$row <- nrow(rows) + seq_len(nrow(summaries))
  figures <- c(
    sprintf("%s  %s%%", describe_interval(rows), format_fixed(100 * rows$weight, 1L)),
    describe_interval(summaries)
  )
  labels <- c(clip_studies(rows$study, 21L), summaries$label)
  ggplot2::ggplot(rows, aes(.data$estimate, .data$row)) +
    plot_theme() +
    forest_layers(rows, summaries) +
    name_axis(
      "y", labels,
      most = Inf, expand = ggplot2::expansion(add = 0.7),
      sec.axis = ggplot2::dup_axis(breaks = seq_along(figures), labels = figures)
    ) +
    ggplot2::scale_x_continuous(labels = without_zero, n.breaks = 4L) +
    ggplot2::theme(panel.grid.major.y = ggplot2::element_blank()) +
    plot_titles(
      pair_title(x$graph, pair),
      caption = forest_caption(x, nrow(rows), measured, found$note),
      x = if (partial) "Partial correlation" else "Correlation"
    )
}

pair_title <- function(graph, pair) {
  pair_names(graph$nodes[pair[1L]], graph$nodes[pair[2L]], 60L)
}

describe_interval <- function(rows) {
  limits <- sprintf("[%s, %s]", without_zero(rows$lower), without_zero(rows$upper))
  ifelse(is.na(rows$estimate), limits, paste(without_zero(rows$estimate), limits))
}

# studies:   a row for each that measured the pair, with its estimate, interval and weight.
# summaries: the same for the combined estimate, and for a new study.
forest_partials <- function(x, pair) {
  effects <- graph_effects(x, pair)
  model <- effects$model
  own <- which(effects$sizes > 0)
  margin <- stats::qnorm(0.975) * sqrt(effects$sampling[own] / model$inflation[own])
  values <- effects$values[own]
  edge <- which(edges_in(x$graph$edges, pair, length(x$graph$nodes)))
  summaries <- if (length(edge) == 1L) {
    predicted <- edge_heterogeneity(x)[edge, ]
    limits <- rbind(
      stats::confint(x, edge), c(predicted$prediction_lower, predicted$prediction_upper)
    )
    forest_summaries(edge_partial_correlations(x$precision)[edge], limits)
  } else {
    judged_summaries(judge_pairs(x, pair)$partial)
  }
  list(
    studies = data.frame(
      study = independent_labels(model)[own], estimate = values, lower = values - margin,
      upper = values + margin, weight = effects$shares[own]
    ),
    summaries = summaries, note = if (length(edge) == 0L) "The pair has no edge in the graph."
  )
}

forest_correlations <- function(x, pair) {
  model <- observed_model(x)
  sizes <- vapply(model$independent, own_pair_sizes, 0, model$variables, pair)
  own <- which(sizes > 0)
  values <- vapply(model$independent[own], function(study) {
    study_correlation(study)[rbind(match(model$variables[pair], study$variables))]
  }, 0)
  ratios <- model$heterogeneity$sampling$ratios[own]
  margin <- stats::qnorm(0.975) * sqrt(ratios / pmax(sizes[own] - 3, 1e-8))
  whole <- observed_fit(model, x)
  shares <- pair_terms(model, whole$precision, whole$free, pair, TRUE)$information[2L, own]
  list(
    studies = data.frame(
      study = independent_labels(model)[own], estimate = unname(values),
      lower = unname(tanh(atanh(values) - margin)), upper = unname(tanh(atanh(values) + margin)),
      weight = shares
    ),
    summaries = judged_summaries(judge_free_pairs(model, whole, pair, TRUE)$correlation)
  )
}

judged_summaries <- function(evidence) {
  tails <- c(0.025, 0.975)
  between <- (evidence$variance - evidence$sampling) / evidence$concentration
  predicted <- evidence_limits(evidence, tails, evidence$variance + between)
  if (evidence$degrees == 0 || is.infinite(evidence$df)) predicted[] <- NA
  forest_summaries(evidence$estimate, rbind(evidence_limits(evidence, tails), predicted))
}

forest_summaries <- function(estimate, limits) {
  data.frame(
    label = c("Combined", "Prediction interval"), estimate = c(estimate, NA),
    lower = unname(limits[, 1L]), upper = unname(limits[, 2L])
  )
}

forest_layers <- function(rows, summaries) {
  combined <- summaries[1L, ]
  diamond <- data.frame(
    estimate = c(combined$lower, combined$estimate, combined$upper, combined$estimate),
    row = combined$row + c(0, -0.42, 0, 0.42)
  )
  limits <- range(0, rows$lower, rows$upper, summaries$lower, summaries$upper)
  interval <- aes(xmin = .data$lower, xmax = .data$upper)
  list(
    reference_line(0), reference_line(combined$estimate, linetype = "dashed"),
    ggplot2::geom_linerange(interval, linewidth = 0.3, colour = plot_colours[["ink"]]),
    ggplot2::geom_point(aes(size = .data$weight), shape = 15, colour = plot_colours[["positive"]]),
    ggplot2::scale_size_area(max_size = min(4, 12 / sqrt(nrow(rows))), guide = "none"),
    ggplot2::geom_polygon(data = diamond, fill = plot_colours[["ink"]]),
    ggplot2::geom_linerange(
      aes(x = .data$lower, xmin = .data$lower, xmax = .data$upper), summaries[-1L, ],
      linewidth = 1.2, colour = plot_colours[["negative"]], orientation = "y"
    ),
    ggplot2::coord_cartesian(xlim = pmin(pmax(limits, -1), 1))
  )
}

forest_caption <- function(x, shown, measured, note) {
  c(
    sprintf("%s of %s measured both.", format_count(measured), count_studies(x)),
    if (shown < measured) sprintf("Showing %d.", shown),
    "Each has its 95% interval and its weight.", note
  )
}
