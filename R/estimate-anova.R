#' Compare nested graphs
#'
#' Likelihood-ratio tests between fits of nested graphs to the same data. Under random effects the
#' tests use effective sample sizes, which are the same for every graph. The p-values hold for
#' graphs chosen beforehand, not for graphs selected on these data.
#'
#' @param object,... Unpenalised estimates from the same studies, in any order. One estimate alone
#'   is compared with the graph of all observed pairs.
#' @return An `anova` table, with the graphs in order of size.
#' @examples
#' small <- fit_graph(trees, ~ Girth:Volume)
#' large <- fit_graph(trees, ~ Girth:Volume + Height:Volume)
#' anova(small, large)
#' @importFrom stats anova
#' @export
anova.ggm_estimate <- function(object, ...) {
  fits <- list(object, ...)
  if (length(fits) == 1L) fits <- list(object, fit_observed_pairs(object))
  for (fit in fits) {
    check_estimate(fit, "...")
    check_unpenalised(fit, "A likelihood-ratio test")
  }
  edges <- vapply(fits, function(fit) nrow(fit$graph$edges), 0L)
  labels <- paste("Graph", seq_along(fits))[order(edges)]
  fits <- fits[order(edges)]
  for (k in seq_along(fits)[-1L]) check_nested(fits[[k - 1L]], fits[[k]])
  log_likelihood <- vapply(fits, function(fit) c(logLik(fit)), 0)
  df <- c(NA, diff(sort(edges)))
  statistic <- c(NA, pmax(2 * diff(log_likelihood), 0))
  table <- data.frame(
    Edges = sort(edges), logLik = log_likelihood, Df = df, Deviance = statistic,
    `Pr(>Chi)` = ifelse(df > 0, stats::pchisq(statistic, df, lower.tail = FALSE), NA_real_),
    row.names = labels, check.names = FALSE
  )
  heading <- "Likelihood-ratio tests of nested graphs\n"
  structure(table, heading = heading, class = c("anova", class(table)))
}

fit_observed_pairs <- function(x) {
  size <- length(x$graph$nodes)
  check_size(size, pair_table_limit, "The graph of all pairs", "Give a second, larger graph's fit.")
  graph <- new_graph(x$graph$nodes, all_edges_except(unobserved_pairs(x), size))
  if (!is_combination(x)) {
    return(fit_graph(x$studies[[1L]], graph))
  }
  fit_graph(x$studies, graph, x$effects, x$scale)
}

check_nested <- function(smaller, larger) {
  if (!isTRUE(all.equal(data_signature(smaller), data_signature(larger)))) {
    abort_ggm("not_nested", c(
      "The fits are not of the same data and likelihood.",
      i = "Fit both graphs to the same studies, with the same {.arg effects} and {.arg scale}."
    ))
  }
  nodes <- larger$graph$nodes
  extra <- setdiff_edges(edges_among(smaller$graph, nodes), larger$graph$edges, length(nodes))
  if (nrow(extra) > 0L) {
    abort_ggm("not_nested", c(
      "The graphs are not nested: the larger lacks {.val {few(edge_labels(extra, nodes))}}.",
      i = "Compare them by {.fn BIC}."
    ))
  }
}

# Equal for the same studies, whatever their order and that of their variables.
data_signature <- function(x) {
  studies <- independent_studies(x$studies)
  summaries <- vapply(studies, function(study) sum(log(study$sd), study$correlation), 0)
  list(sort(x$graph$nodes), sort(unname(summaries)), sum(fit_sizes(x)), x$scale %||% "study")
}
