#' Each study's own value of each edge
#'
#' The effect sizes behind each edge, in the columns that metafor takes.
#'
#' A study that lacks some variables has no partial correlation of its own that is comparable with
#' the others'. Its value here is the pooled one plus its influence on that, divided by its share of
#' the information. To first order this is the study's own fit of the graph, where it has one. A
#' small or outlying study's value can lie beyond 1.
#'
#' @param fit An estimate from [combine_studies()] or [fit_graph()], or from one study.
#' @param ... Must be empty.
#' @return A data frame with a row for each edge and each study that measured both of its variables.
#'   Studies from [split_study()] are one sample, named `"all"`.
#'
#'   * `from`, `to`: the edge.
#'   * `study`, `cluster`: the study, and its cluster from [as_studies()] or else its own name.
#'   * `n`: its individuals with both variables.
#'   * `yi`, `vi`: its partial correlation, and the sampling variance of that.
#'   * `weight`: its share of the pooled estimate. An edge's weights sum to 1, less the small share
#'     of studies that inform it only through other pairs.
#' @seealso [heterogeneity()] for how far they scatter, [study_influence()] for how each moves the
#'   estimate.
#' @examples
#' fit <- combine_studies(as_studies(cooke16, indefinite = "drop"))
#' head(study_estimates(fit))
#' @export
study_estimates <- function(fit, ...) {
  check_no_dots(...)
  check_estimate(fit, "fit")
  effects <- graph_effects(fit, fit$graph$edges)
  model <- effects$model
  labels <- independent_labels(model)
  clusters <- unlist(Map(function(x, label) x$cluster %||% label, model$independent, labels))
  cells <- which(effects$sizes > 0)
  owner <- row(effects$sizes)[cells]
  effect_frame(
    effects, cells,
    cluster = unname(clusters)[owner], n = effects$sizes[cells], yi = effects$values[cells],
    vi = effects$sampling[cells] / model$inflation[owner], weight = effects$shares[cells]
  )
}

#' Which study moves which edge
#'
#' How each edge's partial correlation would change without each study, with the graph and the other
#' studies' weights as they are. The change is that of one step of Fisher scoring, so nothing is
#' refitted. [leave_one_out()] repeats the whole selection instead, and
#' `plot(fit, type = "influence")` draws this table.
#'
#' @param fit A combination of independent studies.
#' @param ... Must be empty.
#' @return A data frame with a row for each edge and each study that measured it, the most
#'   influential first.
#'
#'   * `from`, `to`, `study`: the edge and the study.
#'   * `weight`: the study's share of the pooled estimate.
#'   * `change`: the estimate without the study, less that with it. It is `NA` where no other study
#'     measured the edge.
#'   * `standardised`: that change in standard errors of the edge.
#' @references Viechtbauer, W. and Cheung, M. W.-L. (2010). Outlier and influence diagnostics for
#'   meta-analysis. *Research Synthesis Methods*, 1, 112-125.
#' @examples
#' fit <- combine_studies(as_studies(cooke16, indefinite = "drop"))
#' head(study_influence(fit))
#' @export
study_influence <- function(fit, ...) {
  check_no_dots(...)
  check_several_studies(fit, "The influence of a study")
  effects <- graph_effects(fit, fit$graph$edges)
  cells <- which(effects$sizes > 0)
  edge <- col(effects$sizes)[cells]
  share <- effects$shares[cells]
  change <- (effects$pooled[edge] - effects$values[cells]) * share / (1 - share)
  change[colSums(effects$sizes > 0)[edge] < 2] <- NA
  table <- effect_frame(
    effects, cells,
    weight = share, change = change, standardised = change / edge_standard_errors(fit)[edge]
  )
  table_in_order(table, order(-abs(table$standardised)))
}

table_in_order <- function(table, rows) {
  list2DF(lapply(table, `[`, rows))
}

# A row for each of the `cells` of the matrices in `effects`.
effect_frame <- function(effects, cells, ...) {
  edge_frame(
    effects$pairs[col(effects$sizes)[cells], , drop = FALSE],
    nodes = effects$model$variables,
    study = independent_labels(effects$model)[row(effects$sizes)[cells]], ...
  )
}

independent_labels <- function(model) {
  names(model$independent) %||% "all"
}

check_several_studies <- function(fit, what) {
  check_estimate(fit, "fit")
  if (length(independent_studies(fit$studies)) < 2L) {
    abort_ggm("too_few_studies", c(
      "{what} needs a combination of several independent studies, and this is one sample.",
      i = "To compare groups of its rows, use {.fn compare_networks}."
    ))
  }
}
