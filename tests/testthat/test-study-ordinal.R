cut_at <- function(values, ...) ordered(findInterval(values, c(...)))

mixed_rows <- function(n, correlation = 0.5) {
  x <- chain_rows(n, 5, correlation)
  data.frame(
    x1 = x[, 1] > 1, x2 = cut_at(x[, 2], 0, 0.7, 1.5), x3 = x[, 3], x4 = cut_at(x[, 4], -1, 0, 1),
    x5 = x[, 5]
  )
}

test_that("latent correlations equal lavaan's, with and without gaps", {
  skip_if_not_installed("lavaan")
  set.seed(1)
  for (correlation in c(0.3, -0.6, 0.85)) {
    rows <- mixed_rows(600, correlation)
    gapped <- data.frame(lapply(rows, function(x) replace(x, runif(600) < 0.15, NA)))
    for (data in list(rows, gapped)) {
      peer <- transform(data, x1 = ordered(x1))
      peer <- suppressWarnings(lavaan::lavCor(peer, missing = "pairwise"))
      expect_lt(max(abs(study(data)$correlation - peer[names(data), names(data)])), 1e-3)
    }
  }
})

test_that("they equal lavaan's on real ratings, and where a table has an empty cell", {
  skip_if_not_installed("lavaan")
  skip_if_not_installed("psych")
  items <- data.frame(lapply(psych::bfi[c(1:3, 16:18)], ordered))
  sparse <- data.frame(a = ordered(rep(0:1, c(60, 20))), b = ordered(rep(0:1, c(70, 10))))
  for (data in list(items, sparse)) {
    peer <- suppressWarnings(lavaan::lavCor(data, missing = "pairwise"))
    expect_lt(max(abs(study(data)$correlation - peer)), 1e-4)
  }
})

test_that("a median split has Pearson's tetrachoric correlation and its variance", {
  counts <- c(400, 200, 200, 400)
  rows <- data.frame(a = rep(c(0, 0, 1, 1), counts) > 0, b = rep(c(0, 1, 0, 1), counts) > 0)
  table <- edge_table(fit_graph(rows, ~ a:b))
  expect_equal(table$partial_correlation, 0.5, tolerance = 1e-5)
  expect_equal(table$std_error, sqrt(pi^2 / 4 * 0.75 * 8 / 9 / 1200), tolerance = 1e-4)
  expect_equal(study(as.matrix(rows))$correlation, study(rows)$correlation)
})

test_that("their errors are those of repeated samples, and such samples agree", {
  set.seed(3)
  truth <- -cov2cor(solve(chain_covariance(5)))
  errors <- replicate(150, {
    table <- pair_table(fit_graph(mixed_rows(500), NULL))
    (table$partial_correlation - truth[lower.tri(truth)]) / table$std_error
  })
  expect_equal(sqrt(mean(errors^2)), 1, tolerance = 0.08)
  p_values <- replicate(100, {
    heterogeneity(fit_graph(replicate(3, mixed_rows(300), FALSE), NULL))$p_value
  })
  expect_lt(mean(p_values < 0.05), 0.11)
})

test_that("a selector allows for the precision that categories lose", {
  set.seed(4)
  false <- replicate(30, {
    fit <- select_stepwise(data.frame(chain_rows(500, 8) > 0.5), criterion = "bic")
    compare_graphs(fit, simulate_graph(8, "chain"))$false_positives
  })
  expect_lt(mean(false), 0.8)
})

test_that("awkward ordinal columns are read or named", {
  set.seed(5)
  rows <- mixed_rows(200)
  unused <- transform(rows, x2 = ordered(x2, -1:5))
  expect_equal(study(unused)$correlation, study(rows)$correlation)
  expect_output(print(study(rows)), "200 individuals, from observations.*polychoric")
  expect_fault(study(cbind(rows, always = TRUE)), "constant", "always")
  apart <- transform(rows, x1 = replace(x1, 1:100, NA), x2 = replace(x2, 101:200, NA))
  expect_identical(study(apart)$unobserved, cbind(1L, 2L))
  expect_message(few <- study(data.frame(chain_rows(25, 20) > 0)), "Repaired")
  expect_gt(smallest_eigenvalue(few$correlation), 0.05)
  expect_s3_class(bootstrap_edges(combine_studies(list(rows, mixed_rows(99))), 5), "ggm_stability")
})
