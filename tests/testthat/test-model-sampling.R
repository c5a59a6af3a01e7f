heavy_rows <- function(n, p = 6) chain_rows(n, p) / sqrt(rchisq(n, 6))

test_that("normal rows give what their matrices give", {
  set.seed(1)
  frames <- replicate(3, chain_rows(), FALSE)
  matrices <- as_studies(lapply(frames, cov), rep(200, 3))
  expect_equal(pair_table(combine_studies(frames)), pair_table(combine_studies(matrices)))
})

test_that("the errors of skewed rows are those of the jackknife", {
  set.seed(2)
  rows <- exp(chain_rows(1500, 3, 0.7) * 0.6)
  left_out <- vapply(seq_len(1500), function(i) {
    r <- cor(rows[-i, ])
    c(r[2], -cov2cor(solve(r))[2])
  }, numeric(2))
  table <- pair_table(fit_graph(rows, NULL))
  errors <- c(table$correlation_std_error[1], table$std_error[1])
  expect_equal(errors, apply(left_out, 1, sd) * sqrt(1500), tolerance = 0.03)
})

test_that("samples of one heavy-tailed population agree, and their intervals cover", {
  set.seed(3)
  truth <- -cov2cor(solve(chain_covariance(6)))[lower.tri(diag(6))]
  covered <- function(fit) with(pair_table(fit), mean(lower <= truth & truth <= upper))
  runs <- rowMeans(suppressWarnings(replicate(120, {
    frames <- replicate(3, heavy_rows(200), FALSE)
    fixed <- combine_studies(frames, effects = "fixed")
    c(
      one = covered(fit_graph(frames[[1]], NULL)), three = covered(fixed),
      disagree = heterogeneity(fixed)$p_value < 0.05,
      false = compare_graphs(fixed, simulate_graph(6, "chain"))$false_positives
    )
  })))
  expect_gt(min(runs[c("one", "three")]), 0.93)
  expect_lt(runs[["disagree"]], 0.1)
  expect_lt(runs[["false"]], 0.25)
})

test_that("heavy tails don't hide a real difference", {
  set.seed(4)
  frames <- replicate(3, heavy_rows(300), FALSE)
  frames[[3]][, 2] <- sample(frames[[3]][, 2])
  expect_lt(heterogeneity(combine_studies(frames))$p_value, 0.001)
})

test_that("the paper's selectors keep their textbook tests", {
  set.seed(5)
  rows <- heavy_rows(200)
  for (select in list(select_stepwise, select_sin, select_exhaustive)) {
    expect_identical(select(rows)$graph, select(study(cov = cov(rows), n = 200))$graph)
  }
})
