# A pair this many standard errors from zero would usually be selected.
selected_statistic <- 3

#' What should the next study measure?
#'
#' Chooses the variables for one more study, and says what it would settle.
#'
#' The choice first joins as many unobserved pairs as it can. It then most lowers the summed
#' variance of the edges and, at a quarter of their worth, of the other pairs. The standard errors
#' are those that [pair_table()] would have if the new study found what was fitted. Under random
#' effects its population differs from the mean too, so no size is worth more than \eqn{1 / \tau}
#' individuals.
#'
#' An inconclusive pair is settled if it becomes negligible, or lies three standard errors from
#' zero. The chance of that takes the present estimate and its standard error as what is known.
#'
#' @param fit An estimate of at most 5,000 variables.
#' @param size A whole number of at least 2: how many variables the study can measure.
#' @param n A whole number of at least 4: its individuals.
#' @param force A character vector of variables that it must measure, or `NULL`.
#' @param pair `NULL`, or the names of two variables, which it will measure, to get `n_needed`.
#' @param effect A number between 0 and 1: the partial correlation of `pair` to detect. `NULL` takes
#'   its estimate, or `margin` if that is more.
#' @param power A number between 0 and 1: the power wanted of the 5% test of `pair`.
#' @inheritParams pair_table
#' @return A list of class `ggm_plan`, with `print()` and `plot()` methods.
#'
#'   * `variables`: those to measure.
#'   * `pairs`: a data frame of their pairs, with `from`, `to`, the present `evidence`,
#'     `partial_correlation` and `std_error`, the `predicted_std_error` and, for an inconclusive
#'     pair, the `chance` that it is settled.
#'   * `joined`: its rows that are now unobserved.
#'   * `settled`: its rows with a `chance` above one half.
#'   * `n_needed`, with `pair`: the individuals with which all studies together reach that power. It
#'     is 0 if they already do, and `Inf` if no one study can bring them there.
#' @examples
#' fit <- combine_studies(list(a = swiss[1:24, -6], b = swiss[25:47, -2]))
#' plan_study(fit, size = 4, n = 300, pair = c("Agriculture", "Infant.Mortality"))
#' @export
plan_study <- function(fit, size, n, force = NULL, pair = NULL, effect = NULL, power = 0.8,
                       margin = 0.1, ...) {
  check_no_dots(...)
  check_estimate(fit, "fit")
  nodes <- fit$graph$nodes
  check_size(length(nodes), pair_table_limit, "A plan", "Use fewer variables.")
  if (missing(size) || missing(n)) abort_ggm("argument", "Give both {.arg size} and {.arg n}.")
  check_count(size, min = 2)
  check_number(size, max = length(nodes))
  check_count(n, min = 4)
  check_number(power, 0.05, 1, open = TRUE)
  check_number(margin, 0, 1, open = TRUE)
  if (!is.null(effect)) check_number(effect, 0, 1, open = TRUE)
  target <- if (!is.null(pair)) named_pair(fit$graph, pair, "pair")
  forced <- forced_variables(force, target, nodes, size)
  model <- estimate_model(fit)
  weight <- n / (1 + n * planned_tau(model))
  panel <- best_panel(pair_gains(model, fit$graph$edges, weight, size), size, forced)
  pairs <- matrix(panel[all_edges(size)], ncol = 2L)
  now <- present_evidence(fit, model, pairs, margin)
  precision <- unshrunk_precision(model, fit)
  variances_at <- function(n, rows = seq_len(nrow(pairs))) {
    planned <- with_planned_study(model, precision, panel, n)
    now$ratio[rows] * expected_variances(planned, precision, pairs[rows, , drop = FALSE])
  }
  table <- planned_pairs(pairs, nodes, now, variances_at(n), margin)
  plan <- list(
    variables = nodes[panel], n = n, pairs = table,
    joined = table_in_order(table, which(table$evidence == "unobserved")),
    settled = table_in_order(table, which(table$chance > 0.5)),
    unobserved = nrow(unobserved_pairs(fit)), format_version = format_version
  )
  if (!is.null(target)) {
    row <- which(edges_in(pairs, target, length(nodes)))
    effect <- effect %||% max(abs(now$estimate[row]), margin, na.rm = TRUE)
    wanted <- (atanh(effect) / (stats::qnorm(0.975) + stats::qnorm(power)))^2
    needed <- size_needed(function(n) variances_at(n, row), now$variance[row], wanted)
    plan[c("pair", "effect", "power", "n_needed")] <- list(nodes[target], effect, power, needed)
  }
  structure(plan, class = "ggm_plan")
}

planned_tau <- function(model) {
  if (model$effects == "random") model$heterogeneity$tau else 0
}

forced_variables <- function(force, target, nodes, size) {
  if (!is.null(force) && !is.character(force)) abort_argument(force, "force", "names of variables")
  forced <- union(match_variables(force, nodes, "force"), c(target))
  if (length(forced) > size) {
    abort_ggm("argument", c(
      "{length(forced)} variables must be measured, and {.arg size} is {size}.",
      i = "Force fewer, or raise {.arg size}."
    ))
  }
  forced
}

