#' Fit a given graph
#'
#' The maximum-likelihood estimate of a covariance matrix whose inverse is zero off the graph, from
#' one study or from several with any pattern of overlap.
#'
#' For one study the fit has a closed form where the graph is decomposable, and is iterative
#' otherwise. It exists for few rows too, provided that the graph is sparse enough. Where the
#' likelihood has no maximum, the error has class `ggmcombine_error_no_fit`.
#'
#' @section Several studies:
#' Study \eqn{k} sees the variables \eqn{V_k}, with its own means and with covariance
#' \eqn{D_k \Sigma[V_k] D_k}. The studies are independent, and their log-likelihoods add.
#'
#' * Under `scale = "study"` each diagonal \eqn{D_k} is fitted, so every study may have its own
#'   units, and \eqn{\Sigma} has unit variances. A study with no more rows than variables, or with
#'   over 2,500 variables, keeps its sample standard deviations as \eqn{D_k}. Under
#'   `scale = "common"` all studies share their units and their variances.
#' * Under `effects = "random"` a study of \eqn{n} individuals counts as \eqn{1 / (1/n + \tau)},
#'   with \eqn{\tau} from [heterogeneity()]. Studies that disagree then give wider intervals and
#'   fewer edges, and one huge study does not drown the rest.
#' * A cell that a study's matrix leaves out is set to the value that the model explains best. That
#'   uses every reported cell once, and to second order is generalised least squares on them.
#' * Studies from [split_study()] are fitted once, on the data that they came from.
#' * An edge needs at least three individuals with both of its variables.
#'
#' A combination takes at most 10,000 variables.
#'
#' @param x One study: a [study()], or a data frame or matrix of observations. Or several: the
#'   result of [as_studies()] or [split_study()], or a list of studies or data frames.
#' @param graph A graph, in any form that [ggm_graph()] takes. Variables that it leaves out get no
#'   edge.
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
    precision <- fit_study(x, observed_edges(graph, list(x), by_position = TRUE))
    return(new_estimate(
      precision, x$variables, study_ml_sd(x), list(x), given_graph_method, "ggm_fit"
    ))
  }
  studies <- as_studies(x)
  check_combination_size(studies)
  edges <- observed_edges(graph, studies, by_position = length(studies) == 1L)
  fit_given_graph(joint_model(studies, effects, scale), edges)
}

given_graph_method <- "maximum likelihood for a given graph"

fit_given_graph <- function(model, edges) {
  new_combination(model, fit_joint(model, edges), given_graph_method, "Use fewer edges.", "ggm_fit")
}

observed_edges <- function(graph, studies, by_position) {
  variables <- studies_variables(studies)
  edges <- as_graph(graph, variables, "graph", by_position)$edges
  check_observed(edges[studies_pair_sizes(studies, edges) == 0, , drop = FALSE], variables, "graph")
  edges
}
