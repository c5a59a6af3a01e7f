#' An estimate in the forms that other tools take
#'
#' @description
#' * `coef()` gives the partial correlations of the edges, named as `"a -- b"`, in the order of
#'   [edge_table()], `vcov()` and `confint()`.
#' * `as.data.frame()` gives the [edge_table()].
#' * `igraph::as.igraph()` gives an undirected igraph. An estimate's edges carry their
#'   `partial_correlation`, its absolute value as `strength`, and one over that as `distance`.
#' * `tidy()` and `glance()`, from broom or generics, give one row for each edge and one row for the
#'   model. See also [augment()][residuals.ggm_estimate()].
#' * `lmtest::coeftest()` and `lmtest::coefci()` give the tests of `tidy()` and the intervals of
#'   `confint()`.
#'
#' @param object,x An estimate. `as.data.frame()` and `as.igraph()` also take a graph.
#' @param row.names `NULL`, or a character vector of row names.
#' @param optional Ignored.
#' @param all `TRUE` for every pair, as in [edge_table()].
#' @param weight A string: what to put in the edge attribute `weight`, which igraph uses unasked. It
#'   reads a weight as a `"distance"` in paths, closeness and betweenness, and as a `"strength"` in
#'   clusters, layouts and eigenvector centrality. With `"none"`, the default, those are unweighted.
#' @param conf.int `TRUE` to add the intervals of [confint.ggm_estimate()].
#' @param conf.level A number between 0 and 1: their level.
#' @param ... Ignored, because other packages pass their own arguments on.
#' @return `tidy()` gives a data frame with `term`, `from`, `to`, `estimate`, `std.error`,
#'   `statistic` and `p.value`, and for a combination `n`. The test is the one that matches
#'   `confint()`, on Fisher's z scale. `glance()` gives one with the numbers of `variables`, `edges`
#'   and `studies`, `nobs`, `logLik`, `AIC` and `BIC`, and the `tau` and `p.value.heterogeneity` of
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

#' @export
as.data.frame.ggm_moderation <- function(x, row.names = NULL, optional = FALSE, ...) {
  as.data.frame(edge_table(x), row.names = row.names)
}

#' @export
as.data.frame.ggm_difference <- as.data.frame.ggm_moderation

#' @rdname estimate_conversions
#' @exportS3Method igraph::as.igraph
as.igraph.ggm_estimate <- function(x, weight = c("none", "distance", "strength"), ...) {
  weight <- match_choice(weight)
  partial <- edge_partial_correlations(x$precision)
  values <- list(
    partial_correlation = partial, strength = abs(partial), distance = 1 / abs(partial)
  )
  values$weight <- values[[weight]]
  network <- as.igraph.ggm_graph(x$graph)
  igraph::edge_attr(network) <- values
  network
}

#' @exportS3Method igraph::as.igraph
as.igraph.ggm_graph <- function(x, ...) {
  igraph::set_vertex_attr(plain_igraph(x$edges, length(x$nodes)), "name", value = x$nodes)
}

#' @rdname estimate_conversions
#' @exportS3Method generics::tidy
tidy.ggm_estimate <- function(x, conf.int = FALSE, conf.level = 0.95, ...) {
  check_flag(conf.int)
  check_number(conf.level, 0, 1, open = TRUE)
  tests <- edge_tests(x, conf.level)
  edges <- x$graph$edges
  list2DF(c(
    list(term = edge_labels(edges, x$graph$nodes)), edge_frame(edges, x$graph$nodes),
    list(
      estimate = edge_partial_correlations(x$precision), std.error = tests$std_error,
      statistic = tests$statistic, p.value = tests$p_value
    ),
    if (conf.int) list(conf.low = tests$lower, conf.high = tests$upper),
    if (is_combination(x)) list(n = studies_pair_sizes(x$studies, edges))
  ))
}

# The default methods would take df.residual(), which belongs to the deviance, for a t test's.

#' @exportS3Method lmtest::coeftest
coeftest.ggm_estimate <- function(x, vcov. = NULL, df = NULL, ...) {
  if (!is.null(vcov.) || !is.null(df)) {
    return(lmtest::coeftest.default(x, vcov., df %||% Inf, ...))
  }
  tests <- edge_tests(x)
  table <- cbind(
    Estimate = stats::coef(x), `Std. Error` = tests$std_error, `t value` = tests$statistic,
    `Pr(>|t|)` = tests$p_value
  )
  structure(table, class = "coeftest", method = "t test of coefficients", df = Inf)
}

#' @exportS3Method lmtest::coefci
coefci.ggm_estimate <- function(x, parm = NULL, level = 0.95, vcov. = NULL, df = NULL, ...) {
  if (!is.null(vcov.) || !is.null(df)) {
    return(lmtest::coefci.default(x, parm, level, vcov., df %||% Inf, ...))
  }
  stats::confint(x, parm %||% seq_len(nrow(x$graph$edges)), level)
}

#' @rdname estimate_conversions
#' @exportS3Method generics::glance
glance.ggm_estimate <- function(x, ...) {
  likelihood <- stats::logLik(x)
  data.frame(
    variables = length(x$graph$nodes), edges = nrow(x$graph$edges), studies = length(x$studies),
    nobs = stats::nobs(x), logLik = as.numeric(likelihood), AIC = stats::AIC(likelihood),
    BIC = stats::BIC(likelihood), tau = x$heterogeneity$tau %||% NA_real_,
    p.value.heterogeneity = x$heterogeneity$p_value %||% NA_real_
  )
}

# nolint end
