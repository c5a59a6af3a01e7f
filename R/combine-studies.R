#' Combine studies into one network
#'
#' Selects one graph over all the variables of several studies, and fits it to all of them.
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
#' # Composition
#' `method = "compose"` is the method of Massa and Chiogna: select a graph in each study, and join
#' the graphs. Studies usually disagree about some edges among their shared variables. `conflict`
#' settles those: `"likelihood"` by the joint search, confined to them; `"majority"` by a vote
#' weighted by sample size, in which a tie keeps the edge; `"union"` by keeping them;
#' `"intersection"` by dropping them; and `"error"` by stopping.
#'
#' @inheritSection fit_graph Several studies
#' @inheritParams fit_graph
#' @param studies The result of [as_studies()] or [split_study()], or anything that [as_studies()]
#'   takes, such as a list of data frames or studies.
#' @param method A string, `"joint"` or `"compose"`. Giving `select`, `select_args` or `conflict`
#'   implies `"compose"`.
#' @param select A function from a study to an estimate or a graph, such as [select_glasso()], or
#'   the name of one of the package's selectors. It gets `select_args` and, if it takes them, the
#'   constraints among the study's variables as `force` and `forbid`.
#' @param conflict A string: the rule for edges that one study selects and another rejects.
#' @param force,forbid Edges known to be present, or absent, in any form that [ggm_graph()] takes;
#'   or `NULL`.
#' @param ebic_gamma A number of at least 0: the \eqn{\gamma} of the joint search. Larger values
#'   give fewer edges. `NULL` sets it from the data, so that \eqn{4 \gamma \log p} is twice the log
#'   odds against an edge in a first, quick search; or 0, if that joins over half of the pairs.
#' @param select_args A named list of further arguments to `select`.
#' @param shrink `FALSE` keeps the unshrunk fit of the joint search's graph in every case.
#' @param ... Passed to [as_studies()], such as `n`, `by`, `cluster` or `indefinite`.
#' @return A `ggm_combination`, which is a `ggm_estimate`. After a search, `$ebic_gamma` is the
#'   value used. Under `"compose"`, `$selections` holds each study's own selection and `$check` the
#'   result of [check_combination()].
#' @seealso [edge_table()], [pair_table()], [heterogeneity()], [bootstrap_edges()],
#'   [leave_one_out()].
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
#' combine_studies(studies, select = select_exhaustive, conflict = "union")
#' @export
combine_studies <- function(studies, method = c("joint", "compose"), select = select_stepwise,
                            conflict = c(
                              "likelihood", "majority", "union", "intersection", "error"
                            ),
                            force = NULL, forbid = NULL, effects = c("random", "fixed"),
                            scale = c("study", "common"), ebic_gamma = NULL, select_args = list(),
                            shrink = TRUE, ...) {
  composing <- !c(
    select = missing(select), conflict = missing(conflict), select_args = missing(select_args)
  )
  method <- if (missing(method) && any(composing)) "compose" else match_choice(method)
  if (method == "joint" && any(composing)) abort_composing(names(which(composing)))
  if (!is.null(ebic_gamma)) check_number(ebic_gamma, min = 0)
  check_flag(shrink)
  args <- list(
    method = method, effects = match_choice(effects), scale = match_choice(scale),
    ebic_gamma = ebic_gamma, shrink = shrink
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

run_combination <- function(studies, args) {
  if (args$method == "joint") combine_jointly(studies, args) else compose_studies(studies, args)
}

abort_composing <- function(given) {
  abort_ggm("argument", c(
    '{.arg {given}} {?is/are} for {.code method = "compose"}, not for the joint search.',
    i = "Leave {cli::qty(given)}{?it/them} out, or change {.arg method}."
  ))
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
  fit <- search_joint(model, constraints, args$ebic_gamma)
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
