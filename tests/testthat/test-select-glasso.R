test_that("one penalty agrees with the glasso package", {
  skip_if_not_installed("glasso")
  set.seed(1)
  x <- factor_rows(60, 15) %*% diag(runif(15, 0.5, 3))
  for (diagonal in c(FALSE, TRUE)) {
    fit <- select_glasso(x, 0.3, standardize = FALSE, penalize_diagonal = diagonal, tol = 1e-9)
    theirs <- glasso::glasso(cov(x), 0.3, penalize.diagonal = diagonal, thr = 1e-11)$wi
    expect_equal(unname(precision_matrix(fit)), theirs, tolerance = 1e-7)
  }
})

test_that("every fit is positive definite and reports its true residual", {
  set.seed(2)
  for (run in 1:40) {
    p <- sample(c(2, 3, 9, 33, 70), 1)
    x <- scale(factor_rows(sample(c(8, 40, 300), 1), p, sample(c(0, 0.6, 3), 1)))
    lambda <- exp(runif(1, log(0.02), log(0.9)))
    fit <- select_glasso(x, lambda)
    precision <- precision_matrix(fit)
    expect_identical(precision, t(precision))
    expect_gt(min(eigen(precision, TRUE, TRUE)$values), 0)
    expect_lte(fit$residual, 1e-4)
    expect_lt(abs(glasso_violation(precision, cor(x), lambda) - fit$residual), 1e-9)
  }
})

test_that("the residual is true of a large graph, sparse or dense, at any thread count", {
  set.seed(3)
  x <- scale(chain_rows(200, 750, 0.4))
  for (lambda in c(0.3, 0.19, 0.08)) {
    on_threads <- function(count) {
      withr::with_options(list(ggmcombine.threads = count), select_glasso(x, lambda))
    }
    fit <- on_threads(2)
    expect_lt(abs(glasso_violation(precision_matrix(fit), cor(x), lambda) - fit$residual), 1e-9)
    expect_identical(on_threads(1)$precision, fit$precision)
  }
})

test_that("a tiny penalty with few rows converges", {
  set.seed(4)
  x <- scale(chain_rows(10, 30))
  fit <- expect_silent(select_glasso(x, 1e-4))
  expect_lte(glasso_violation(precision_matrix(fit), cor(x), 1e-4), 1e-4)
})

test_that("small components converge all along a path", {
  for (seed in 1:10) {
    set.seed(seed)
    expect_lte(max(select_glasso(chain_rows(300, 20, 0.35))$path$residual), 1e-4)
  }
})

test_that("a tolerance that can't be met draws a warning and a positive definite fit", {
  set.seed(5)
  x <- factor_rows(10, 12)
  expect_warning(
    fit <- select_glasso(x, 0.01, tol = 1e-20),
    class = "ggmcombine_warning_not_converged"
  )
  expect_false(fit$converged)
  expect_gt(min(eigen(precision_matrix(fit))$values), 0)
})

test_that("a matrix of penalties is matched by name, and agrees with force and forbid", {
  set.seed(6)
  x <- scale(chain_rows())
  penalty <- matrix(0.2, 6, 6, dimnames = rep(list(colnames(x)), 2))
  penalty[1, 2] <- penalty[2, 1] <- Inf
  penalty[1, 6] <- penalty[6, 1] <- 0
  shuffled <- c(3, 1, 6, 2, 5, 4)
  fit <- select_glasso(x, penalty[shuffled, shuffled], tol = 1e-9)
  expect_lte(glasso_violation(precision_matrix(fit), cor(x), penalty), 1e-9)
  constrained <- select_glasso(x, 0.2, force = ~ x1:x6, forbid = ~ x1:x2, tol = 1e-9)
  expect_equal(constrained$precision, fit$precision, tolerance = 1e-7)
  penalty[2, 3] <- 0.5
  expect_error(select_glasso(x, penalty), "symmetric", class = "ggmcombine_error_argument")
})

