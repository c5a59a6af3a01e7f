one_pair_studies <- function(r, n, ...) {
  as_studies(data.frame(study = seq_along(r), var1 = "a", var2 = "b", r = r, n = n), ...)
}

test_that("random effects give the weighted mean of the correlation matrices", {
  set.seed(1)
  frames <- chain_studies(rep(list(1:4), 8), n = 50 * 1:8, tau = 0.1)
  fit <- fit_graph(frames, ~ x1:x2:x3:x4)
  weights <- heterogeneity(fit)$studies$weight
  expected <- Reduce(`+`, Map(`*`, lapply(frames, cor), weights)) / sum(weights)
  expect_equal(covariance_matrix(fit), expected)
})

test_that("with partial overlap the pooled correlations have no bias", {
  set.seed(2)
  frames <- simulate_studies(chain_covariance(4, 0.6), rep(list(1:4), 600), 100, tau = 0.1)
  own <- Reduce(`+`, lapply(frames, cor)) / 600
  panels <- Map(function(frame, k) frame[-k], frames, rep(1:4, 150))
  fit <- unaudited(fit_graph(panels, ~ x1:x2:x3:x4))
  errors <- covariance_matrix(fit)[colnames(own), colnames(own)] - own
  expect_lt(abs(mean(errors[upper.tri(errors)])), 0.005)
})

test_that("a tiny study moves neither the edge nor its standard error", {
  r <- c(-0.22, -0.3, -0.26, -0.19, -0.28)
  n <- c(140, 210, 95, 180, 260)
  without <- edge_table(combine_studies(one_pair_studies(r, n)))
  for (tiny in c(0.999, -0.999)) {
    with <- edge_table(combine_studies(one_pair_studies(c(r, tiny), c(n, 5))))
    expect_lt(abs(with$partial_correlation - without$partial_correlation), 0.01)
    expect_equal(with$std_error, without$std_error, tolerance = 0.1)
  }
})

test_that("a corrupt study loses its weight and is named, whatever its size", {
  set.seed(3)
  faults <- list(
    function(rows) replace(rows, row(rows) == 11, 99),
    function(rows) rows + 3 * (seq_len(nrow(rows)) %% 2)
  )
  for (fault in faults) {
    for (sizes in list(rep(150, 5), rep(150, 3), c(150, 3000, 150, 150))) {
      frames <- setNames(lapply(sizes, chain_rows, 20), paste0("lab", seq_along(sizes)))
      frames$lab2 <- fault(frames$lab2)
      fit <- unaudited(combine_studies(frames))
      expect_identical(heterogeneity(fit)$studies$outlying, names(frames) == "lab2")
      expect_identical(compare_graphs(fit, simulate_graph(20, "chain"))$false_negatives, 0L)
      expect_lte(compare_graphs(fit, combine_studies(frames[-2]))$wrong_edges, 2)
      expect_output(print(fit), "Outlying: +lab2")
    }
  }
})

test_that("studies that only scatter keep their weight", {
  set.seed(4)
  outlying <- replicate(30, {
    frames <- chain_studies(rep(list(1:6), 5), c(30, 60, 100, 400, 5000), tau = sample(0:1, 1) / 40)
    heterogeneity(fit_graph(frames, NULL))$studies$outlying
  })
  expect_false(any(outlying))
})

test_that("splitting each study into copies within a cluster changes nothing", {
  set.seed(5)
  matrices <- lapply(chain_studies(rep(list(1:4), 6), 4000, tau = 0.02), cor)
  whole <- fit_graph(as_studies(matrices, rep(4000, 6)), ~ x1:x2:x3 + x3:x4)
  parts <- as_studies(unname(rep(matrices, 4)), rep(1000, 24), cluster = rep(1:6, 4))
  expect_equal(edge_table(fit_graph(parts, whole)), edge_table(whole), tolerance = 1e-3)
  expect_output(print(fit_graph(parts, whole)), "24 in 6 clusters")
})

test_that("studies that differ only in the level of their correlations keep their weight", {
  set.seed(6)
  for (p in c(12, 30)) {
    frames <- lapply(2:5 / 10, function(level) chain_rows(1000, p, 0) + sqrt(level) * rnorm(1000))
    fit <- fit_graph(frames, NULL)
    own <- sapply(frames, function(rows) cov2cor(solve(cor(rows)))[lower.tri(diag(p))])
    expect_lt(heterogeneity(fit)$tau, heterogeneity(fit)$tau_correlations / 4)
    errors <- pair_table(fit)$std_error
    expect_equal(sqrt(mean(errors^2) / mean(apply(own, 1, var) / 4)), 1, tolerance = 0.25)
  }
})
