# The result of simulate_combination(), with its print and plot.

accuracy_labels <- c(
  exact = "Exact graph", precision = "Precision", recall = "Recall", wrong_edges = "Wrong edges",
  loss = "KL loss"
)

new_simulation <- function(outcome, design, conflict) {
  steps <- names(outcome$values[[1L]])
  scores <- lapply(steps, function(step) do.call(rbind, lapply(outcome$values, `[[`, step)))
  score <- function(k) do.call(rbind, stats::setNames(lapply(scores, function(x) x[, k]), steps))
  right <- score(1L)
  found <- score(2L)
  true <- vapply(design$targets[steps], function(target) nrow(target$truth$edges), 0L)
  wrong <- found + true - 2 * right
  exact <- !is.na(wrong) & wrong == 0
  counts <- recovery_counts(exact, names(design$sets))
  accuracy <- data.frame(
    step = steps, row_means(exact, "exact"),
    row_means(right / found, "precision"),
    row_means(right / true, "recall"),
    row_means(wrong, "wrong_edges"), row_means(score(3L), "loss"),
    failed = as.integer(rowSums(is.na(wrong)))
  )
  structure(list(
    counts = counts, errors = count_error(counts, ncol(wrong)), accuracy = accuracy,
    problems = outcome$problems, runs = ncol(wrong), n = design$n, sets = design$sets,
    truth = design$truth, conflict = conflict, format_version = format_version
  ), class = "ggm_simulation")
}

# From a logical matrix with a row for each step and a column for each run.
recovery_counts <- function(exact, sets) {
  counts <- c(
    rowSums(exact[c("whole", sets), , drop = FALSE]),
    combined = sum(colSums(exact[sets, , drop = FALSE]) == length(sets))
  )
  stats::setNames(as.integer(counts), names(counts))
}

# The columns `name` and `name_se`.
row_means <- function(values, name) {
  sizes <- rowSums(!is.na(values))
  means <- ifelse(sizes > 0, rowMeans(values, na.rm = TRUE), NA_real_)
  errors <- apply(values, 1L, stats::sd, na.rm = TRUE) / sqrt(sizes)
  stats::setNames(list(means, errors), paste0(name, c("", "_se")))
}

describe_design <- function(x) {
  rows <- list_some(format_count(x$n), width = 30L)
  sprintf(
    "%s in %s; %s", count_of(length(x$truth$nodes), "variable"), count_of(length(x$sets), "set"),
    sprintf(if (length(x$n) == 1L) "all see the same %s rows" else "samples of %s rows", rows)
  )
}

# The steps that a screen has room for: of the sets, only the first few.
shown_steps <- function(steps, sets, most = 4L) {
  setdiff(steps, names(sets)[-seq_len(most)])
}

#' @export
print.ggm_simulation <- function(x, ...) {
  counted <- shown_steps(names(x$counts), x$sets)
  accuracy <- x$accuracy[shown_steps(x$accuracy$step, x$sets), ]
  counts <- list(
    "True graph found" = clip_names(counted), Runs = format_count(x$counts[counted]),
    Share = format_fixed(x$counts[counted] / x$runs),
    "MC error" = format_fixed(x$errors[counted] / x$runs)
  )
  means <- c(
    list(Means = clip_names(accuracy$step, 12L)),
    stats::setNames(lapply(accuracy[names(accuracy_labels)], format_fixed), accuracy_labels)
  )
  writeLines(c(
    paste("Simulation of", count_of(x$runs, "run")),
    format_fields(c(
      Design = describe_design(x), Joined = paste("by", x$conflict),
      Problems = if (nrow(x$problems) > 0) describe_problems(x$problems)
    )),
    format_columns(counts, length(x$counts), "$counts"),
    format_columns(means, nrow(x$accuracy), "$accuracy")
  ))
  invisible(x)
}

#' @export
plot.ggm_simulation <- function(x, ...) {
  check_no_dots(...)
  accuracy <- x$accuracy[shown_steps(x$accuracy$step, x$sets, most = 20L), ]
  measures <- names(accuracy_labels)
  points <- data.frame(
    step = factor(accuracy$step, rev(accuracy$step)),
    combined = !accuracy$step %in% c("whole", names(x$sets)),
    measure = rep(factor(accuracy_labels, accuracy_labels), each = nrow(accuracy)),
    mean = unlist(accuracy[measures]),
    margin = stats::qnorm(0.975) * unlist(accuracy[paste0(measures, "_se")])
  )
  ggplot2::ggplot(points, aes(.data$mean, .data$step, colour = .data$combined)) +
    ggplot2::geom_linerange(
      aes(xmin = .data$mean - .data$margin, xmax = .data$mean + .data$margin),
      na.rm = TRUE
    ) +
    ggplot2::geom_point(aes(shape = .data$combined), size = 2, na.rm = TRUE) +
    ggplot2::facet_wrap(ggplot2::vars(.data$measure), scales = "free_x") +
    ggplot2::scale_x_continuous(n.breaks = 4) +
    chosen_scales(c("All sets together", "One selection")) +
    plot_titles(
      paste("Accuracy over", count_of(x$runs, "run")), describe_design(x),
      "Means, with 95% Monte Carlo intervals."
    ) +
    plot_theme() +
    ggplot2::theme(panel.spacing.x = ggplot2::unit(1.5, "lines"))
}
