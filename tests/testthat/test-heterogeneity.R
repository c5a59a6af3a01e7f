test_that("the statistic and tau of published collections are the known ones", {
  cooke <- heterogeneity(suppressMessages(combine_studies(cooke16, indefinite = "drop")))
  expect_equal(round(cooke$statistic, 2), 3373.03)
  expect_identical(cooke$df, 252)
  # The known values take the degrees of freedom for the mean, which is under 1% too low.
  expect_equal(cooke$tau, 0.0545, tolerance = 0.01)
  expect_equal(sum(cooke$share), 1)

  digman <- heterogeneity(combine_studies(real_long_table("digman97")))
  expect_equal(round(digman$statistic, 3), 1505.676)
  expect_identical(digman$df, 130)
  expect_equal(digman$tau, 0.0374, tolerance = 0.01)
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

test_that("studies with too few rows get Cochran's Q", {
  set.seed(3)
  sizes <- c(8, 10, 40)
  frames <- chain_studies(rep(list(1:12), 3), n = sizes)
  z <- vapply(frames, function(frame) atanh(cor(frame)[lower.tri(diag(12))]), numeric(66))
  weights <- 2 / trigamma((sizes - 2) / 2)
  expected <- sum((z - drop(z %*% weights) / sum(weights))^2 %*% weights)
  test <- heterogeneity(fit_graph(frames, NULL))
  expect_equal(test$statistic, expected)
  expect_equal(test$df, 132)
})

test_that("tau recovers the scatter, and the outlying study has the largest share", {
  set.seed(4)
  frames <- chain_studies(rep(list(1:6), 40), n = 300, tau = 0.02)
  expect_equal(heterogeneity(fit_graph(frames, NULL))$tau, 0.02, tolerance = 0.2)
  frames$odd <- as.data.frame(chain_rows(300, correlation = -0.5))
  expect_named(which.max(heterogeneity(fit_graph(frames, NULL))$share), "odd")
})

test_that("there is no test without a shared pair", {
  set.seed(5)
  for (sets in list(list(1:4), list(1:3, 3:5))) {
    test <- heterogeneity(combine_studies(chain_studies(sets)))
    expect_identical(c(test$df, test$p_value, test$tau), c(0, NA, 0))
  }
})
