test_that("both rules agree with glmnet's regressions", {
  skip_if_not_installed("glmnet")
  set.seed(1)
  for (n in c(25, 200)) {
    x <- scale(factor_rows(n, 30)) * sqrt(n / (n - 1))
    kept <- matrix(FALSE, 30, 30)
    for (j in 1:30) {
      lasso <- glmnet::glmnet(x[, -j], x[, j], lambda = 0.25, thresh = 1e-16)
      kept[-j, j] <- as.vector(lasso$beta) != 0
    }
    graph_of <- function(rule) {
      fit <- select_neighbourhood(x, 0.25, rule = rule, tol = 1e-9)
      expect_lte(fit$residual, 1e-9)
      unname(adjacency_matrix(fit) != 0)
    }
    expect_identical(graph_of("and"), kept & t(kept))
    expect_identical(graph_of("or"), kept | t(kept))
  }
})

test_that("the estimate is the fit of the chosen graph", {
  set.seed(2)
  x <- factor_rows(80, 10)
  fit <- select_neighbourhood(x, c(0.05, 0.3, 0.15), tol = 1e-9)
  expect_equal(precision_matrix(fit), precision_matrix(fit_graph(x, fit$graph)))
  expect_identical(path_estimate(fit, 0.05)$graph, select_neighbourhood(x, 0.05, tol = 1e-9)$graph)
  expect_identical(nrow(select_neighbourhood(x, 0, forbid = ~ x1:x2)$graph$edges), 44L)
})
