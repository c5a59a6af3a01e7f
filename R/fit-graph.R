#' Fit a given graph
#'
#' The maximum-likelihood estimate of a covariance matrix whose inverse is zero off the graph, from
#' one study or from several with any pattern of overlap.
#'
#' For one study the fit has a closed form where the graph is decomposable, and is iterative
#' otherwise. It exists for few rows too, provided that the graph is sparse enough. Where the
#' likelihood has no maximum, the error has class `ggmcombine_error_no_fit`. Where the iterations
#' fail to reach one, it has class `ggmcombine_error_not_converged`.
#'
#' @section Several studies:
#' Each study enters as one or more *blocks*: a set of variables \eqn{V}, their sample covariance
#' \eqn{S} and a weight \eqn{w}. The fit minimises the sum over blocks of
#' \eqn{w (\log |\Sigma_V| + \mathrm{tr}(S \Sigma_V^{-1}))}, with \eqn{\Sigma^{-1}} zero off the
#' graph.
#'
#' * A complete study is one block. Rows with missing values are a block for each pattern, centred
#'   and scaled as [study()] estimates. A matrix with a size for each pair is a block for each size,
#'   of the cells that reach it; sizes within 10% of each other share one.
#' * A cell that a matrix leaves out is set to the value that the model explains best. To second
#'   order that is generalised least squares on the reported cells. A singular matrix with such
#'   cells is first shrunk by 1%.
#' * Under `effects = "random"`, \eqn{S} is the study's correlation matrix, and \eqn{\Sigma}
#'   estimates the mean correlation matrix of the population of studies. A study of \eqn{n}
#'   individuals has the weight \eqn{1 / (a (1/n + \tau))}, as [heterogeneity()] describes, so that
#'   neither a huge study nor a corrupt one drowns the rest.
#' * Under `effects = "fixed"` the weight is \eqn{n}, and each study's standard deviations are
#'   fitted too. That is the maximum likelihood of a multi-group model in lavaan. A study with
#'   missing values or a singular matrix keeps its sample deviations.
#' * Under `scale = "common"` all studies share their units, and \eqn{S} is a covariance matrix. A
#'   study that has only correlations can't then be combined with one that has variances.
#' * Studies from [split_study()] are fitted once, on the data that they came from.
#' * An edge needs at least three individuals with both of its variables.
#'
#' A combination takes at most 10,000 variables.
#'
#' @param x One study: a [study()], or a data frame or matrix of observations. Or several: the
#'   result of [as_studies()] or [split_study()], or a list of studies or data frames.
#' @param graph A graph, in any form that [ggm_graph()] takes. Variables that it leaves out get no
#'   edge. `"saturated"` joins every pair that was measured together.
#' @param effects A string: `"random"` allows for differences between the studies, and `"fixed"`
#'   assumes that they sample one population.
#' @param scale A string: `"study"` gives each study its own units, and `"common"` the same.
#' @param ... Must be empty.
#' @return A `ggm_estimate`; for several studies, also a `ggm_combination`.
#' @seealso [combine_studies()] to select the graph, [anova.ggm_estimate()] to compare graphs.
#' @examples
#' fit <- fit_graph(mtcars[c("mpg", "wt", "hp", "qsec")], ~ mpg:wt:hp + hp:qsec)
#' deviance(fit)
#'
#' studies <- list(
#'   automatic = mtcars[mtcars$am == 0, c("mpg", "wt", "hp")],
#'   manual = mtcars[mtcars$am == 1, c("wt", "hp", "qsec")]
#' )
#' fit_graph(studies, ~ mpg:wt:hp + hp:qsec)
#' @export
fit_graph <- function(x, graph, effects = c("random", "fixed"), scale = c("study", "common"), ...) {
  check_no_dots(...)
  if (missing(graph)) abort_argument(NULL, "graph", "a graph")
  effects <- match_choice(effects)
  scale <- match_choice(scale)
  if (!is.list(x) || is.data.frame(x) || inherits(x, "ggm_study")) {
    x <- as_study(x)
    return(fit_one_study(x, observed_edges(graph, list(x), by_position = TRUE)))
  }
  studies <- as_studies(x)
  check_combination_size(studies)
  edges <- observed_edges(graph, studies, by_position = length(studies) == 1L)
  fit_given_graph(joint_model(studies, effects, scale), edges)
}

given_graph_method <- "maximum likelihood for a given graph"

# A study of one size is one matrix, which needs no model around it.
fit_one_study <- function(x, edges) {
  if (has_one_size(x)) {
    precision <- fit_study(x, edges)
  } else {
    model <- joint_model(list(x), "fixed", "common")
    fit <- fit_joint(model, edges)
    check_joint_fit(model, fit, "Use fewer edges.")
    precision <- fit$precision
  }
  new_estimate(precision, x$variables, study_ml_sd(x), list(x), given_graph_method, "ggm_fit")
}

fit_given_graph <- function(model, edges) {
  new_combination(model, fit_joint(model, edges), given_graph_method, "Use fewer edges.", "ggm_fit")
}

observed_edges <- function(graph, studies, by_position) {
  variables <- studies_variables(studies)
  if (identical(graph, "saturated")) {
    check_size(length(variables), pair_table_limit, "The graph of all pairs", "Use a sparser one.")
    return(all_edges_except(studies_unobserved(studies), length(variables)))
  }
  edges <- as_graph(graph, variables, "graph", by_position)$edges
  check_observed(edges[studies_pair_sizes(studies, edges) == 0, , drop = FALSE], variables, "graph")
  edges
}
