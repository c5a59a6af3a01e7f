#' Do small studies report stronger edges?
#'
#' Egger's regression test of the asymmetry of a funnel plot: each study's value of an edge is
#' regressed on its standard error, as [moderate()] regresses it on a moderator. Asymmetry may come
#' from selective publication, or from small studies that really differ. With under ten studies the
#' test has little power. `plot(fit, type = "funnel")` draws the funnel.
#'
#' The standard errors are those at the pooled correlations, so unlike the usual ones for a
#' correlation they don't depend on the study's own value.
#'
#' @param fit A combination of independent studies.
#' @param edge The names of two variables that were measured together, with or without an edge; or
#'   `NULL` for every edge.
#' @param ... Must be empty.
#' @return A data frame with a row for each edge. The results are `NA` for an edge with under four
#'   clusters of studies, or with studies of one size.
#'
#'   * `from`, `to`, `studies`: the edge, and the studies that measured it.
#'   * `slope`, `std_error`: the change in the partial correlation for a unit of its standard error.
#'   * `p_value`, `p_adjusted`: for a slope of zero; the second by Holm's method over the rows.
#'   * `limit`, `limit_lower`, `limit_upper`: the line's value for an infinitely large study, and
#'     its 95% interval.
#' @references Egger, M., Davey Smith, G., Schneider, M. and Minder, C. (1997). Bias in
#'   meta-analysis detected by a simple, graphical test. *BMJ*, 315, 629-634.
#' @examples
#' fit <- combine_studies(as_studies(cooke16, indefinite = "drop"))
#' small_study_test(fit)
#' plot(fit, type = "funnel", edge = c("ATT", "BI"))
#' @export
small_study_test <- function(fit, edge = NULL, ...) {
  check_no_dots(...)
  check_several_studies(fit, "A test of small-study effects")
  check_enough_studies(independent_studies(fit$studies), 2L)
  pairs <- if (is.null(edge)) fit$graph$edges else chosen_pair(fit, edge)
  small_study_table(graph_effects(fit, pairs, estimate_model(fit, "random")))
}

# Standard errors within this ratio differ by the studies' variables or tails, not by their size.
least_error_ratio <- 1.1

small_study_table <- function(effects) {
  errors <- sqrt(effects$sampling / effects$model$inflation)
  found <- vapply(seq_along(effects$pooled), function(pair) {
    studies <- which(effects$weights[, pair] > 0)
    table <- effect_table(effects, studies, pair)
    own <- errors[studies, pair]
    if (length(table$clusters) < 2L + fewest_residual_clusters ||
      max(own) < least_error_ratio * min(own)) {
      return(rep(NA_real_, 6L))
    }
    line <- t_columns(regress_effects(table, cbind(1, own), diag(2)), 0.95)
    c(line$estimate, line$std_error[2L], line$p_value[2L], line$lower[1L], line$upper[1L])
  }, numeric(6L))
  edge_frame(
    effects$pairs, effects$model$variables,
    studies = colSums(effects$sizes > 0), slope = found[2L, ], std_error = found[3L, ],
    p_value = found[4L, ], p_adjusted = stats::p.adjust(found[4L, ], "holm"), limit = found[1L, ],
    limit_lower = found[5L, ], limit_upper = found[6L, ]
  )
}

# The user's `edge` as one row of positions; by default the strongest.
chosen_pair <- function(x, edge) {
  if (is.null(edge) && nrow(x$graph$edges) > 0L) {
    return(x$graph$edges[strongest_edges(x)[1L], , drop = FALSE])
  }
  pair <- named_pair(x$graph, edge)
  if (edges_in(pair, unobserved_pairs(x), length(x$graph$nodes))) {
    check_observed(pair, x$graph$nodes, "edge")
  }
  pair
}

named_pair <- function(graph, edge, arg = "edge") {
  if (rlang::is_string(edge)) {
    edge <- graph$nodes[graph$edges[edge_labels(graph$edges, graph$nodes) == edge, ]]
  }
  if (!is.character(edge) || length(edge) != 2L || anyDuplicated(edge) > 0L) {
    abort_ggm("argument", "{.arg {arg}} must name two variables, as in {.code c(\"a\", \"b\")}.")
  }
  rbind(sort(match_variables(edge, graph$nodes, arg)))
}
