#' Find the penalty that recovers the true graph most often
#'
#' The search by which Massa and Chiogna chose their penalties. Every penalty is tried on the same
#' samples, on all variables and on each set. It needs the truth, so it shows the best that a
#' penalised method can do and is no way to tune one on real data.
#'
#' Among penalties with equal counts, the middle one is best. Its count is a little optimistic,
#' being the largest of many: for a fair one, give the penalty to [simulate_combination()].
#'
#' @inheritParams simulate_combination
#' @param lambda Up to 1,000 penalties, none negative; or `NULL` for 40 from 0.01 to 2.
#' @param select A function from a study and `lambda` to an estimate or a graph.
#' @param select_args A named list of further arguments to `select`.
#' @return A `ggm_penalty_search`, a list with `runs`, `problems` and:
#' * `lambda`: the penalties, in increasing order.
#' * `counts`: a matrix with a row for each penalty, and the counts of [simulate_combination()].
#' * `best`: a named vector with the best penalty for each count, or `NA` if none found the truth.
#'
#' Its `plot()` is a ggplot of the counts against the penalty.
#' @inherit simulate_combination references
#' @family simulation
#' @examples
#' four <- paper_scenario("four_2")
#' set.seed(1)
#' search <- best_penalty(
#'   four$sigma, four$sets, n = 100, runs = 50,
#'   select_args = list(standardize = FALSE, penalize_diagonal = TRUE)
#' )
#' search
#' plot(search)
#' @export
best_penalty <- function(sigma, sets, n, lambda = NULL, select = select_glasso, runs = 1000,
                         select_args = list(), truth = NULL, ...) {
  check_no_dots(...)
  check_runs(runs)
  check_named_list(select_args, "select_args")
  lambda <- penalty_grid(lambda)
  selectors <- lapply(lambda, function(penalty) {
    bind_selector(select, utils::modifyList(select_args, list(lambda = penalty)), "select_args")
  })
  design <- simulation_design(sigma, sets, n, truth)
  outcome <- run_simulation(design, runs, penalty_batch(design, selectors))
  counts <- Reduce(`+`, outcome$values)
  structure(list(
    lambda = lambda, counts = counts, best = apply(counts, 2L, middle_best, lambda), runs = runs,
    problems = outcome$problems, n = design$n, sets = design$sets, truth = design$truth,
    format_version = format_version
  ), class = "ggm_penalty_search")
}

penalty_grid <- function(lambda) {
  lambda <- lambda %||% signif(0.01 * 200^seq(0, 1, length.out = 40), 2)
  if (!is.numeric(lambda) || length(lambda) == 0 || !all(is.finite(lambda) & lambda >= 0)) {
    abort_argument(lambda, "lambda", "one or more numbers, none negative")
  }
  check_size(length(lambda), 1000, "The search", "Use a coarser grid.", "penalties")
  sort(unique(lambda))
}

# The function that makes a batch of runs. It gives their counts, with a row for each penalty.
penalty_batch <- function(design, selectors) {
  force(list(design, selectors))
  function(rows, runs, log) {
    studies <- lapply(design$targets[c("whole", names(design$sets))], function(target) {
      lapply(seq_len(runs), run_study, rows = rows, target = target, design = design)
    })
    recovers <- function(step, select) {
      truth <- design$targets[[step]]$truth
      found <- log$each_run(step, function(run) {
        as_graph(select(studies[[step]][[run]]), truth$nodes, "select")$edges
      })
      vapply(found, identical, NA, truth$edges)
    }
    do.call(rbind, lapply(selectors, function(select) {
      exact <- do.call(rbind, Map(recovers, names(studies), list(select)))
      recovery_counts(exact, names(design$sets))
    }))
  }
}

middle_best <- function(counts, lambda) {
  best <- lambda[counts == max(counts) & counts > 0]
  best[max(1, ceiling(length(best) / 2))]
}

#' @export
print.ggm_penalty_search <- function(x, ...) {
  shown <- shown_steps(names(x$best), x$sets, most = 10L)
  columns <- list(
    "True graph found" = clip_names(shown),
    "Best penalty" = ifelse(is.na(x$best[shown]), "none", signif(x$best[shown], 3)),
    Share = format_fixed(apply(x$counts, 2L, max)[shown] / x$runs)
  )
  writeLines(c(
    paste("Search among", count_of(length(x$lambda), "penalty", "penalties")),
    format_fields(c(
      Runs = format_count(x$runs), Design = describe_design(x),
      Problems = if (nrow(x$problems) > 0) describe_problems(x$problems)
    )),
    format_columns(columns, length(x$best), "$best")
  ))
  invisible(x)
}

#' @export
plot.ggm_penalty_search <- function(x, ...) {
  check_no_dots(...)
  shown <- shown_steps(names(x$best), x$sets, most = 10L)
  points <- data.frame(
    lambda = x$lambda, step = rep(factor(shown, shown), each = length(x$lambda)),
    share = c(x$counts[, shown]) / x$runs
  )
  best <- points[which(points$lambda == x$best[as.character(points$step)]), ]
  ggplot2::ggplot(points, aes(.data$lambda, .data$share)) +
    ggplot2::geom_step(colour = plot_colours[["positive"]], direction = "mid") +
    ggplot2::geom_point(data = best, colour = plot_colours[["accent"]], size = 2.5) +
    (if (all(x$lambda > 0)) ggplot2::scale_x_log10()) +
    ggplot2::expand_limits(y = 0) +
    ggplot2::facet_wrap(ggplot2::vars(.data$step)) +
    plot_titles(
      paste("The true graph in", count_of(x$runs, "run")), describe_design(x),
      "A dot marks the best penalty.", "Penalty", "Share of runs that found it"
    ) +
    plot_theme() +
    ggplot2::theme(panel.spacing.x = ggplot2::unit(1.5, "lines"))
}
