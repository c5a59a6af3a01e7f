exhaustive_limits <- c(
  variables = 40, pairs = 66, decomposable = 14, tic_variables = 12, tic_pairs = 21, fits = 2e8
)

#' Select the best graph by an information criterion
#'
#' Finds the graph with the lowest criterion among all graphs, or among all decomposable graphs.
#' The answer is proven, not the end of a local search.
#'
#' Among all graphs the search is by branch and bound, and needs more rows than variables. Among
#' decomposable graphs it is by dynamic programming, and with few rows keeps to the graphs whose
#' cliques are smaller than the number of rows. Exact ties are broken by the variables' names.
#'
#' Takeuchi's criterion is AIC with the number of parameters replaced by `tr(J I^-1)`, where `J` is
#' the covariance of the rows' scores and `I` the information. It allows for data that are not
#' normal, and needs the observations, with no missing values.
#'
#' # Limits
#' A pair is free when it is neither forced nor forbidden.
#'
#' | Search | Limit |
#' |---|---|
#' | All graphs | 66 free pairs, as 12 variables have, among up to 40 variables |
#' | Decomposable graphs | 14 variables |
#' | `criterion = "tic"` | 21 free pairs, as 7 variables have, among up to 12 variables |
#'
#' For more, use [select_stepwise()] or [select_fincs()]. At the limit for all graphs, a search
#' takes from under a second, when most pairs are clearly edges or clearly not, to minutes, with few
#' rows and strong correlations. It gives up with an error after 200 million fits.
#'
#' @inheritParams select_stepwise
#' @param criterion A string. `"aic"` charges 2 for an edge, `"bic"` charges `log(n)`, and `"ebic"`
#'   charges `log(n) + 4 * ebic_gamma * log(p)` for `p` variables. `"tic"` is Takeuchi's criterion.
#' @return A `ggm_estimate` of subclass `ggm_exhaustive`: the maximum-likelihood fit of the best
#'   graph.
#' @family selectors
#' @examples
#' select_exhaustive(swiss)
#' select_exhaustive(mtcars, "ebic", decomposable = TRUE)
#' @export
select_exhaustive <- function(x, criterion = c("bic", "aic", "ebic", "tic"), decomposable = FALSE,
                              force = NULL, forbid = NULL, ebic_gamma = 0.5, ...) {
  check_no_dots(...)
  criterion <- match_choice(criterion, c("bic", "aic", "ebic", "tic"))
  check_flag(decomposable)
  check_number(ebic_gamma, 0)
  x <- study_for_selection(x)
  constraints <- edge_constraints(x$variables, force, forbid, x$unobserved)
  penalty <- edge_penalty(criterion, x$n, length(x$variables), ebic_gamma)
  edges <- if (criterion == "tic") {
    best_by_takeuchi(x, constraints, decomposable)
  } else if (decomposable) {
    best_decomposable(x, constraints, penalty)
  } else {
    best_unrestricted(x, constraints, penalty)
  }
  method <- paste0(
    "exhaustive search", if (decomposable) " of decomposable graphs", " by ",
    criterion_labels[[criterion]]
  )
  searched_estimate(x, edges, method, "ggm_exhaustive", "select_exhaustive", list(
    criterion = criterion, decomposable = decomposable, force = force, forbid = forbid,
    ebic_gamma = ebic_gamma
  ))
}

best_unrestricted <- function(x, constraints, penalty, max_fits = exhaustive_limits[["fits"]]) {
  what <- "An exhaustive search"
  remedy <- if (length(x$variables) <= exhaustive_limits[["decomposable"]]) {
    "Use select_stepwise(), or decomposable = TRUE."
  } else {
    "Use select_stepwise() or select_glasso()."
  }
  check_search_size(x, constraints, exhaustive_limits[c("variables", "pairs")], what, remedy)
  require_largest_fit(x, constraints, what, "Use decomposable = TRUE, or select_fincs().")
  problem <- search_problem(x, constraints)
  # A stepwise search nearly always finds the answer, and leaves only its proof.
  runtime <- native_runtime()
  both_ways <- list(direction = "both", coherent = FALSE, decomposable = FALSE, penalty = penalty)
  guess <- cpp_stepwise(problem, problem$force, TRUE, both_ways, runtime)
  cpp_best_graph(problem, guess$edges, penalty, max_fits, runtime) %||%
    abort_ggm("size_limit", c(
      "Too many graphs score nearly alike: {format_count(max_fits)} fits proved none the best.",
      i = "{remedy}"
    ))
}

best_decomposable <- function(x, constraints, penalty) {
  what <- "An exhaustive search of decomposable graphs"
  check_size(
    length(x$variables), exhaustive_limits[["decomposable"]], what,
    "Use select_fincs(), or select_stepwise() with decomposable = TRUE."
  )
  check_collinearity(x, what)
  cpp_best_decomposable(search_problem(x, constraints), penalty, native_runtime()) %||%
    abort_no_decomposable()
}

best_by_takeuchi <- function(x, constraints, decomposable) {
  what <- "Takeuchi's criterion"
  check_search_size(
    x, constraints, exhaustive_limits[c("tic_variables", "tic_pairs")], what,
    "Use criterion = \"aic\", here or in select_stepwise()."
  )
  data <- study_complete_data(x, what)
  require_largest_fit(x, constraints, what, "Use criterion = \"aic\" with decomposable = TRUE.")
  cpp_best_by_takeuchi(search_problem(x, constraints), data, decomposable, native_runtime()) %||%
    abort_no_decomposable()
}

abort_no_decomposable <- function() {
  abort_ggm("constraints", c(
    "No decomposable graph that has a fit holds the forced edges and avoids the forbidden ones.",
    i = "Relax {.arg force} or {.arg forbid}, or set {.code decomposable = FALSE}."
  ))
}
