#' Compare nested graphs
#'
#' Likelihood-ratio tests between fits of nested graphs to the same data. Under random effects the
#' tests use effective sample sizes, which are the same for every graph. The p-values hold for
#' graphs chosen beforehand, not for graphs selected on these data.
#'
#' @param object,... Unpenalised estimates from the same studies, in any order. One estimate alone
#'   is compared with the graph of all observed pairs.
#' @param test A string. `"Chisq"` and `"LRT"` both name the one test that there is.
#' @return An `anova` table, with the graphs in order of size.
#' @examples
#' small <- fit_graph(trees, ~ Girth:Volume)
#' large <- fit_graph(trees, ~ Girth:Volume + Height:Volume)
#' anova(small, large)
#' @importFrom stats anova
#' @export
anova.ggm_estimate <- function(object, ..., test = c("Chisq", "LRT")) {
  match_choice(test)
  fits <- list(object, ...)
  for (fit in fits) {
    check_estimate(fit, "...")
    check_unpenalised(fit, "A likelihood-ratio test")
    check_no_factors(fit, "A likelihood-ratio test of graphs", "Compare the fits by BIC().")
  }
  fits <- lapply(fits, function(fit) list(graph = fit$graph, model = estimate_model(fit)))
  if (length(fits) == 1L) fits[[2L]] <- with_observed_pairs(fits[[1L]])
  edges <- vapply(fits, function(fit) nrow(fit$graph$edges), 0L)
  labels <- paste("Graph", seq_along(fits))[order(edges)]
  fits <- fits[order(edges)]
  for (k in seq_along(fits)[-1L]) check_nested(fits[[k - 1L]], fits[[k]])
  log_likelihood <- vapply(fits, maximum_log_likelihood, 0)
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

# A selector's estimate from rows with gaps is not quite the maximum for its graph.
maximum_log_likelihood <- function(x) {
  fit <- fit_joint(x$model, x$graph$edges)
  check_joint_fit(x$model, fit, "Compare it with a sparser graph.")
  joint_likelihood(x$model, fit)$log_likelihood
}

with_observed_pairs <- function(x) {
  size <- length(x$graph$nodes)
  check_size(size, pair_table_limit, "The graph of all pairs", "Give a second, larger graph's fit.")
  x$graph$edges <- all_edges_except(studies_unobserved(x$model$studies), size)
  x
}

check_nested <- function(smaller, larger) {
  if (!isTRUE(all.equal(model_signature(smaller$model), model_signature(larger$model)))) {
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
model_signature <- function(model) {
  summaries <- vapply(model$independent, function(study) sum(log(study$sd), study$correlation), 0)
  list(
    sort(model$variables), sort(unname(summaries)), sum(model$weights),
    sum(block_field(model, "free_scale")), model$standardised && length(summaries) > 1L
  )
}
