test_that("with many rows the weights come from the inverse", {
  set.seed(1)
  x <- scale(factor_rows(200, 8))
  fit <- select_adaptive_glasso(x, 0.03, weight_power = 1, tol = 1e-8)
  expect_lte(glasso_violation(precision_matrix(fit), cor(x), 0.03 / abs(solve(cor(x)))), 1e-8)
})

test_that("with few rows they come from a glasso, whose zeros stay", {
  skip_if_not_installed("glasso")
  set.seed(2)
  x <- scale(factor_rows(20, 30))
  pilot <- glasso::glasso(cor(x), 0.2, penalize.diagonal = FALSE, thr = 1e-11)$wi
  fit <- select_adaptive_glasso(x, 0.05, pilot_lambda = 0.2, tol = 1e-9)
  expect_lte(glasso_violation(precision_matrix(fit), cor(x), 0.05 / sqrt(abs(pilot))), 1e-6)
})
