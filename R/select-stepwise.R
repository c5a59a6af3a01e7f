stepwise_limits <- c(backward = 100L, any = 500L)

#' Select a graph by stepwise search
#'
#' Adds or deletes one edge at a time, always making the move that is best by a deviance test or
#' an information criterion, until no move helps.
#'
#' The result is that of refitting every candidate graph at every step, though bounds spare most
#' of those fits. Exact ties go to the edge whose variables come first by name.
#'
#' A two-way search starts from the empty graph. With at most 50 variables, and more rows than
#' variables, it is also run from the complete graph, and the better end is kept.
#'
#' Where `force`, `forbid` or `start` leave a decomposable search with a first graph that is not
#' decomposable, it starts from that graph with chords added or, going backward from the complete
#' graph, from a maximal decomposable graph that the constraints allow.
#'
#' # Few rows
#' The complete graph has no fit unless there are more rows than variables. With fewer, use
#' `direction = "forward"` or `"both"`, preferably with `criterion = "ebic"`. These keep to graphs
#' whose fit is certain to exist: those whose variables can be removed one by one, each with fewer
#' than `n - 1` neighbours left. A weak criterion then adds edges without end, so a search among all
#' graphs stops with a warning at `n * p / 5` edges, or at 60 if that is more.
#'
#' # Limits
#' A backward search takes up to 100 variables, and the others up to 500. Among all graphs, a
#' search near these limits may take minutes. For more, use [select_glasso()] or [select_fincs()].
#'
#' @param x A [study()], or a data frame or numeric matrix of observations.
#' @param direction A string. `"backward"` deletes edges from the complete graph, `"forward"` adds
#'   them to the empty graph, and `"both"` does either at each step.
#' @param criterion A string. `"test"` keeps an edge when its deviance difference exceeds the
#'   chi-squared quantile for `alpha`. `"aic"` charges 2 for an edge, `"bic"` charges `log(n)`,
#'   and `"ebic"` charges `log(n) + 4 * ebic_gamma * log(p)` for `p` variables.
#' @param alpha A number between 0 and 1: the level of each test.
#' @param coherent `TRUE` or `FALSE`. A coherent search never retries a move that once failed: going
#'   backward, an edge that was once significant stays.
#' @param decomposable `TRUE` or `FALSE`: whether to keep to decomposable graphs.
#' @param force,forbid Edges known to be present, and known to be absent: `NULL` or anything that
#'   [ggm_graph()] takes, such as `~ a:b + c:d` or a two-column table of names.
#' @param ebic_gamma A number of at least 0: the extra weight that EBIC puts on sparsity.
#' @param start The graph to start from, in any form that [ggm_graph()] takes, or `NULL` for the
#'   complete or empty graph. `force` and `forbid` overrule it.
#' @param ... Must be empty, so that a misspelt argument is an error.
#' @return A `ggm_estimate` of subclass `ggm_stepwise`: the maximum-likelihood fit of the selected
#'   graph. Its `$steps` is a data frame of the moves in order, with `action`, `from`, `to` and
#'   `deviance_difference`, and `$from_largest` says whether they began at the complete graph.
#' @family selectors
#' @examples
#' fit <- select_stepwise(swiss, criterion = "bic")
#' fit
#' fit$steps
#'
#' select_stepwise(swiss, "both", "ebic", forbid = ~ Fertility:Catholic)
#' @export
select_stepwise <- function(x, direction = c("backward", "forward", "both"),
                            criterion = c("test", "bic", "aic", "ebic"), alpha = 0.05,
                            coherent = FALSE, decomposable = FALSE, force = NULL, forbid = NULL,
                            ebic_gamma = 0.5, start = NULL, ...) {
  check_no_dots(...)
  direction <- match_choice(direction, c("backward", "forward", "both"))
  criterion <- match_choice(criterion, c("test", "bic", "aic", "ebic"))
  check_number(alpha, 0, 1, open = TRUE)
  check_flag(coherent)
  check_flag(decomposable)
  check_number(ebic_gamma, 0)
  x <- study_for_selection(x)
  size <- length(x$variables)
  from_top <- direction == "backward" && is.null(start)
  check_stepwise_size(size, from_top)
  constraints <- edge_constraints(x$variables, force, forbid, x$unobserved)
  check_stepwise_rows(x, constraints, from_top)
  args <- list(
    direction = direction, criterion = criterion, alpha = alpha, coherent = coherent,
    decomposable = decomposable, force = force, forbid = forbid, ebic_gamma = ebic_gamma,
    start = start
  )
  found <- cpp_stepwise(
    search_problem(x, constraints), stepwise_start(x, start, constraints, decomposable),
    is.null(start), stepwise_options(args, x$n, size), native_runtime()
  )
  if (found$stopped_early) warn_stopped_early(x, found)
  searched_estimate(
    x, found$edges, stepwise_label(direction, criterion, coherent, decomposable), "ggm_stepwise",
    "select_stepwise", args,
    steps = step_table(found, x$variables), from_largest = found$from_largest
  )
}

