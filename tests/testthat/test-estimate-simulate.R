test_that("draws have the fitted moments", {
  fit <- select_stepwise(swiss)
  draws <- simulate(fit, 40000, seed = 1)
  sigma <- covariance_matrix(fit)
  expect_lt(max(abs(cov(draws) - sigma) / sqrt(tcrossprod(diag(sigma)))), 0.03)
  expect_lt(max(abs(colMeans(draws) - colMeans(swiss)) / sqrt(diag(sigma))), 0.03)
})

test_that("`study` draws that study's variables in its units", {
  set.seed(1)
  fit <- fit_graph(overlapping_studies(), chain_graph_on(paste0("x", 1:5)))
  draws <- simulate(fit, 20000, study = "south")
  expect_equal(colMeans(draws), c(x5 = -1, x4 = -1, x3 = -1), tolerance = 0.02)
  expect_equal(cov(draws), covariance_matrix(fit, study = "south"), tolerance = 0.05)
})

test_that("a seed fixes the draws and leaves the stream alone", {
  fit <- long_chain_estimate(paste("gene", 1:20000))
  set.seed(1)
  before <- .Random.seed
  draws <- simulate(fit, 2, seed = 5)
  expect_identical(.Random.seed, before)
  expect_identical(simulate(fit, 2, seed = 5), draws)
  expect_named(draws, fit$graph$nodes)
})
