test_that("a complete graph has the textbook errors and intervals", {
  set.seed(1)
  fit <- fit_graph(chain_rows(100, 4), ~ x1:x2:x3:x4)
  partials <- coef(fit)
  expect_equal(sqrt(diag(vcov(fit))), (1 - partials^2) / 10)
  expect_equal(edge_table(fit)$std_error, unname(1 - partials^2) / 10)
  expect_equal(confint(fit, level = 0.9)[, "95 %"], tanh(atanh(partials) + qnorm(0.95) / 10))
  expect_identical(confint(fit, "x1 -- x3"), confint(fit)[2, , drop = FALSE])
})

test_that("errors from windows are close to those from the whole information", {
  set.seed(2)
  truth <- simulate_graph(620, "random", degree = 3)
  sigma <- suppressMessages(simulate_covariance(truth, 0.25))
  fit <- fit_graph(simulate_studies(sigma, list(1:620, 1:400), 100), truth)
  ratios <- edge_table(fit)$std_error / sqrt(diag(vcov(fit)))
  expect_lt(max(abs(ratios - 1)), 0.03)
})

test_that("random effects widen the intervals of studies that disagree", {
  set.seed(3)
  frames <- chain_studies(rep(list(1:5), 8), n = 1000, tau = 0.02)
  chain <- simulate_graph(5, "chain")
  errors <- function(effects) unname(sqrt(diag(vcov(fit_graph(frames, chain, effects)))))
  tau <- heterogeneity(fit_graph(frames, NULL))$tau
  expect_equal(errors("random") / errors("fixed"), rep(sqrt(1 + 1000 * tau), 4), tolerance = 1e-5)
})

test_that("a penalised estimate has no intervals", {
  set.seed(4)
  fit <- select_glasso(chain_rows(), 0.1)
  expect_error(vcov(fit), class = "ggmcombine_error_penalised")
  expect_error(confint(fit), class = "ggmcombine_error_penalised")
})
