test_that("with one pair, the test and tau are those of metafor", {
  skip_if_not_installed("metafor")
  set.seed(6)
  n <- c(30, 45, 80, 120, 200, 350, 900)
  r <- tanh(rnorm(7, 0.3, sqrt(0.02 + 1 / n)))
  long <- data.frame(study = 1:7, var1 = "a", var2 = "b", r, n)
  ours <- heterogeneity(fit_graph(as_studies(long), NULL))
  theirs <- metafor::rma(atanh(r), trigamma(n / 2 - 1) / 2, control = list(threshold = 1e-10))
  test <- c(ours$statistic, ours$df, ours$p_value)
  expect_equal(test, c(theirs$QE, 6, theirs$QEp), tolerance = 1e-5)
  expect_equal(ours$tau, theirs$tau2, tolerance = 1e-3)
  expect_equal(ours$studies$weight, 1 / (1 / n + ours$tau))
})

test_that("published collections have the known degrees of freedom and likelihood ratio", {
  digman <- real_long_table("digman97")
  fit <- fit_graph(digman, complete_graph(digman), "fixed")
  expect_equal(round(deviance(fit), 3), 1505.676)
  expect_identical(heterogeneity(fit)$df, 130)
  expect_equal(sum(heterogeneity(fit)$share), 1)
})

test_that("the p-value is calibrated with few rows for each variable", {
  set.seed(1)
  p_values <- replicate(150, {
    studies <- simulate_studies(chain_covariance(10), rep(list(1:10), 3), 14, scale = "study")
    heterogeneity(fit_graph(studies, NULL))$p_value
  })
  expect_gt(ks.test(p_values, "punif")$p.value, 0.01)
})

test_that("variables that one study alone measured do not enter the test", {
  set.seed(2)
  frames <- chain_studies(list(a = 1:12, b = 10:21), n = c(20, 400))
  shared <- lapply(frames, `[`, c("x10", "x11", "x12"))
  fields <- c("statistic", "df", "p_value")
  expect_equal(
    heterogeneity(fit_graph(frames, NULL))[fields], heterogeneity(fit_graph(shared, NULL))[fields],
    tolerance = 1e-6
  )
})

test_that("the statistic is Cochran's Q, with few rows too", {
  set.seed(3)
  sizes <- c(8, 10, 40)
  frames <- chain_studies(rep(list(1:12), 3), n = sizes)
  z <- vapply(frames, function(frame) atanh(cor(frame)[lower.tri(diag(12))]), numeric(66))
  weights <- 2 / trigamma((sizes - 2) / 2)
  expected <- sum((z - drop(z %*% weights) / sum(weights))^2 %*% weights)
  test <- heterogeneity(fit_graph(frames, NULL))
  # The cells are held in single precision.
  expect_equal(test$statistic, expected, tolerance = 1e-6)
  expect_equal(test$df, 132)
})

test_that("tau recovers the scatter, and the outlying study has the largest share", {
  set.seed(4)
  frames <- chain_studies(rep(list(1:6), 40), n = 300, tau = 0.02)
  expect_equal(heterogeneity(fit_graph(frames, NULL))$tau, 0.02, tolerance = 0.2)
  frames$odd <- as.data.frame(chain_rows(300, correlation = -0.5))
  expect_named(which.max(heterogeneity(unaudited(fit_graph(frames, NULL)))$share), "odd")
})

test_that("there is no test without a shared pair", {
  set.seed(5)
  for (sets in list(list(1:4), list(1:3, 3:5))) {
    test <- heterogeneity(combine_studies(chain_studies(sets)))
    expect_identical(c(test$df, test$p_value, test$tau), c(0, NA, 0))
  }
})

test_that("the edges' table recovers the one edge that varies, and the print names it", {
  set.seed(7)
  fit <- combine_studies(varying_studies(40, 1000, c(2, 3), 0.12))
  edges <- heterogeneity(fit)$edges
  varying <- edges$from == "x2" & edges$to == "x3"
  expect_equal(edges$sd[varying], 0.12, tolerance = 0.2)
  expect_gt(edges$i2[varying], 0.9)
  expect_lt(max(edges$sd[!varying]), 0.04)
  width <- with(edges[varying, ], prediction_upper - prediction_lower)
  expect_equal(width, 4 * 0.12, tolerance = 0.2)
  expect_output(print(fit), "Vary most: +x2 -- x3")
  deviation <- signif(sqrt(fit$heterogeneity$tau), 2)
  expect_output(print(heterogeneity(fit)), sprintf("SD %s .* tau = ", deviation))
})

test_that("an edge that one study alone measured has no variation to report", {
  set.seed(8)
  edges <- heterogeneity(fit_graph(chain_studies(), ~ x2:x3 + x5:x6))$edges
  expect_identical(edges$studies, 2:1)
  expect_identical(is.na(edges$sd), c(FALSE, TRUE))
})
