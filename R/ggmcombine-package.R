#' @description
#' One network of conditional dependences, and one covariance matrix, from several studies that
#' measured partly overlapping variables. Start with [combine_studies()] and
#' `vignette("ggmcombine")`.
#'
#' @section Functions by task:
#'
#' | To | Use |
#' |---|---|
#' | Read rows, or a published table | [study()] |
#' | Read a coding sheet, or several studies | [as_studies()], [split_study()] |
#' | Combine studies | [combine_studies()] |
#' | Choose working subsets | [choose_subsets()] |
#' | Plan the next study | [plan_study()] |
#' | Join graphs alone | [combine_graphs()], [check_combination()] |
#' | Fit a given graph | [fit_graph()] |
#' | Search among graphs | [select_stepwise()], [select_exhaustive()] |
#' | Select by tests | [select_sin()], [select_edwards_havranek()], [accepted_graphs()] |
#' | Penalise | [select_glasso()], [select_adaptive_glasso()], [select_neighbourhood()] |
#' | Take another penalty from a path | [path_estimate()] |
#' | Search by posterior | [select_fincs()], [top_graphs()], [inclusion_probabilities()] |
#' | Average over graphs | [averaged_precision()] |
#' | Use a posterior | [log_marginal_likelihood()], [posterior_mean()], [posterior_draws()] |
#' | Read the edges | [edge_table()], [adjacency_matrix()], [partial_correlations()] |
#' | Read the matrices | [covariance_matrix()], [precision_matrix()] |
#' | Summarise | [print()][print.ggm_estimate], [summary()][summary.ggm_estimate] |
#' | Plot | [plot()][plot.ggm_estimate], [network_layout()] |
#' | Ask whether studies agree | [heterogeneity()], [study_estimates()], [leave_one_out()] |
#' | Ask why they differ | [moderate()], [small_study_test()], [study_influence()] |
#' | Compare groups | [compare_networks()] |
#' | Describe the variables | [node_table()] |
#' | Measure uncertainty | [pair_table()], [confint()][confint.ggm_estimate], [bootstrap_edges()] |
#' | Read hidden factors | [factor_loadings()] |
#' | Judge prediction | [cross_validate()] |
#' | Compare fits | [logLik()][logLik.ggm_estimate], [anova()][anova.ggm_estimate] |
#' | Check, refit | [residuals()][residuals.ggm_estimate], [update()][update.ggm_estimate] |
#' | Use a fit | [predict()][predict.ggm_estimate], [simulate()][simulate.ggm_estimate] |
#' | Hand over to other tools | [coef(), tidy(), glance(), as.igraph()][estimate_conversions] |
#' | Pool correlations for lavaan or metaSEM | [pooled_correlations()], [pooled_sem()] |
#' | Make and compare graphs | [ggm_graph()], [compare_graphs()] |
#' | Decompose a graph | [is_decomposable()], [junction_tree()], [triangulate_graph()] |
#' | Take a graph's margins | [is_collapsible()], [marginal_graph()] |
#' | Simulate data | [simulate_graph()], [simulate_covariance()], [simulate_studies()] |
#' | Run a simulation study | [simulate_combination()], [best_penalty()] |
#' | Rerun Massa and Chiogna | [paper_scenario()], [paper_tables()] |
#' | Try real data | [cooke16], [khan_genes] |
#'
#' @section Threads and workers:
#'
#' `options(ggmcombine.threads = )` sets the threads of the compiled code, by default 2. Resamples
#' and simulation runs go through the future framework, so [future::plan()] decides where they run.
#' [set.seed()] fixes a result at any number of threads and under any plan.
#'
#' @section Progress:
#'
#' Long calls report through progressr. Run `progressr::handlers(global = TRUE)` once to see
#' progress bars, or wrap one call in [progressr::with_progress()].
#'
#' @section Conditions:
#'
#' Errors, warnings and messages inherit from `ggmcombine_error`, `ggmcombine_warning` and
#' `ggmcombine_message`. Each also has a class for its kind, such as `ggmcombine_error_indefinite`,
#' `ggmcombine_error_no_fit` or `ggmcombine_error_size_limit`. One that concerns a study or some
#' variables names them in its message.
#'
#' @examples
#' fit <- combine_studies(as_studies(cooke16, indefinite = "drop"))
#' fit
#'
#' tryCatch(as_studies(cooke16), ggmcombine_error_indefinite = conditionMessage)
#' @useDynLib ggmcombine, .registration = TRUE
#' @importFrom Rcpp evalCpp
#' @importFrom rlang %||%
"_PACKAGE"
