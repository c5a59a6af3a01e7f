#' Summarise a graph or an estimate
#'
#' The summary of an estimate holds the tables of a results section, as plain data frames for
#' `knitr::kable()`. It prints the head of its edges and studies, so that it fits one screen.
#'
#' @param object A graph or an estimate.
#' @param x A summary.
#' @param n A whole number: the most rows to print of each table.
#' @param level A number between 0 and 1: the confidence level.
#' @param ... Ignored.
#' @return For an estimate, a list with:
#'   * `edges`: the [edge_table()], strongest first, with the `lower` and `upper` limits of
#'     [confint()][confint.ggm_estimate()] and the matching `p_value`. A combination also has the
#'     columns of `heterogeneity()$edges`: `studies`, `sd`, `i2` and the prediction interval.
#'   * `pairs`: the [pair_table()], with the studies, individuals, pooled correlation and partial
#'     correlation of every pair. It is `NULL` above 50 variables.
#'   * `studies`, for a combination: a data frame with each `study`, its number of `variables`, its
#'     size `n`, its `effective_n` once heterogeneity is allowed for, and its `share` of the
#'     heterogeneity, largest share first.
#'   * `unobserved`: a data frame of the pairs, `from` and `to`, that were never measured together.
#'
#'   For a graph, a list with the numbers of `nodes`, `edges` and connected `components`, each
#'   node's `degree`, and whether the graph is `decomposable`.
#' @examples
#' fit <- combine_studies(list(a = swiss[1:24, -6], b = swiss[25:47, -2]))
#' summary(fit)
#' summary(fit)$studies
#' summary(ggm_graph(fit))
#' @export
summary.ggm_estimate <- function(object, level = 0.95, ...) {
  check_number(level, 0, 1, open = TRUE)
  edges <- edge_table(object)
  edges[c("lower", "upper", "p_value")] <- edge_tests(object, level)[c("lower", "upper", "p_value")]
  if (is_combination(object)) edges <- cbind(edges, heterogeneity(object)$edges[-(1:2)])
  first <- c("from", "to", "partial_correlation", "std_error", "lower", "upper", "p_value")
  edges <- table_in_order(edges[union(first, names(edges))], strongest_edges(object))
  structure(class = "summary.ggm_estimate", list(
    title = model_title(object),
    fields = c(overview_fields(object), "Most edges" = describe_degrees(object$graph)),
    level = level, edges = edges,
    pairs = if (length(object$graph$nodes) <= summarised_pair_limit) pair_table(object, level),
    studies = if (is_combination(object)) study_table(object),
    unobserved = edge_frame(unobserved_pairs(object), object$graph$nodes)
  ))
}

# Nobody reads a table of every pair of more variables than this.
summarised_pair_limit <- 50L

study_table <- function(x) {
  table <- data.frame(
    study = names(x$studies), variables = study_widths(x$studies),
    n = study_field(x$studies, "rows"), effective_n = x$sizes,
    share = in_current_format(x)$heterogeneity$share
  )
  data.frame(table[order(-table$share), ], row.names = NULL)
}

#' @rdname summary.ggm_estimate
#' @export
print.summary.ggm_estimate <- function(x, n = if (is.null(x$studies)) 12 else 5, ...) {
  check_count(n)
  writeLines(c(
    x$title, format_fields(x$fields),
    format_edges(utils::head(x$edges, n), nrow(x$edges), x$level),
    if (!is.null(x$studies)) format_studies(utils::head(x$studies, n), nrow(x$studies))
  ))
  invisible(x)
}

format_studies <- function(table, total) {
  columns <- list(
    Study = clip_studies(table$study, 26L), Variables = format_count(table$variables),
    n = format_count(table$n), "Effective n" = format_count(table$effective_n)
  )
  if (any(table$share > 0)) {
    columns$Heterogeneity <- paste0(format_fixed(100 * table$share, 1L), "%")
  }
  format_columns(columns, total, "summary()$studies")
}

#' @rdname summary.ggm_estimate
#' @export
summary.ggm_graph <- function(object, ...) {
  size <- length(object$nodes)
  structure(class = "summary.ggm_graph", list(
    nodes = size, edges = nrow(object$edges),
    components = length(unique(component_labels(object$edges, size))),
    degree = stats::setNames(node_degrees(object), object$nodes),
    decomposable = is_decomposable(object), graph = object
  ))
}

#' @rdname summary.ggm_estimate
#' @export
print.summary.ggm_graph <- function(x, ...) {
  writeLines(c(paste("Graph:", describe_size(x$graph)), format_fields(c(
    Components = format_count(x$components), Decomposable = if (x$decomposable) "yes" else "no",
    "Most edges" = describe_degrees(x$graph)
  ))))
  invisible(x)
}
