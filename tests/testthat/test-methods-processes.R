# What only another R process can show: interrupts, forks and saved results.

skip_on_cran()
skip_if_not_installed("callr")

# Each of these runs for about a second, or far longer. `rows(n, p)` draws correlated observations.
long_calls <- alist(
  correlations = study(rows(8000, 2500)),
  gaps = study(replace(rows(1500, 1000), sample(15e5, 3e5), NA)),
  repair = study(cov = toeplitz(c(1, 0.9, numeric(2498))), n = 9000, indefinite = "repair"),
  completion = study(cov = toeplitz(c(1, 0.9, 0.7, rep(NA, 1497))), n = 9000),
  stepwise = select_stepwise(rows(400, 100)),
  forward = select_stepwise(rows(5000, 400), direction = "both", criterion = "aic"),
  exhaustive = select_exhaustive(rows(300, 12)),
  edwards_havranek = select_edwards_havranek(rows(100, 10)),
  glasso = select_glasso(rows(200, 2000), lambda = 0.01),
  path = select_glasso(rows(200, 2000), tune = "stars"),
  adaptive = select_adaptive_glasso(rows(200, 2000), tune = "cv"),
  neighbourhood = select_neighbourhood(rows(200, 2000), tune = "stars"),
  fincs = select_fincs(rows(200, 100), iterations = 1e9),
  fit = fit_graph(rows(2000, 1500), simulate_graph(1500, "random", degree = 300)),
  joint = combine_studies(list(rows(300, 2000), rows(300, 1500))),
  draws = posterior_draws(rows(2000, 700), simulate_graph(700), draws = 100, type = "covariance"),
  bootstrap = bootstrap_edges(select_stepwise(rows(200, 10)), replicates = 1e4),
  simulation = simulate_combination(diag(6), list(1:4, 3:6), 50, select_stepwise, runs = 1e5)
)

prepare_call <- function(calls) {
  call <- calls[[1]]
  library(ggmcombine)
  set.seed(1)
  rows <- function(n, p) {
    values <- matrix(runif(n * p), n) + runif(n)
    `colnames<-`(values, simulate_graph(p)$nodes)
  }
  call[-1] <- lapply(call[-1], function(argument) eval(argument, list(rows = rows), globalenv()))
  assign("prepared", call, globalenv())
  NULL
}

# On a fast machine a call may end, or reach its limit, before the signal: it then starts again.
run_call <- function() {
  tryCatch({
    for (attempt in 1:5) tryCatch(eval(get("prepared", globalenv())), ggmcombine_error = identity)
    "finished"
  }, interrupt = function(condition) "interrupted", error = conditionMessage)
}

# Processor time, unlike the clock, does not depend on what else the machine is doing.
seconds_used <- function(session) sum(session$get_cpu_times()[c("user", "system")])

# Waits until the session has answered or has worked for `seconds` more.
let_work <- function(session, seconds) {
  limit <- seconds_used(session) + seconds
  for (wait in 1:6000) {
    if (session$poll_process(20) == "ready" || seconds_used(session) > limit) break
  }
}

test_that("an interrupt stops each long call and leaves R working", {
  session <- callr::r_session$new(wait_timeout = 60000)
  withr::defer(session$close(grace = 0))
  for (name in names(long_calls)) {
    session$run(prepare_call, list(long_calls[name]))
    session$call(run_call)
    let_work(session, 0.25)
    session$interrupt()
    # A second on each of two threads. The sanitizers slow every step.
    let_work(session, if (Sys.getenv("GGMCOMBINE_SANITIZERS") == "true") 40 else 2)
    outcome <- session$read()$result
    expect_identical(outcome, "interrupted", info = name)
    if (!identical(outcome, "interrupted")) break
    expect_equal(session$run(function() study(swiss)$sd[1]), sd(swiss[[1]]), info = name)
  }
})

test_that("forked calls work after a threaded call", {
  skip_on_os("windows")
  answers <- callr::r(timeout = 300, function() {
    library(ggmcombine)
    set.seed(1)
    rows <- simulate_studies(simulate_covariance(simulate_graph(300)), list(1:300), 400)[[1]]
    gapped <- replace(as.matrix(rows), sample(12e4, 500), NA)
    calls <- alist(
      suppressMessages(study(gapped)), select_glasso(rows), select_neighbourhood(rows),
      select_adaptive_glasso(rows, lambda = 0.05), select_fincs(rows[, 1:30], iterations = 5000),
      select_stepwise(rows[, 1:30]), select_exhaustive(rows[, 1:8]),
      combine_studies(list(rows[1:200, 1:60], rows[201:400, 31:90]))
    )
    run <- function(call) {
      set.seed(2)
      answer <- eval(call)
      c(answer$precision, answer$correlation)
    }
    list(main = lapply(calls, run), forked = parallel::mclapply(calls, run, mc.cores = 2))
  })
  expect_identical(answers$forked, answers$main)
})

test_that("saved results work in a fresh process", {
  set.seed(1)
  rows <- chain_rows()
  parts <- list(a = rows[1:100, 1:4], b = with_gaps(rows[101:200, 3:6]))
  saved <- quietly(list(
    fits = c(
      lapply(single_methods, function(method) method$run(rows)),
      lapply(combining_methods, function(combine) combine(parts))
    ),
    studies = list(as_studies(parts), split_study(rows, list(1:4, 3:6)))
  ))
  use <- function(path) {
    library(ggmcombine)
    saved <- readRDS(path)
    set.seed(2)
    lapply(c(saved$fits, lapply(saved$studies, combine_studies)), function(fit) {
      list(edge_table(fit), c(logLik(fit)), simulate(fit, 2), length(capture.output(fit)) > 1)
    })
  }
  path <- withr::local_tempfile(fileext = ".rds")
  saveRDS(saved, path)
  expect_identical(readRDS(path), saved)
  expect_identical(callr::r(use, list(path)), use(path))
})
