test_that("each scenario's covariance has its graph", {
  for (name in c("four_1", "four_2", "four_3", "seven", "six_1")) {
    scenario <- paper_scenario(name)
    partials <- abs(cov2cor(solve(scenario$sigma)))
    expect_equal((partials > 5e-4) - diag(nrow(partials)), adjacency_matrix(scenario$graph))
  }
  expect_error(paper_scenario("six_2"), class = "ggmcombine_error_lost")
})

test_that("the rebuilt covariances are the completions that ggm finds", {
  skip_if_not_installed("ggm")
  for (scenario in lapply(c("seven", "six_1"), paper_scenario)) {
    adjacency <- adjacency_matrix(scenario$graph)
    equal <- 0 * adjacency + 1.2 + diag(0.8, nrow(adjacency))
    oracle <- ggm::fitConGraph(adjacency, equal, 100, tol = 1e-12)$Shat
    expect_equal(scenario$sigma, oracle, tolerance = 1e-7)
  }
})

test_that("short reruns are within sampling error of the published tables", {
  set.seed(1)
  cells <- paper_tables(1:2, runs = 200)
  cells <- cells[cells$table != 2 | cells$method != "bic", ]
  expect_equal(nrow(cells), 44)
  expect_true(all(abs(cells$ours - cells$published) <= 0.04 + 3 * cells$se))
  expect_true(all(cells$failed == 0))
})

test_that("the published tables are whole, and Table 5 is not rerun", {
  expect_equal(c(table(paper_tables()$table)), setNames(c(36, 12, 28, 28, 28), 1:5))
  expect_true(all(is.na(paper_tables(5, runs = 10)$ours)))
  expect_error(paper_tables(6), class = "ggmcombine_error_argument")
})
