#' An estimate in the forms that other tools take
#'
#' @description
#' * `coef()` gives the partial correlations of the edges, named as `"a -- b"`, in the order of
#'   [edge_table()], `vcov()` and `confint()`.
#' * `as.data.frame()` gives the [edge_table()].
#' * `igraph::as.igraph()` gives an undirected igraph. An estimate's edges carry their
#'   `partial_correlation`, and its absolute value as `weight`, because igraph's algorithms need
#'   positive weights.
#' * `tidy()` and `glance()`, from broom or generics, give one row for each edge and one row for the
#'   model.
#'
#' @param object,x An estimate. `as.data.frame()` and `as.igraph()` also take a graph.
#' @param row.names `NULL`, or a character vector of row names.
#' @param optional Ignored.
#' @param all `TRUE` for every pair, as in [edge_table()].
#' @param conf.int `TRUE` to add the intervals of [confint.ggm_estimate()].
#' @param conf.level A number between 0 and 1: their level.
#' @param ... Must be empty, except in `as.data.frame()`, which ignores them.
#' @return `tidy()` gives a data frame with `term`, `from`, `to`, `estimate` and `std.error`, and
#'   for a combination `n`. `glance()` gives one with the numbers of `variables`, `edges` and
#'   `studies`, `nobs`, `logLik`, `AIC` and `BIC`, and the `tau` and `p.value.heterogeneity` of
#'   [heterogeneity()], which are `NA` for one study.
#' @examples
#' fit <- select_stepwise(swiss)
#' coef(fit)
#' igraph::as.igraph(fit)
#' if (requireNamespace("generics", quietly = TRUE)) generics::tidy(fit, conf.int = TRUE)
#' @name estimate_conversions
NULL

#' @rdname estimate_conversions
#' @export
coef.ggm_estimate <- function(object, ...) {
  check_no_dots(...)
  labels <- edge_labels(object$graph$edges, object$graph$nodes)
  stats::setNames(edge_partial_correlations(object$precision), labels)
}

# The generics fix these methods' names and arguments.
# nolint start: object_name_linter.

#' @rdname estimate_conversions
#' @export
as.data.frame.ggm_estimate <- function(x, row.names = NULL, optional = FALSE, all = FALSE, ...) {
  as.data.frame(edge_table(x, all), row.names = row.names)
}

#' @export
as.data.frame.ggm_graph <- as.data.frame.ggm_estimate

#' @rdname estimate_conversions
#' @exportS3Method igraph::as.igraph
as.igraph.ggm_estimate <- function(x, ...) {
  network <- as.igraph.ggm_graph(x$graph, ...)
  strength <- edge_partial_correlations(x$precision)
  network <- igraph::set_edge_attr(network, "partial_correlation", value = strength)
  igraph::set_edge_attr(network, "weight", value = abs(strength))
}

#' @exportS3Method igraph::as.igraph
as.igraph.ggm_graph <- function(x, ...) {
  check_no_dots(...)
  igraph::set_vertex_attr(plain_igraph(x$edges, length(x$nodes)), "name", value = x$nodes)
}

#' @rdname estimate_conversions
#' @exportS3Method generics::tidy
tidy.ggm_estimate <- function(x, conf.int = FALSE, conf.level = 0.95, ...) {
  check_no_dots(...)
  check_flag(conf.int)
  check_number(conf.level, 0, 1, open = TRUE)
  edges <- edge_table(x)
  table <- data.frame(
    term = edge_labels(x$graph$edges, x$graph$nodes), from = edges$from, to = edges$to,
    estimate = edges$partial_correlation, std.error = edges$std_error
  )
  if (conf.int) {
    bounds <- unname(stats::confint(x, level = conf.level))
    table$conf.low <- bounds[, 1L]
    table$conf.high <- bounds[, 2L]
  }
  table$n <- edges$n
  table
}

#' @rdname estimate_conversions
#' @exportS3Method generics::glance
glance.ggm_estimate <- function(x, ...) {
  check_no_dots(...)
  likelihood <- stats::logLik(x)
  data.frame(
    variables = length(x$graph$nodes), edges = nrow(x$graph$edges), studies = length(x$studies),
    nobs = stats::nobs(x), logLik = as.numeric(likelihood), AIC = stats::AIC(likelihood),
    BIC = stats::BIC(likelihood), tau = x$heterogeneity$tau %||% NA_real_,
    p.value.heterogeneity = x$heterogeneity$p_value %||% NA_real_
  )
}

# nolint end
