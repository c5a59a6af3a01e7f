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
  truth <- simulate_graph(800, "random", degree = 3)
  sigma <- suppressMessages(simulate_covariance(truth, 0.25))
  frames <- simulate_studies(sigma, list(1:800, 1:500), 100)
  fit <- fit_graph(frames, truth, "fixed", "common")
  whole <- cpp_edge_covariance(estimate_model(fit), fit$precision, FALSE, native_runtime())
  expect_lt(max(abs(edge_table(fit)$std_error / sqrt(diag(whole)) - 1)), 0.03)
})

test_that("a selected edge has the interval of the model with every pair free", {
  set.seed(3)
  frames <- chain_studies(rep(list(1:5), 6), n = 300, tau = 0.02)
  for (fit in list(combine_studies(frames), select_stepwise(frames$a))) {
    pairs <- pair_table(fit, level = 0.9)
    edges <- pairs[pairs$status == "present", ]
    expect_equal(unname(confint(fit, level = 0.9)), cbind(edges$lower, edges$upper))
    expect_equal(edge_table(fit)$std_error, edges$std_error)
    expect_equal(unname(sqrt(diag(vcov(fit)))), edges$std_error)
  }
})

test_that("intervals of selected edges hold where the truth has many small edges", {
  set.seed(5)
  sigma <- cov2cor(chain_covariance(10) + 0.7)
  truth <- -cov2cor(solve(sigma))
  covered <- replicate(30, simplify = FALSE, {
    fit <- combine_studies(simulate_studies(sigma, list(1:8, 3:10, c(1:4, 7:10), 1:10), 150))
    values <- truth[as.matrix(edge_table(fit)[1:2])]
    limits <- confint(fit)
    limits[, 1] <= values & values <= limits[, 2]
  })
  expect_gt(mean(unlist(covered)), 0.92)
})

test_that("a penalised estimate has no intervals", {
  set.seed(4)
  fit <- select_glasso(chain_rows(), 0.1)
  expect_error(vcov(fit), class = "ggmcombine_error_penalised")
  expect_error(confint(fit), class = "ggmcombine_error_penalised")
})
