#' Select a graph by a lasso for each variable
#'
#' Neighbourhood selection regresses each standardised variable on all the others with a lasso
#' penalty, and joins the pairs that the regressions keep. The estimate is the maximum-likelihood
#' fit of that graph, and an error where the graph is too dense to have one.
#'
#' Each regression minimises half its mean squared residual plus `lambda` times the sum of its
#' absolute coefficients. `residual` is the largest violation of any regression's optimality
#' conditions. The method has no penalised precision matrix, so `tune = "ebic"` sums the EBIC of the
#' regressions, and `"cv"` scores the fit of each graph. The limit is 12,000 variables.
#'
#' @inheritParams select_glasso
#' @inheritParams select_stepwise
#' @inheritSection select_glasso Tuning
#' @param rule A string: an edge needs either of its regressions to keep it (`"or"`), or both
#'   (`"and"`).
#' @inherit select_glasso return
#' @family selectors
#' @examples
#' select_neighbourhood(swiss)
#' edge_table(select_neighbourhood(swiss, lambda = 0.3, rule = "and"))
#' @export
select_neighbourhood <- function(x, lambda = NULL, tune = c("refit", "ebic", "cv", "stars"),
                                 rule = c("or", "and"), tol = 1e-4, force = NULL, forbid = NULL,
                                 ebic_gamma = NULL, n_lambda = 60, lambda_min_ratio = 0.01,
                                 folds = 5, subsamples = 20, instability = 0.05, ...) {
  check_no_dots(...)
  x <- study_for_selection(x)
  rule <- match_choice(rule)
  settings <- path_settings(
    lambda, tune, ebic_gamma, n_lambda, lambda_min_ratio, folds, subsamples, instability, tol
  )
  constraints <- edge_constraints(x$variables, force, forbid, x$unobserved)
  method <- list(
    name = sprintf("neighbourhood selection (%s rule)", toupper(rule)), class = "ggm_neighbourhood",
    follow = neighbourhood_follower(rule),
    penalty = function(x) new_penalty(constraints, length(x$variables))
  )
  args <- c(settings, list(rule = rule, force = force, forbid = forbid))
  select_on_path(x, method, settings, list(name = "select_neighbourhood", args = args))
}

neighbourhood_follower <- function(rule) {
  function(x, penalty, lambda, tol, is_last) {
    x <- with_correlation(x, "Neighbourhood selection")
    if (min(lambda) == 0) require_unpenalised_fit(x, penalty)
    # Zero times the infinite weight of a forbidden pair would be undefined.
    lambda <- pmax(lambda, .Machine$double.xmin)
    cpp_neighbourhood_path(
      x$correlation, penalty, lambda, tol, rule == "and", is_last, native_runtime()
    )
  }
}
