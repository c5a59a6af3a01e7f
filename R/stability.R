#' How stable is each edge?
#'
#' Both functions repeat the whole analysis, selection included, on altered data.
#' `bootstrap_edges()` resamples within each study: its rows, or for a matrix a Wishart draw around
#' it. `leave_one_out()` drops each study in turn.
#'
#' After a joint search or a fit under random effects, each study is resampled at its effective
#' size, so the results reflect the scatter between studies too. A composition resamples at full
#' size, since its selectors see each study whole.
#'
#' Resampling adds noise to data that already have their own, so weak false edges turn up more
#' often than they would in new studies. Read the frequencies as a ranking, not as probabilities.
#'
#' The repeats run under the current [future::plan()], and report progress through progressr.
#' `set.seed()` fixes the result under any plan.
#'
#' @param fit An estimate; for `leave_one_out()`, from two or more studies.
#' @param replicates A whole number: how many resamples.
#' @param level A number between 0 and 1: the coverage of the percentile intervals.
#' @param ... Must be empty.
#' @return A data frame of class `ggm_stability`, with a row for each pair that has an edge in the
#'   fit or in any repeat:
#'
#'   * `from`, `to`, `selected`, `partial_correlation`: the pair, as in the fit.
#'   * `frequency`: the share of repeats that select it, among those that observe it.
#'   * `lower`, `upper`: the percentile interval of its partial correlation, counting 0 where it is
#'     not selected; for `leave_one_out()`, the range.
#'   * `changed_by`, for `leave_one_out()`: the studies without which the verdict differs, or the
#'     pair is unobserved.
#'
#'   The attribute `"estimates"` is the matrix of partial correlations, pairs by repeats. A repeat
#'   that fails draws a warning, is `NA` there, and is counted in the attribute `"failed"`.
#' @examples
#' fit <- combine_studies(split(iris[1:4], iris$Species))
#' set.seed(1)
#' bootstrap_edges(fit, replicates = 20)
#' leave_one_out(fit)
#' @export
bootstrap_edges <- function(fit, replicates = 200, level = 0.95, ...) {
  check_no_dots(...)
  check_estimate(fit, "fit")
  check_count(replicates, min = 2)
  check_number(level, 0, 1, open = TRUE)
  repeats <- map_replicates(seq_len(replicates), repeater(fit, repeat_on_resample))
  summarise_repeats(fit, repeats, level, paste(format_count(replicates), "bootstrap resamples"))
}

#' @rdname bootstrap_edges
#' @export
leave_one_out <- function(fit, ...) {
  check_no_dots(...)
  check_estimate(fit, "fit")
  if (length(fit$studies) < 2L) {
    abort_ggm("argument", c(
      "{.arg fit} has one study, so there is none to leave out.",
      i = "Use {.fn bootstrap_edges}."
    ))
  }
  labels <- names(fit$studies)
  repeats <- map_replicates(seq_along(labels), repeater(fit, repeat_without))
  names(repeats) <- labels
  table <- summarise_repeats(fit, repeats, 1, "leaving out each study in turn")
  estimates <- attr(table, "estimates")
  changed <- is.na(estimates) | (estimates != 0) != table$selected
  changed[, vapply(repeats, is.character, NA)] <- FALSE
  table$changed_by <- vapply(seq_len(nrow(table)), function(k) toString(labels[changed[k, ]]), "")
  table
}

# A task that gives the edges of one repeat, by position in `fit`, or the message of its error.
repeater <- function(fit, redo) {
  force(fit)
  force(redo)
  function(task) {
    tryCatch(
      {
        again <- suppressWarnings(suppressMessages(redo(fit, task)), "ggmcombine_warning")
        ends <- match(again$graph$nodes, fit$graph$nodes)
        from <- ends[again$graph$edges[, 1L]]
        to <- ends[again$graph$edges[, 2L]]
        list(
          keys = edge_keys(oriented_pairs(from, to), length(fit$graph$nodes)),
          values = edge_partial_correlations(again$precision)
        )
      },
      ggmcombine_error = conditionMessage
    )
  }
}

# Resampling would add its own noise to the scatter between studies, so tau keeps its estimate.
repeat_on_resample <- function(fit, task) {
  if (!is_combination(fit)) {
    return(repeat_selection(fit, resample_study(fit$studies[[1L]])))
  }
  parent <- attr(fit$studies, "parent")
  studies <- if (!is.null(parent)) {
    split_study(resample_study(parent), lapply(fit$studies, `[[`, "variables"))
  } else if (!is.null(fit$selections)) {
    new_studies(lapply(fit$studies, resample_study))
  } else {
    # The sizes now carry the scatter, so they must not be reduced again.
    fit$heterogeneity$tau <- 0
    new_studies(Map(resample_at_size, fit$studies, fit$sizes))
  }
  repeat_combination(fit, studies, fit$heterogeneity)
}

resample_at_size <- function(x, effective_size) {
  resample_study(x, max(round(x$rows * effective_size / x$n), 4))
}

repeat_without <- function(fit, task) {
  repeat_combination(fit, fit$studies[-task])
}

repeat_selection <- function(fit, x) {
  if (is.null(fit$selector)) {
    return(fit_graph(x, observed_part(fit$graph, list(x))))
  }
  do.call(fit$selector$name, c(list(quote(x)), fit$selector$args))
}

repeat_combination <- function(fit, studies, heterogeneity = NULL) {
  if (is.null(fit$selector)) {
    model <- joint_model(studies, fit$effects, fit$scale, heterogeneity)
    return(fit_given_graph(model, observed_part(fit$graph, studies)$edges))
  }
  args <- fit$selector$args
  args[c("force", "forbid")] <- lapply(args[c("force", "forbid")], observed_part, studies)
  run_combination(studies, args, heterogeneity)
}
