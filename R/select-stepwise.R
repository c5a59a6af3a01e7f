stepwise_limits <- c(backward = 150L, any = 500L)

#' Select a graph by stepwise search
#'
#' Adds or deletes one edge at a time, always making the move that is best by a deviance test or
#' an information criterion, until no move helps.
#'
#' The result is that of refitting every candidate graph at every step, though bounds spare most
#' of those fits. Exact ties go to the edge whose variables come first by name.
#'
#' Where `force`, `forbid` or `start` leave a decomposable search with a first graph that is not
#' decomposable, it starts from that graph with chords added or, going backward from the complete
#' graph, from a maximal decomposable graph that the constraints allow.
#'
#' # Few rows
#' The complete graph has no fit unless there are more rows than variables. With fewer, use
#' `direction = "forward"` or `"both"`, preferably with `criterion = "ebic"`. These keep to graphs
#' whose fit is certain to exist: those whose variables can be removed one by one, each with fewer
#' than `n - 1` neighbours left.
#'
#' # Limits
#' A backward search takes up to 150 variables, and the others up to 500. For more, use
#' [select_glasso()] or [select_fincs()].
#'
#' @param x A [study()], or a data frame or numeric matrix of observations.
#' @param direction A string. `"backward"` deletes edges from the complete graph, `"forward"` adds
#'   them to the empty graph, and `"both"` starts from the empty graph and does either.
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
#'   `deviance_difference`.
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
  x <- as_study(x)
  size <- length(x$variables)
  from_top <- direction == "backward" && is.null(start)
  check_stepwise_size(size, from_top)
  constraints <- edge_constraints(x$variables, force, forbid, x$unobserved)
  problem <- search_problem(x, constraints)
  first <- if (from_top) {
    backward_start(x, problem, decomposable)
  } else {
    given_start(x, start, constraints, decomposable)
  }
  penalty <- stepwise_penalty(criterion, alpha, x$n, size, ebic_gamma)
  found <- cpp_stepwise(
    problem, first, direction, penalty, coherent, decomposable, native_runtime()
  )
  searched_estimate(
    x, found$edges, stepwise_label(direction, criterion, coherent, decomposable), "ggm_stepwise",
    "select_stepwise",
    list(
      direction = direction, criterion = criterion, alpha = alpha, coherent = coherent,
      decomposable = decomposable, force = force, forbid = forbid, ebic_gamma = ebic_gamma,
      start = start
    ),
    steps = step_table(found, x$variables)
  )
}

check_stepwise_size <- function(size, from_top) {
  if (from_top) {
    check_size(
      size, stepwise_limits[["backward"]], "A backward search",
      "Use direction = \"both\", select_glasso() or select_fincs()."
    )
  }
  check_size(
    size, stepwise_limits[["any"]], "A stepwise search",
    "Use select_glasso() or select_fincs()."
  )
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
    switch(args$criterion,
      test = paste(", each test at level", format(args$alpha)),
      ebic = paste(", with ebic_gamma =", format(args$ebic_gamma))
    )
  )
}