test_that("a forced edge stays where its estimate is zero", {
  fit <- select_glasso(study(cov = chain_covariance(3, 0), n = 50), 0.1, force = ~ x1:x3)
  expect_identical(fit$graph$edges, matrix(c(1L, 3L), 1))
  expect_equal(unname(precision_matrix(fit)), diag(3))
})

test_that("no penalty gives maximum likelihood, where that exists", {
  set.seed(7)
  x <- chain_rows()
  expect_equal(precision_matrix(select_glasso(x, 0)), solve(cov(x)))
  expect_identical(select_glasso(x, c(0, 0.9))$path$edges, c(0L, 15L))
  expect_error(select_glasso(x[1:5, ], 0), class = "ggmcombine_error_too_few_rows")
  expect_error(select_glasso(x[1:4, ], matrix(0, 6, 6)), class = "ggmcombine_error_no_fit")
  for (bad in list(-1, NA, c(0.1, NA), "a", numeric(), Inf)) {
    expect_error(select_glasso(x, bad), class = "ggmcombine_error_argument")
  }
})

test_that("screening rows in strips gives the fit of the whole matrix", {
  set.seed(8)
  whole <- study(chain_rows(80, 520))
  unstored <- whole
  unstored["correlation"] <- list(NULL)
  fit_of <- function(x) select_glasso(x, 0.42, force = ~ x1:x500, forbid = ~ x2:x3, tol = 1e-9)
  expect_equal(fit_of(unstored)$precision, fit_of(whole)$precision, tolerance = 1e-7)
})

test_that("large sparse graphs agree with the glasso package, under any penalties", {
  skip_if_not_installed("glasso")
  set.seed(12)
  for (shape in c("chain", "random", "grid")) {
    sigma <- quietly(simulate_covariance(simulate_graph(400, shape)))
    x <- scale(simulate_studies(sigma, list(1:400), 900)[[1]])
    penalty <- 0.15 * tcrossprod(runif(400, 0.9, 1.1))
    penalty[cbind(c(1, 300), c(300, 1))] <- 0
    fit <- select_glasso(x, penalty, tol = 1e-9)
    theirs <- glasso::glasso(cor(x), penalty, penalize.diagonal = FALSE, thr = 1e-11)$wi
    expect_equal(unname(precision_matrix(fit)), theirs, tolerance = 1e-7)
  }
})

test_that("a path that runs from sparse graphs to dense ones is optimal throughout", {
  set.seed(13)
  x <- scale(chain_rows(250, 500, 0.45))
  fit <- select_glasso(x, c(0.45, 0.4, 0.33, 0.27, 0.22, 0.18, 0.14, 0.1), "ebic")
  for (step in 1:8) {
    precision <- precision_matrix(path_estimate(fit, step = step))
    violation <- glasso_violation(precision, cor(x), fit$path$lambda[step])
    expect_lte(violation, 1e-4)
    expect_lt(abs(violation - fit$path$residual[step]), 1e-9)
  }
})

test_that("a path with long steps between its penalties equals its cold starts", {
  set.seed(14)
  x <- factor_rows(400, 100, 2)
  lambda <- c(0.3, 0.2, 0.1)
  fit <- select_glasso(x, lambda, "ebic", tol = 1e-8)
  for (step in 1:3) {
    expect_equal(
      partial_correlations(path_estimate(fit, step = step)),
      partial_correlations(select_glasso(x, lambda[step], tol = 1e-8)),
      tolerance = 1e-6
    )
  }
})

test_that("a path on thousands of variables, as small components merge, equals its cold starts", {
  set.seed(15)
  x <- study(chain_rows(150, 2100, 0.5))
  lambda <- c(0.6, 0.55, 0.5, 0.45, 0.35, 0.27)
  fit <- select_glasso(x, lambda, "ebic", tol = 1e-8)
  for (step in seq_along(lambda)) {
    expect_equal(
      path_estimate(fit, step = step)$precision,
      select_glasso(x, lambda[step], tol = 1e-8)$precision,
      tolerance = 1e-6
    )
  }
})
