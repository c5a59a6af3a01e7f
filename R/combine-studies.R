#' Combine studies into one network
#'
#' Selects one graph over all the variables of several studies, and fits it to all of them. Use the
#' default for the graph, and `method = "penalised"` for the best covariance of dense data.
#'
#' # Joint selection
#' `method = "joint"` searches among the pairs that some study measured together. It lowers minus
#' twice the joint log-likelihood plus \eqn{\log n_{ij} + 4 \gamma \log p} for each edge, where
#' \eqn{n_{ij}} is the weight of the studies that saw the pair. The charge is raised where few rows
#' would inflate the pair's likelihood ratio. Under random effects it is also multiplied by the
#' pair's own variance over that which the weights imply, so an edge that varies about zero is left
#' out. That variance is the one of [confint.ggm_estimate()], with the share of pairs that scatter
#' in their own way estimated from the graph.
#'
#' Additions, deletions and exchanges are ranked by score and Wald statistics and confirmed by
#' refitting, until none helps: the result is a local optimum. A detour at half the charge also
#' finds edges that pay only together. Studies with fewer rows than variables, or with one
#' correlation, all contribute. An edge joins only while one of its ends has fewer neighbours than
#' the largest study that saw it can support.
#'
#' The estimate is that of [fit_graph()], with one exception. Where some study has
#' no more rows than variables and the studies disagree (p < 0.05, under random effects), the
#' strongest correlations are often peculiar to a few studies, and would predict a new one badly.
#' The fit then includes an imaginary study with no correlations, of size `$shrinkage`. Each real
#' study chooses the size that best predicts it, on the pairs that the others find strong, up to
#' twice the size of those others. The largest is used. The graph is unchanged.
#'
#' # The penalised fit
#' `method = "penalised"` maximises the same likelihood, for each individual, less
#' \eqn{\lambda \sum_{i \ne j} \sqrt{s_{ij}} |K_{ij}| / 2}, where \eqn{s_{ij}} is the share of the
#' weight that has the pair. A penalty on the diagonal holds every variance at `1 + ridge` times
#' that of the data, and the result is scaled back. For one complete study and no ridge this is the
#' graphical lasso. It is fitted by EM, for at most 5,000 variables. Its many weak edges serve
#' prediction, and are no evidence of dependence.
#'
#' With no `lambda`, both penalties are chosen by held-out likelihood, and `$tuning` has those
#' tried. Under random effects and with three or more clusters, whole clusters are held out.
#' Otherwise individuals are, and a matrix is split as its normal rows would have been. The folds
#' are the same on every call.
#'
#' # Hidden factors
#' With `factors`, each variable is a sum of hidden factors, which no study measured, and a
#' residual. The graph is that of the residuals, so its edges are given the factors.
#' [covariance_matrix()] and [predict()][predict.ggm_estimate()] include them, and
#' [factor_loadings()] gives them. The search alternates between the graph of the expected residuals
#' and the loadings. `"auto"` adds factors while each lowers the criterion of a quick search, in
#' which a loading is charged as by BIC. There can be at most 20, under half as many as
#' variables, and no more loadings than observed pairs.
#'
#' # Composition
#' `method = "compose"` is the method of Massa and Chiogna: select a graph in each study, and join
#' the graphs. Studies usually disagree about some edges among their shared variables. `conflict`
#' settles those: `"likelihood"` by the joint search, confined to them; `"majority"` by a vote
#' weighted by sample size, in which a tie keeps the edge; `"union"` by keeping them;
#' `"intersection"` by dropping them; and `"error"` by stopping. The selections run under the
#' current [future::plan()], and [choose_subsets()] finds sets for one large study.
#'
#' @inheritSection fit_graph Several studies
#' @inheritParams fit_graph
#' @param studies The result of [as_studies()] or [split_study()], or anything that [as_studies()]
#'   takes, such as a list of data frames or studies.
#' @param method A string, `"joint"`, `"penalised"` or `"compose"`. Giving `select`, `select_args`
#'   or `conflict` implies `"compose"`, and `lambda` or `ridge` implies `"penalised"`.
#' @param select A function from a study to an estimate or a graph, such as [select_glasso()], or
#'   the name of one of the package's selectors. It gets `select_args` and, if it takes them, the
#'   constraints among the study's variables as `force` and `forbid`. `NULL` means
#'   [select_stepwise()]: without `select_args`, a two-way search by EBIC with `ebic_gamma = 0.25`.
#'   `select = select_stepwise` gives the paper's backward search by 5% tests.
#' @param conflict A string: the rule for edges that one study selects and another rejects.
#' @param force,forbid Edges known to be present, or absent, in any form that [ggm_graph()] takes;
#'   or `NULL`.
#' @param ebic_gamma A number of at least 0: the \eqn{\gamma} of the joint search. Larger values
#'   give fewer edges. `NULL` sets it from the data, so that \eqn{4 \gamma \log p} is twice the log
#'   odds against an edge in a first, quick search; or 0, if that joins over half of the pairs.
#' @param select_args A named list of further arguments to `select`.
#' @param shrink `FALSE` keeps the unshrunk fit of the joint search's graph in every case.
#' @param lambda A positive number: the lasso's penalty. `NULL` chooses it.
#' @param ridge A number of at least 0. `NULL` chooses it along with `lambda`, and is 0 if that is
#'   given.
#' @param factors A whole number of hidden factors, or `"auto"`; not for `"compose"`.
#' @param ... Passed to [as_studies()], such as `n`, `by`, `cluster` or `indefinite`.
#' @return A `ggm_combination`, which is a `ggm_estimate`. After a search, `$ebic_gamma` is the
#'   value used, `$factors` the number of factors, and `$lambda` and `$ridge` any penalties. Under
#'   `"compose"`, `$selections` holds each study's own selection and `$check` the result of
#'   [check_combination()].
#' @seealso [edge_table()], [pair_table()], [heterogeneity()], [bootstrap_edges()],
#'   [leave_one_out()], [cross_validate()].
#' @references Massa, M. S. and Chiogna, M. *Combinations of covariance selections for graphical
#'   modelling*. Working paper, Department of Statistical Sciences, University of Padua.
#' @examples
#' studies <- list(
#'   early = swiss[1:24, c("Fertility", "Agriculture", "Examination", "Education")],
#'   late = swiss[25:47, c("Fertility", "Examination", "Education", "Catholic")]
#' )
#' fit <- combine_studies(studies)
#' fit
#' edge_table(fit, all = TRUE)
#'
#' combine_studies(studies, method = "penalised")
#' combine_studies(studies, select = select_exhaustive, conflict = "union")
#' @export
combine_studies <- function(studies, method = c("joint", "compose", "penalised"),
                            select = NULL,
                            conflict = c(
                              "likelihood", "majority", "union", "intersection", "error"
                            ),
                            force = NULL, forbid = NULL, effects = c("random", "fixed"),
                            scale = c("study", "common"), ebic_gamma = NULL, select_args = list(),
                            shrink = TRUE, lambda = NULL, ridge = NULL, factors = 0, ...) {
  given <- intersect(names(match.call()), unlist(method_arguments))
  method <- if (missing(method)) implied_method(given) else match_choice(method)
  check_method_arguments(given, method)
  if (!is.null(ebic_gamma)) check_number(ebic_gamma, min = 0)
  if (!is.null(lambda)) check_number(lambda, min = 0, open = TRUE)
  if (!is.null(ridge)) check_number(ridge, min = 0)
  if (!identical(factors, "auto")) check_factors(factors)
  check_flag(shrink)
  args <- list(
    ebic_gamma = ebic_gamma, shrink = shrink, lambda = lambda, ridge = ridge, factors = factors
  )
  args <- c(
    list(method = method, effects = match_choice(effects), scale = match_choice(scale)),
    args[names(args) %in% method_arguments[[method]]]
  )
  if (method == "compose") {
    args <- c(args, composition_args(select, select_args), conflict = match_choice(conflict))
  }
  studies <- as_studies(studies, ...)
  variables <- studies_variables(studies)
  by_position <- length(studies) == 1L
  args$force <- as_graph(force, variables, "force", by_position)
  args$forbid <- as_graph(forbid, variables, "forbid", by_position)
  run_combination(studies, args)
}

