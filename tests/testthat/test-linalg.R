test_that("every set of vector kernels agrees with R at every length", {
  set.seed(1)
  for (length in c(8:70, 127, 131)) {
    x <- matrix(rnorm(length * 22), length)
    expected <- list(
      dot = sum(x[, 1] * x[, 2]),
      add_scaled = x[, 2] + 0.5 * x[, 1],
      add_columns = drop(x[, 1] + x[, c(5, 2, 3)] %*% x[1:3, 1]),
      add_tile_product = 1 + 2 * crossprod(x[, 1:16], x[, 17:22])
    )
    for (set in seq_len(cpp_kernel_set_count())) {
      expect_equal(cpp_run_kernels(x, set), expected, tolerance = 1e-12)
    }
  }
})

test_that("every set of lasso kernels agrees with R at every length", {
  set.seed(4)
  for (length in c(9:40, 131)) {
    gram <- crossprod(matrix(rnorm(160), 20)) / 20
    x <- rnorm(length)
    y <- rnorm(length)
    beta <- numeric(8)
    for (k in 1:8) {
      slope <- x[k] - sum(gram[, k] * beta)
      beta[k] <- sign(slope) * max(abs(slope) - 0.5, 0) / gram[k, k]
    }
    expected <- list(
      coefficients = beta, gaps = which(abs(x - y) >= 2.5), moved = y + 1.5 * (x - y),
      largest = max(abs(x - y))
    )
    for (set in seq_len(cpp_kernel_set_count())) {
      expect_equal(cpp_run_lasso_kernels(gram, x, y, set), expected, tolerance = 1e-12)
    }
  }
})

test_that("correlations and inverses agree with R across block boundaries", {
  set.seed(2)
  for (p in c(1, 2, 7, 48, 49, 97, 250)) {
    x <- matrix(rnorm((p + 200) * p), ncol = p)
    moments <- cpp_moments(x, TRUE, native_runtime())
    expect_equal(moments$correlation, cor(x), tolerance = 1e-12)
    expect_equal(moments$sd, apply(x, 2, sd), tolerance = 1e-12)
    expect_equal(cpp_inverse(cor(x), native_runtime()), solve(cor(x)), tolerance = 1e-10)
  }
})

test_that("the first dependent variable is found", {
  set.seed(3)
  x <- matrix(rnorm(200 * 90), 200)
  x[, 70] <- x[, 3] - x[, 50]
  expect_identical(cpp_leading_rank(cor(x), 1e-10, native_runtime()), 69L)
  expect_null(cpp_inverse(matrix(c(1, 2, 2, 1), 2), native_runtime()))
})
