#' Simulate the selection and combination of graphs
#'
#' Repeats the experiment of Massa and Chiogna. Each run draws a normal sample, selects a graph on
#' all variables and on each set, and compares each with the truth. The true graph of a set is the
#' one that the whole graph induces on it.
#'
#' With one `n` the design is balanced: every set sees the same `n` rows. With one for each set it
#' is unbalanced: the sets see different rows, and `whole` sees every variable of them all.
#'
#' A step that fails in a run is counted as a wrong graph, listed in `$problems`, and reported by
#' one warning. The limit is a million runs.
#'
#' @section Many machines:
#' Runs go where [future::plan()] says, and one [set.seed()] gives the same result under every
#' plan. Wrap the call in [progressr::with_progress()] to see its progress. Each worker uses the
#' caller's `options(ggmcombine.threads)`, so set that to the cores of one worker.
#'
#' ```r
#' options(ggmcombine.threads = 1)
#' future::plan("multisession", workers = 4)
#' future::plan("cluster", workers = c("node1", "node2"))
#' future::plan(
#'   future.batchtools::batchtools_slurm,
#'   workers = 50, resources = list(time = "01:00:00", mem = "1G", modules = "r")
#' )
#' ```
#'
#' The plans use this machine, two others over SSH, and 50 Slurm jobs. The last is for the job
#' template of future.batchtools 0.30. It needs both packages installed on the nodes, and a working
#' directory that they share; `modules` names the cluster's module for R, if it has one.
#'
#' @inheritParams simulate_studies
#' @param n Whole numbers: the rows that all sets share, or those of each set.
#' @param select A function from a study to an estimate or a graph, such as [select_glasso()].
#' @param runs A whole number: how many samples to draw.
#' @param select_args A named list of further arguments to `select`, for the sets.
#' @param whole_args A named list: the same for all variables.
#' @param conflict A string: the rule by which [combine_studies()] joins the graphs of the sets.
#' @param joint `TRUE` to run the joint method of [combine_studies()] on the same samples.
#' @param joint_args A named list of further arguments to [combine_studies()] for that method.
#' @param truth A graph, in any form that [ggm_graph()] takes; or `NULL` for the pairs whose
#'   partial correlation in `sigma` exceeds 0.001 in size.
#' @param tau A number: the heterogeneity of an unbalanced design, as in [simulate_studies()]. It is
#'   at most one over the number of variables.
#' @return A `ggm_simulation`, a list with `runs` and:
#' * `counts`: a named vector of the runs that found the true graph from all variables (`whole`),
#'   on each set, and on all sets at once (`combined`).
#' * `errors`: the Monte Carlo standard errors of the counts.
#' * `accuracy`: a data frame with a row for `whole`, for each set, for the sets' graphs once joined
#'   (`composed`) and for `joint`. The last two are judged on all variables that some set has, so
#'   an edge that no set holds counts against them. `exact` is the share of all runs that found the
#'   true graph, and `failed` counts those that failed. The other columns are means over the runs
#'   where they are defined: the `precision` and `recall` of the edges, the `wrong_edges`, and the
#'   Kullback-Leibler `loss` of the fitted distribution. Each has a standard error, `*_se`. A graph
#'   that comes with no fit gets that of [fit_graph()], with fixed effects and a common scale.
#' * `problems`: a data frame of the errors and warnings, by run and step.
#'
#' Its `plot()` is a ggplot of the accuracy, with 95% Monte Carlo intervals.
#' @references Massa, M. S. and Chiogna, M. Combinations of covariance selections for graphical
#'   modelling. Working paper, Department of Statistical Sciences, University of Padua.
#' @family simulation
#' @examples
#' seven <- paper_scenario("seven")
#' set.seed(1)
#' result <- simulate_combination(seven$sigma, seven$sets, n = 200, runs = 200)
#' result
#' plot(result)
#' @export
simulate_combination <- function(sigma, sets, n, select = select_stepwise, runs = 1000,
                                 select_args = list(), whole_args = select_args,
                                 conflict = c("union", "majority", "intersection", "likelihood"),
                                 joint = FALSE, joint_args = list(), truth = NULL, tau = 0, ...) {
  check_no_dots(...)
  check_runs(runs)
  check_flag(joint)
  check_named_list(select_args, "select_args")
  check_named_list(joint_args, "joint_args")
  conflict <- match_choice(conflict)
  design <- simulation_design(sigma, sets, n, truth, tau)
  selectors <- c(
    lapply(design$targets["whole"], batch_selector, design, select, whole_args, "whole_args"),
    lapply(set_targets(design), batch_selector, design, select, select_args, "select_args")
  )
  combine <- if (joint) bind_selector(combine_studies, joint_args, "joint_args")
  outcome <- run_simulation(design, runs, combination_batch(design, selectors, conflict, combine))
  new_simulation(outcome, design, conflict)
}

# The function that makes a batch of runs. It gives score_selections() for each step.
combination_batch <- function(design, selectors, conflict, combine) {
  force(list(design, selectors, conflict, combine))
  function(rows, runs, log) {
    selections <- Map(
      function(step, select) select(rows, runs, log, step), names(selectors), selectors
    )
    selections$composed <- compose_batch(selections[-1L], rows, design, conflict, log)
    if (!is.null(combine)) {
      selections$joint <- log$each_run("joint", function(run) {
        in_common_units(combine(run_studies(rows, run, design)))
      })
    }
    Map(
      score_selections, selections, design$targets[names(selections)], names(selections),
      MoreArgs = list(rows = rows, log = log)
    )
  }
}

# A row for each run, with the edges that are right, all edges, and the loss.
score_selections <- function(selections, target, step, rows, log) {
  scores <- cpp_score_each_run(rows, target, selections, native_runtime())
  for (run in which(!is.na(scores[, 1L]) & is.na(scores[, 3L]))) {
    log$note(run, step, "warning", "The graph has no fit, so its loss is unknown.")
  }
  scores
}
