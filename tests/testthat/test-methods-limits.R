# Each size limit refuses a problem just past it, in a process with too little memory to try it.

skip_on_cran()
skip_on_os(c("windows", "mac", "solaris"))
skip_if(Sys.getenv("GGMCOMBINE_SANITIZERS") == "true", "The sanitizers reserve terabytes")

# Virtual memory. One matrix of 10,000 variables would take two thirds of it, and R the rest.
memory_cap_kb <- 1200000

# These run in the package's namespace, so that they follow its limits.
past_limits <- alist(
  gaps = study(replace(rows(gap_variable_limit + 1), 1, NA)),
  gaps_both_ways = study(replace(rows(gap_side_limit + 1, gap_side_limit + 1), 1, NA)),
  audit = summary(study(rows(summary_variable_limit + 1))),
  backward = select_stepwise(rows(stepwise_limits[["backward"]] + 1, 400)),
  forward = select_stepwise(rows(stepwise_limits[["any"]] + 1), direction = "forward"),
  exhaustive = select_exhaustive(rows(30, 100)),
  exact_decomposable = select_exhaustive(
    rows(exhaustive_limits[["decomposable"]] + 1, 100), decomposable = TRUE
  ),
  tic = select_exhaustive(rows(10, 100), criterion = "tic"),
  edwards_havranek = select_edwards_havranek(rows(11, 100)),
  sin = select_sin(rows(sin_limit + 1)),
  fincs = select_fincs(rows(fincs_variable_limit + 1)),
  fincs_chains = select_fincs(rows(5), chains = 101),
  fincs_store = select_fincs(rows(5), store = 1e8),
  glasso = select_glasso(rows(path_size_limit + 1)),
  adaptive = select_adaptive_glasso(rows(path_size_limit + 1)),
  neighbourhood = select_neighbourhood(rows(path_size_limit + 1)),
  one_component = select_glasso(rows(path_size_limit + 1), lambda = 0.01),
  posterior_mean = posterior_mean(rows(dense_limit + 1), ~ V1:V2),
  posterior_draws = posterior_draws(rows(100), ~ V1:V2, draws = draw_entry_limit / 1e4 + 1),
  joint = combine_studies(list(rows(joint_variable_limit + 1))),
  compose = combine_studies(list(rows(joint_variable_limit + 1)), method = "compose"),
  joint_fit = fit_graph(list(rows(joint_variable_limit + 1)), ~ V1:V2),
  adjacency = adjacency_matrix(chain_fit(dense_limit + 1)),
  precision = precision_matrix(chain_fit(dense_limit + 1)),
  partial = partial_correlations(chain_fit(dense_limit + 1)),
  covariance = covariance_matrix(chain_fit(dense_limit + 1)),
  sparse_covariance = covariance_matrix(chain_fit(dense_limit + 1), sparse = TRUE),
  all_pairs = edge_table(chain_fit(pair_table_limit + 1), all = TRUE),
  vcov = stats::vcov(chain_fit(covariance_parameter_limit / 2 + 1)),
  confint = stats::confint(chain_fit(joint_variable_limit + 1)),
  anova = stats::anova(chain_fit(pair_table_limit + 1)),
  tiles = plot(chain_fit(tile_limit + 1), type = "matrix"),
  graph = ggm_graph(list(paste0("V", seq_len(sqrt(2 * edge_count_limit) + 2)))),
  simulated_graph = simulate_graph(simulated_edge_limit + 1),
  simulated_covariance = simulate_covariance(simulate_graph(1e5)),
  simulated_rows = simulate_studies(diag(10), list(1:10), 1e9),
  simulated_runs = simulate_combination(
    diag(3), list(1:2, 2:3), 50, select_stepwise, simulated_run_limit + 1
  )
)

first_classes <- function(calls) {
  makers <- new.env(parent = asNamespace("ggmcombine"))
  makers$rows <- function(p, n = 10) matrix(stats::runif(n * p), n)
  makers$chain_fit <- function(p) {
    ggmcombine::fit_graph(makers$rows(p), cbind(paste0("V", 2:p), paste0("V", 2:p - 1)))
  }
  vapply(calls, function(call) {
    tryCatch(class(eval(call, makers))[1], error = function(error) class(error)[1])
  }, "")
}

test_that("each size limit refuses before it allocates", {
  job <- withr::local_tempfile(fileext = ".rds")
  saveRDS(list(run = `environment<-`(first_classes, baseenv()), calls = past_limits), job)
  code <- "job <- commandArgs(TRUE); saveRDS(with(readRDS(job), run(calls)), job)"
  rscript <- shQuote(c(file.path(R.home("bin"), "Rscript"), "-e", code, job))
  withr::local_envvar(
    R_LIBS = paste(.libPaths(), collapse = ":"), R_TESTS = "", OPENBLAS_NUM_THREADS = "1"
  )
  expect_equal(system(paste("ulimit -v", memory_cap_kb, "&&", paste(rscript, collapse = " "))), 0)
  classes <- readRDS(job)
  for (name in names(past_limits)) {
    expect_identical(classes[[name]], "ggmcombine_error_size_limit", info = name)
  }
})
