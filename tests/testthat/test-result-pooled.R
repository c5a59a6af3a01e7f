# The covariance of one normal sample's correlations, after Olkin and Siotani.
correlation_covariance <- function(r, n) {
  pairs <- t(combn(ncol(r), 2))
  entry <- function(a, b) {
    i <- pairs[a, 1]
    j <- pairs[a, 2]
    k <- pairs[b, 1]
    l <- pairs[b, 2]
    r[i, j] * r[k, l] * (r[i, k]^2 + r[i, l]^2 + r[j, k]^2 + r[j, l]^2) / 2 +
      r[i, k] * r[j, l] + r[i, l] * r[j, k] -
      r[i, j] * (r[i, k] * r[i, l] + r[j, k] * r[j, l]) -
      r[k, l] * (r[i, k] * r[j, k] + r[i, l] * r[j, l])
  }
  outer(seq_len(nrow(pairs)), seq_len(nrow(pairs)), Vectorize(entry)) / n
}

test_that("one matrix pools to itself, with the covariance of normal theory", {
  r <- cor(swiss[1:4])
  pooled <- pooled_correlations(list(r), n = 500)
  expect_equal(pooled$correlation, r)
  expect_equal(unname(pooled$vcov), correlation_covariance(r, 497), tolerance = 1e-6)
  expect_equal(pooled$n, 500)
})

test_that("pooled correlations are those of the table of pairs, in the order asked for", {
  fit <- cooke_fit()
  pairs <- pair_table(fit)
  pooled <- pooled_correlations(fit)
  expect_equal(pooled$correlation[lower.tri(diag(5))], pairs$correlation)
  expect_equal(unname(sqrt(diag(pooled$vcov))), pairs$correlation_std_error)
  expect_gt(smallest_eigenvalue(pooled$vcov), 0)
  expect_equal(quietly(pooled_correlations(cooke16, indefinite = "drop")), pooled)
  part <- pooled_correlations(fit, c("BI", "SN", "ATT"))
  expect_equal(part$correlation, pooled$correlation[c(4, 1, 2), c(4, 1, 2)])
  expect_equal(unname(diag(part$vcov)), unname(diag(pooled$vcov))[c(3, 6, 1)])
})

test_that("lavaan takes them, and gives a lone path the pooled correlation's error", {
  skip_if_not_installed("lavaan")
  pooled <- pooled_correlations(cooke_fit())
  first <- lavaan::parameterEstimates(pooled_sem(pooled, "BI ~ ATT; BEH ~ BI + ATT"))[1, ]
  expect_equal(first$est, pooled$correlation["ATT", "BI"], tolerance = 1e-4)
  expect_equal(first$se / sqrt(pooled$vcov["ATT -- BI", "ATT -- BI"]), 1, tolerance = 1e-3)
  expect_fault(pooled_sem(pooled, "BI ~ ATD"), "unknown_variable", "ATD")
})

test_that("a pair that nobody measured is refused, and fewer variables then pool", {
  set.seed(1)
  studies <- overlapping_studies()
  expect_fault(pooled_correlations(studies), "unobserved", c("x1 -- x5", "variables"))
  expect_equal(pooled_correlations(studies, c("x1", "x2"))$correlation[2], 0.5, tolerance = 1e-4)
})

test_that("a summary holds the tables of a results section", {
  fit <- cooke_fit()
  found <- summary(fit, level = 0.9)
  edges <- found$edges[order(strongest_edges(fit)), ]
  expect_equal(cbind(edges$lower, edges$upper), unname(confint(fit, level = 0.9)))
  expect_equal(edges$i2, heterogeneity(fit)$edges$i2)
  expect_equal(found$pairs, pair_table(fit, 0.9))
  skip_if_not_installed("knitr")
  expect_match(knitr::kable(found$edges, "pipe", digits = 2)[3], "^\\|ATT +\\|BI +\\| +0.41\\|")
})
