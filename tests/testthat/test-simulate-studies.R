test_that("each study has its rows, its variables and the population's covariance", {
  set.seed(1)
  sigma <- chain_covariance(5) * tcrossprod(1:5)
  studies <- simulate_studies(sigma, list(c(4, 1, 2), south = c("x4", "x5")), c(20000, 30))
  expect_identical(lapply(studies, dim), list(a = c(20000L, 3L), south = c(30L, 2L)))
  expect_equal(cov(studies$a), sigma[c(4, 1, 2), c(4, 1, 2)], tolerance = 0.03)
})

test_that("a study's own units leave its correlations alone", {
  draw <- function(scale) {
    set.seed(2)
    simulate_studies(chain_covariance(4), list(1:4), 50, scale = scale)$a
  }
  expect_equal(cor(draw("study")), cor(draw("common")))
  expect_gt(max(abs(log(diag(cov(draw("study"))) / diag(cov(draw("common")))))), 0.5)
})

test_that("heterogeneous covariances have the moments of a Wishart", {
  set.seed(3)
  sigma <- chain_covariance(3)
  draws <- replicate(4000, tcrossprod(scatter_factor(t(chol(sigma)), tau = 0.1)))
  expect_equal(apply(draws, 1:2, mean), sigma, tolerance = 0.02)
  expect_equal(apply(draws, 1:2, var), 0.1 * (sigma^2 + 1), tolerance = 0.05)
})

test_that("a design that can't be drawn is refused", {
  sigma <- chain_covariance(4)
  expect_error(simulate_studies(sigma, 1:4, 10), "list", class = "ggmcombine_error")
  expect_error(simulate_studies(sigma, list(1:5), 10), "1 to 4", class = "ggmcombine_error")
  expect_error(simulate_studies(sigma, list("y"), 10), class = "ggmcombine_error_unknown_variable")
  expect_error(simulate_studies(sigma, list(1:2, 3:4), 4:6), "2 sets", class = "ggmcombine_error")
  expect_error(simulate_studies(sigma, list(1:4), 10, tau = 0.3), "tau", class = "ggmcombine_error")
  expect_error(simulate_studies(matrix(1, 2, 2), list(1:2), 10), class = "ggmcombine_error")
})