# `penalty` is what an edge must take off the deviance. A test is a search with its quantile for it.
stepwise_options <- function(args, n, size) {
  penalty <- if (args$criterion == "test") {
    stats::qchisq(args$alpha, 1, lower.tail = FALSE)
  } else {
    edge_penalty(args$criterion, n, size, args$ebic_gamma)
  }
  c(args[c("direction", "coherent", "decomposable")], penalty = penalty)
}

check_stepwise_size <- function(size, from_top) {
  check_size(
    size, stepwise_limits[["any"]], "A stepwise search",
    "Use select_glasso() or select_fincs()."
  )
  if (from_top) {
    check_size(
      size, stepwise_limits[["backward"]], "A backward search",
      "Use direction = \"both\", select_glasso() or select_fincs()."
    )
  }
}

check_stepwise_rows <- function(x, constraints, from_top) {
  if (!from_top) {
    return(check_collinearity(x, "A stepwise search"))
  }
  require_largest_fit(
    x, constraints, "A backward search",
    "Use direction = \"both\" with criterion = \"ebic\", select_glasso() or select_fincs()."
  )
}

# The user's `start` made to meet the constraints, or else the smallest graph that meets them.
stepwise_start <- function(x, start, constraints, decomposable) {
  edges <- constraints$force
  if (!is.null(start)) {
    size <- length(x$variables)
    given <- as_graph(start, x$variables, "start")$edges
    edges <- union_edges(edges, setdiff_edges(given, constraints$forbid, size), size)
  }
  if (!decomposable) {
    return(edges)
  }
  decomposable_start(x$variables, list(force = edges, forbid = constraints$forbid))
}

warn_stopped_early <- function(x, found) {
  warn_ggm("stopped_early", c(
    "The search stopped at {nrow(found$edges)} edges, as {x$rows} rows can't support more.",
    i = "Many of them may be false. Use criterion = \"ebic\", or select_fincs()."
  ))
}

stepwise_label <- function(direction, criterion, coherent, decomposable) {
  paste0(
    if (coherent) "coherent ", if (direction == "both") "two-way" else direction,
    " stepwise search", if (decomposable) " of decomposable graphs", " by ",
    criterion_labels[[criterion]]
  )
}

step_table <- function(found, variables) {
  steps <- list(
    action = c("delete", "add")[found$added + 1L], from = variables[found$moved[, 1L]],
    to = variables[found$moved[, 2L]], deviance_difference = found$differences
  )
  attributes(steps) <- list(
    names = names(steps), class = "data.frame", row.names = .set_row_names(length(found$added))
  )
  steps
}

#' @export
describe_method.ggm_stepwise <- function(x) { # nolint: object_name_linter.
  args <- x$selector$args
  paste0(
    cli::pluralize("{nrow(x$steps)} step{?s}"),
    if (args$direction == "both" && is.null(args$start)) {
      if (x$from_largest) " from the largest graph" else " from the smallest graph"
    },
    switch(args$criterion,
      test = paste(", each test at level", format(args$alpha)),
      ebic = paste(", with ebic_gamma =", format(args$ebic_gamma))
    )
  )
}
