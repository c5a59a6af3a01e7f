test_that("the bootstrap from matrices alone spreads as the standard errors say", {
  set.seed(1)
  matrices <- lapply(chain_studies(rep(list(1:4), 6), n = 500, tau = 0.02), cor)
  fit <- fit_graph(as_studies(matrices, n = rep(500, 6)), simulate_graph(4, "chain"))
  table <- bootstrap_edges(fit, 150)
  spread <- apply(attr(table, "estimates"), 1, sd)
  expect_equal(spread, sqrt(diag(vcov(fit))), tolerance = 0.15)
  expect_identical(table$frequency, rep(1, 3))
})

test_that("the bootstrap repeats the selection, for every kind of fit, and a seed fixes it", {
  set.seed(2)
  rows <- chain_rows(300, 5)
  frames <- chain_studies(list(1:5, 1:4, 2:6), n = 1000)
  fits <- list(
    select_stepwise(rows, forbid = ~ x1:x2), combine_studies(frames, forbid = ~ x1:x2),
    combine_studies(frames, "compose", forbid = ~ x1:x2),
    combine_studies(split_study(rows, list(1:3, 3:5)), forbid = ~ x1:x2)
  )
  for (fit in fits) {
    table <- withr::with_seed(3, bootstrap_edges(fit, 10))
    expect_identical(table, withr::with_seed(3, bootstrap_edges(fit, 10)))
    pairs <- paste(table$from, table$to)
    expect_false("x1 x2" %in% pairs)
    expect_identical(table$frequency[pairs == "x3 x4"], 1)
  }
})

test_that("leave_one_out() equals refits by hand, and names the study that an edge rests on", {
  set.seed(4)
  frames <- chain_studies()
  table <- leave_one_out(combine_studies(frames, force = ~ x5:x6))
  without_a <- partial_correlations(combine_studies(frames[-1], force = ~ x5:x6))
  expect_equal(
    unname(attr(table, "estimates")[, "a"]), without_a[cbind(table$from, table$to)],
    tolerance = 1e-6
  )
  only_in_b <- table[table$from %in% c("x5", "x6") & table$to %in% c("x5", "x6"), ]
  expect_identical(only_in_b$changed_by, "b")
  expect_identical(only_in_b$frequency, 1)
})

test_that("failed repeats are counted and reported", {
  set.seed(5)
  frames <- chain_studies(list(1:3, 1:3))
  fickle <- function(x) if (x$correlation[1, 2] > 0.6) abort_ggm("no_fit", "No.") else ~ x1:x2
  fit <- combine_studies(frames, select = fickle)
  expect_warning(table <- bootstrap_edges(fit, 40), class = "ggmcombine_warning_failed_repeats")
  expect_identical(attr(table, "failed"), sum(is.na(attr(table, "estimates")[1, ])))
})

test_that("resamples of widely scattered studies centre on the estimate, with its variance", {
  set.seed(6)
  frames <- simulate_studies(chain_covariance(3, 0.7), rep(list(1:3), 30), 300, tau = 0.12)
  for (studies in list(as_studies(frames), as_studies(lapply(frames, cor), n = rep(300, 30)))) {
    fit <- fit_graph(studies, ~ x1:x2 + x2:x3)
    estimates <- attr(bootstrap_edges(fit, 200), "estimates")
    errors <- edge_table(fit)$std_error
    expect_lt(max(abs(rowMeans(estimates) - coef(fit)) / errors), 0.25)
    expect_equal(unname(apply(estimates, 1, sd)), errors, tolerance = 0.15)
  }
})

test_that("the bootstrap works with barely more rows than variables", {
  set.seed(7)
  rows <- chain_rows(9, 7)
  fits <- list(
    select_stepwise(rows), fit_graph(rows, list(colnames(rows))),
    combine_studies(list(rows, chain_rows(9, 7)), "compose")
  )
  for (fit in fits) expect_identical(attr(bootstrap_edges(fit, 20), "failed"), 0L)
})
