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
  repeats <- stats::setNames(map_replicates(seq_along(labels), repeater(fit, repeat_without)), labels)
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
          keys = edge_keys(cbind(pmin(from, to), pmax(from, to)), length(fit$graph$nodes)),
          values = edge_partial_correlations(again$precision)
        )
      },
      ggmcombine_error = conditionMessage
    )
  }
}

repeat_on_resample <- function(fit, task) {
  parent <- attr(fit$studies, "parent")
  if (!is_combination(fit)) {
    repeat_analysis(fit, resample_study(fit$studies[[1L]]))
  } else if (!is.null(parent)) {
    repeat_analysis(fit, split_study(resample_study(parent), lapply(fit$studies, `[[`, "variables")))
  } else if (!is.null(fit$selections)) {
    repeat_analysis(fit, new_studies(lapply(fit$studies, resample_study)))
  } else {
    at_effective_size <- function(x, size) resample_study(x, max(round(x$rows * size / x$n), 4))
    repeat_analysis(fit, new_studies(Map(at_effective_size, fit$studies, fit$sizes)), "fixed")
  }
}

repeat_without <- function(fit, task) {
  repeat_analysis(fit, fit$studies[-task])
}

repeat_analysis <- function(fit, input, effects = fit$effects) {
  studies <- if (is_combination(fit)) input else list(input)
  if (is.null(fit$selector)) {
    return(refit_graph(fit, observed_part(fit$graph, studies), input, effects))
  }
  args <- fit$selector$args
  if (is_combination(fit)) {
    args[c("force", "forbid")] <- lapply(args[c("force", "forbid")], observed_part, studies)
    args$effects <- effects
  }
  do.call(fit$selector$name, c(list(quote(input)), args))
}

summarise_repeats <- function(fit, repeats, level, method) {
  failed <- vapply(repeats, is.character, NA)
  report_failures(unlist(repeats[failed]), length(repeats))
  size <- length(fit$graph$nodes)
  own <- edge_keys(fit$graph$edges, size)
  keys <- sort(unique(c(own, unlist(lapply(repeats[!failed], `[[`, "keys"), use.names = FALSE))))
  pairs <- edges_from_keys(keys, size)
  estimates <- matrix(0, length(keys), length(repeats), dimnames = list(edge_labels(pairs, fit$graph$nodes), names(repeats)))
  estimates[, failed] <- NA
  for (k in which(!failed)) estimates[match(repeats[[k]]$keys, keys), k] <- repeats[[k]]$values
  if (!is.null(names(repeats))) estimates[only_witness(fit$studies, pairs)] <- NA
  limits <- vapply(seq_along(keys), function(k) {
    stats::quantile(estimates[k, ], c(1 - level, 1 + level) / 2, na.rm = TRUE, names = FALSE)
  }, numeric(2L))
  table <- edge_frame(
    pairs, fit$graph$nodes,
    selected = keys %in% own,
    partial_correlation = c(edge_partial_correlations(fit$precision), 0)[match(keys, own, length(own) + 1L)],
    frequency = unname(rowMeans(estimates != 0, na.rm = TRUE)), lower = limits[1L, ], upper = limits[2L, ]
  )
  structure(table, estimates = estimates, failed = sum(failed), method = method, class = c("ggm_stability", "data.frame"))
}

# Pairs by studies: whether that study alone observed the pair.
only_witness <- function(studies, pairs) {
  variables <- studies_variables(studies)
  seen <- lapply(studies, function(x) own_pair_sizes(x, variables, pairs) > 0)
  unlist(seen, use.names = FALSE) & Reduce(`+`, seen) == 1L
}

report_failures <- function(messages, count) {
  if (length(messages) == 0L) {
    return(invisible())
  }
  signal <- if (length(messages) == count) abort_ggm else warn_ggm
  signal("failed_repeats", c(
    "{length(messages)} of {count} repeats failed.",
    i = "The first said: {messages[[1]]}"
  ))
}