# The arguments that only some methods have.
method_arguments <- list(
  joint = c("ebic_gamma", "shrink", "factors"),
  compose = c("select", "select_args", "conflict", "ebic_gamma", "shrink"),
  penalised = c("lambda", "ridge", "factors")
)

implied_method <- function(given) {
  fitting <- vapply(method_arguments, function(own) sum(given %in% own), 0L)
  names(which.max(fitting))
}

check_method_arguments <- function(given, method) {
  foreign <- setdiff(given, method_arguments[[method]])
  if (length(foreign) > 0L) {
    abort_ggm("argument", c(
      "{.arg {foreign}} {?is/are} for {.code method = {deparse(implied_method(foreign))}}, not for
       {.val {method}}.",
      i = "Leave {cli::qty(foreign)}{?it/them} out, or change {.arg method}."
    ))
  }
}

check_factors <- function(factors) {
  if (!is_number(factors) || factors < 0 || factors != floor(factors)) {
    abort_argument(factors, "factors", 'a whole number of at least 0, or "auto"')
  }
}

run_combination <- function(studies, args) {
  run <- list(joint = combine_jointly, compose = compose_studies, penalised = combine_penalised)
  run[[args$method]](studies, args)
}

# Refuses what the studies can't support, before any long step.
combination_constraints <- function(studies, args) {
  check_combination_size(studies)
  edge_constraints(args$force$nodes, args$force, args$forbid, studies_unobserved(studies))
}

combine_jointly <- function(studies, args) {
  constraints <- combination_constraints(studies, args)
  for (name in names(studies)) {
    in_study(name, warn_collinear(studies[[name]], nearly_singular_variance))
  }
  model <- joint_model(studies, args$effects, args$scale)
  start <- starting_factors(model, constraints, args)
  fit <- search_joint(model, constraints, args$ebic_gamma, start = start)
  remedy <- if (nrow(constraints$force) > 0L) {
    "Force fewer edges."
  } else {
    "Leave out collinear variables, or forbid their edges."
  }
  new_combination(
    model, if (args$shrink) shrink_joint(model, fit, shrinkage_size(model, fit)) else fit,
    method = "joint search on the likelihood of all studies", remedy = remedy,
    selector = list(name = "combine_studies", args = args)
  )
}

combine_penalised <- function(studies, args) {
  check_size(
    length(studies_variables(studies)), penalised_variable_limit, "The penalised joint fit",
    'Keep the variables of most interest, or use `method = "joint"`.'
  )
  constraints <- combination_constraints(studies, args)
  model <- joint_model(studies, args$effects, args$scale)
  start <- starting_factors(model, constraints, args)
  fit <- fit_penalised(model, constraints, args$lambda, args$ridge, start)
  new_combination(
    model, fit, "joint likelihood with a lasso and a ridge term",
    remedy = "Use a larger `lambda` or `ridge`, or fewer factors or forced edges.",
    class = "ggm_penalised", selector = list(name = "combine_studies", args = args),
    lambda = fit$lambda, ridge = fit$ridge, tuning = fit$tuning
  )
}