# For `pairs`: their `kind`, `estimate` and `variance` on Fisher's z, and the `ratio` of that to the
# model's expectation, which is taken to last.
present_evidence <- function(fit, model, pairs, margin) {
  status <- pair_status(fit, pairs)
  seen <- status != "unobserved"
  estimate <- rep(NA_real_, nrow(pairs))
  now <- list(estimate = estimate, variance = rep(Inf, nrow(pairs)), ratio = rep(1, nrow(pairs)))
  limits <- cbind(estimate, estimate)
  if (any(seen)) {
    pairs <- pairs[seen, , drop = FALSE]
    precision <- unshrunk_precision(model, fit)
    judged <- judge_free_pairs(model, all_pairs_fit(model, precision), pairs)$partial
    limits[seen, ] <- evidence_limits(judged, c(0.025, 0.975))
    now$estimate[seen] <- judged$estimate
    now$variance[seen] <- judged$variance / (1 - judged$fitted^2)^2
    now$ratio[seen] <- now$variance[seen] / expected_variances(model, precision, pairs)
  }
  c(now, list(kind = pair_kinds(status, limits, margin)))
}

planned_pairs <- function(pairs, nodes, now, variances, margin) {
  centre <- atanh(now$estimate)
  spread <- sqrt(pmax(now$variance - variances, 1e-12))
  within <- function(limit) {
    stats::pnorm(limit, centre, spread) - stats::pnorm(-limit, centre, spread)
  }
  negligible <- pmax(atanh(margin) - stats::qnorm(0.975) * sqrt(variances), 0)
  chance <- pmin(within(negligible) + 1 - within(selected_statistic * sqrt(variances)), 1)
  slope <- 1 - replace(now$estimate, is.na(now$estimate), 0)^2
  edge_frame(
    pairs,
    nodes = nodes, evidence = now$kind, partial_correlation = now$estimate,
    std_error = replace(slope * sqrt(now$variance), is.na(centre), NA),
    predicted_std_error = slope * sqrt(variances),
    chance = replace(chance, now$kind != "inconclusive", NA)
  )
}

largest_planned_size <- 1e7

# The least n at which `variance_at` falls from `present` to `wanted`.
size_needed <- function(variance_at, present, wanted) {
  if (present <= wanted) {
    return(0)
  }
  excess <- function(log_n) log(variance_at(exp(log_n)) / wanted)
  ends <- log(c(4, largest_planned_size))
  at_ends <- vapply(ends, excess, 0)
  if (at_ends[1L] <= 0 || at_ends[2L] > 0) {
    return(if (at_ends[1L] <= 0) 4 else Inf)
  }
  root <- stats::uniroot(excess, ends, f.lower = at_ends[1L], f.upper = at_ends[2L], tol = 0.005)
  ceiling(exp(root$root))
}

#' @export
print.ggm_plan <- function(x, ...) {
  listed <- function(table) {
    if (nrow(table) > 0L) paste0(": ", list_some(pair_names(table$from, table$to, 16L))) else ""
  }
  inconclusive <- count_of(sum(x$pairs$evidence == "inconclusive"), "inconclusive pair")
  writeLines(c(
    sprintf("Plan for a study of %s", count_of(x$n, "individual")),
    format_fields(c(
      Measure = list_some(clip_names(x$variables), width = 300L),
      Joins = sprintf(
        "%d of %s%s", nrow(x$joined), count_of(x$unobserved, "unobserved pair"), listed(x$joined)
      ),
      Settles = sprintf("likely %d of its %s%s", nrow(x$settled), inconclusive, listed(x$settled)),
      Power = if (!is.null(x$n_needed)) describe_power(x)
    ))
  ))
  invisible(x)
}

describe_power <- function(x) {
  needs <- if (x$n_needed == 0) {
    "is already reached"
  } else if (is.finite(x$n_needed)) {
    paste("needs", count_of(x$n_needed, "individual"))
  } else {
    "needs more than any one such study can give"
  }
  sprintf(
    "%.0f%% for %s at %.2f %s", 100 * x$power, pair_names(x$pair[1L], x$pair[2L]), x$effect, needs
  )
}

#' @export
plot.ggm_plan <- function(x, ...) {
  check_no_dots(...)
  table <- x$pairs
  fall <- table$std_error - table$predicted_std_error
  table <- table[utils::head(order(-fall, na.last = FALSE), labelled_axis_limit), ]
  table$row <- seq_len(nrow(table))
  points <- data.frame(
    row = table$row, error = c(table$std_error, table$predicted_std_error),
    after = rep(c(FALSE, TRUE), each = nrow(table))
  )
  ggplot2::ggplot(table, aes(y = .data$row)) +
    plot_theme() +
    ggplot2::geom_linerange(
      aes(xmin = .data$predicted_std_error, xmax = .data$std_error),
      colour = plot_colours[["muted"]], na.rm = TRUE
    ) +
    ggplot2::geom_point(
      aes(.data$error, colour = .data$after, shape = .data$after), points,
      na.rm = TRUE
    ) +
    chosen_scales(c("with the new study", "now")) +
    ggplot2::expand_limits(x = 0) +
    name_axis("y", pair_names(table$from, table$to, 14L), expand = c(0, 0.7)) +
    plot_titles(
      "What the study would add",
      caption = if (nrow(x$joined) > 0L) "A pair with one point is now unobserved.",
      x = "Standard error"
    )
}
