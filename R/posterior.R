# An array of draws with this many entries takes 800 MB.
draw_entry_limit <- 1e8

#' Bayesian estimation for a decomposable graph
#'
#' The marginal likelihood of a decomposable graph, and the posterior of the precision matrix
#' given that graph, under the prior that [select_fincs()] uses.
#'
#' Let \eqn{D} be the centred cross-products of the data and \eqn{\nu = n - 1}. The prior is
#' *fractional*: it spends the share \eqn{1 / \nu} of the likelihood, which gives the covariance a
#' hyper-inverse Wishart distribution with 1 degree of freedom and scale \eqn{D / \nu}. The
#' posterior is hyper-inverse Wishart with \eqn{\nu} degrees of freedom and scale \eqn{D}. There is
#' nothing to tune, and the units of the variables change no comparison of graphs.
#'
#' Each clique must have fewer variables than the study has rows. `posterior_mean()` takes at most
#' 10,000 variables, and `posterior_draws()` returns at most 100 million numbers.
#'
#' @param x A [study()], or a data frame or matrix of observations; or an estimate from one study.
#' @param graph A decomposable graph in any form that [ggm_graph()] takes. For an estimate `x`,
#'   `NULL` means its own graph.
#' @param draws A whole number: how many independent draws to make.
#' @param type A string: the matrix to draw.
#' @param ... Must be empty.
#' @return `log_marginal_likelihood()` returns a number. Its difference between two graphs is their
#'   log Bayes factor.
#'
#'   `posterior_mean()` returns a `ggm_estimate` whose [precision_matrix()] is the posterior mean of
#'   the precision matrix. Its [covariance_matrix()] is the inverse of that, not the mean of the
#'   covariance.
#'
#'   `posterior_draws()` returns an array of variables by variables by draws, in the units of `x`.
#' @family Bayesian functions
#' @examples
#' chain <- ~ Fertility:Education + Education:Examination
#' log_marginal_likelihood(swiss, chain) - log_marginal_likelihood(swiss, ~ Fertility:Education)
#' edge_table(posterior_mean(swiss, chain))
#'
#' draws <- posterior_draws(swiss, chain, type = "partial_correlation")
#' quantile(draws["Fertility", "Education", ], c(0.025, 0.975))
#' @export
log_marginal_likelihood <- function(x, graph = NULL, ...) {
  check_no_dots(...)
  fractional_likelihood(decomposable_model(x, graph))
}

#' @rdname log_marginal_likelihood
#' @export
posterior_mean <- function(x, graph = NULL, ...) {
  check_no_dots(...)
  model <- decomposable_model(x, graph)
  x <- model$study
  check_size(length(x$variables), dense_limit, "posterior_mean()", "Use fit_graph().")
  new_estimate(
    cpp_posterior_mean(study_correlation(x), x$n, model$graph, native_runtime()),
    x$variables, x$sd, list(study_as_given(x)), "posterior mean for a given graph",
    "ggm_posterior_mean",
    penalised = TRUE
  )
}

#' @rdname log_marginal_likelihood
#' @export
posterior_draws <- function(x, graph = NULL, draws = 1000,
                            type = c("precision", "covariance", "partial_correlation"), ...) {
  check_no_dots(...)
  check_count(draws)
  type <- match_choice(type)
  model <- decomposable_model(x, graph)
  x <- model$study
  size <- length(x$variables)
  check_size(size^2 * draws, draw_entry_limit, "posterior_draws()", "Make fewer draws.", "numbers")
  values <- cpp_posterior_draws(
    study_correlation(x), x$n, model$graph, wishart_variates(model, draws), native_runtime()
  )
  cells <- rbind(cbind(seq_len(size), seq_len(size)), model$graph$edges)
  values <- if (type == "partial_correlation") {
    root <- sqrt(values[seq_len(size), , drop = FALSE])
    ifelse(cells[, 1L] == cells[, 2L], 1, -1) * values / root[cells[, 1L], ] / root[cells[, 2L], ]
  } else {
    values / x$sd[cells[, 1L]] / x$sd[cells[, 2L]]
  }
  matrices <- matrix(0, size^2, draws)
  matrices[c(edge_keys(cells, size), edge_keys(cells[, 2:1, drop = FALSE], size)), ] <-
    rbind(values, values)
  if (type == "covariance") {
    runtime <- native_runtime()
    for (k in seq_len(draws)) matrices[, k] <- cpp_inverse(matrix(matrices[, k], size), runtime)
  }
  structure(matrices, dim = c(size, size, draws), dimnames = list(x$variables, x$variables, NULL))
}

# `earlier` counts, for each node in the order of the junction tree, its neighbours before it.
decomposable_model <- function(x, graph) {
  if (inherits(x, "ggm_estimate") && !is_combination(x)) {
    return(decomposable_model(x$studies[[1L]], graph %||% x$graph))
  }
  x <- study_for_selection(x)
  if (is.null(graph)) abort_argument(graph, "graph", "a decomposable graph")
  graph <- as_graph(graph, x$variables, "graph")
  unseen <- edges_in(graph$edges, x$unobserved, length(x$variables))
  check_observed(graph$edges[unseen, , drop = FALSE], x$variables, "graph")
  tree <- cpp_junction_tree(graph) %||% abort_not_decomposable(graph, "The posterior")
  largest <- tree$cliques[[which.max(lengths(tree$cliques))]]
  if (length(largest) >= x$rows) abort_no_fit(x, largest, "no_fit")
  fit <- require_fit(x, graph$edges)
  shared <- lengths(tree$separators)
  earlier <- sequence(lengths(tree$cliques) - shared, shared)
  list(study = x, graph = graph, earlier = earlier, fit = fit)
}

# The product over cliques and separators is also one over nodes, each given its earlier neighbours.
fractional_likelihood <- function(model) {
  nu <- model$study$n - 1
  s <- model$earlier
  by_node <- lgamma((nu + s) / 2) - lgamma((s + 1) / 2) - (s + 0.5) * log(nu) -
    (nu * log(pi) + log(2)) / 2
  sum(by_node) + (nu - 1) / 2 * (model$fit$log_det - sum(log(nu) + 2 * log(model$study$sd)))
}

wishart_variates <- function(model, draws) {
  s <- model$earlier
  roots <- cumsum(s + 1L)
  variates <- matrix(0, sum(s + 1L), draws)
  variates[-roots, ] <- stats::rnorm(sum(s) * draws)
  variates[roots, ] <- sqrt(stats::rchisq(length(s) * draws, model$study$n - 1 + s))
  variates
}
