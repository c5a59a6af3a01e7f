test_that("one study has the textbook correlations, intervals and tests, whatever the selector", {
  x <- study(cov = cor(swiss), n = 47)
  table <- pair_table(select_stepwise(x))
  pairs <- cbind(table$from, table$to)
  partials <- -cov2cor(solve(cor(swiss)))[pairs]
  expect_equal(table$partial_correlation, partials)
  expect_equal(table$upper, tanh(atanh(partials) + qnorm(0.975) / sqrt(47 - 4 - 3)))
  expect_equal(table$p_value, 2 * pnorm(-abs(atanh(partials)) * sqrt(47 - 4 - 3)))
  expect_equal(table$correlation, cor(swiss)[pairs])
  expect_equal(table$correlation_std_error, (1 - table$correlation^2) / sqrt(47 - 3))
  estimates <- setdiff(names(table), c("status", "evidence", "maybe_indirect"))
  expect_equal(pair_table(select_glasso(x, 0.3))[estimates], table[estimates])
})

test_that("the table does not depend on the graph, and marks unobserved pairs", {
  set.seed(1)
  frames <- chain_studies(tau = 0.02)
  table <- pair_table(combine_studies(frames))
  estimates <- setdiff(names(table), c("status", "evidence", "maybe_indirect"))
  expect_equal(pair_table(fit_graph(frames, NULL))[estimates], table[estimates])
  expect_identical(table$status, edge_table(combine_studies(frames), all = TRUE)$status)
  expect_identical(is.na(table$std_error), table$status == "unobserved")
  expect_identical(table$n, 150 * table$studies)
})

test_that("with more variables than rows, intervals cover zeros and edges", {
  set.seed(2)
  table <- pair_table(combine_studies(chain_studies(list(1:70, 11:80, 1:80), n = 40)))
  truth <- -cov2cor(solve(chain_covariance(80)))[cbind(table$from, table$to)]
  covered <- table$lower <= truth & truth <= table$upper
  expect_gt(min(tapply(covered, abs(truth) > 0.1, mean)), 0.9)
  expect_lt(mean(covered), 0.995)
})

test_that("each study's value is its own, and they average to the pooled one", {
  skip_if_not_installed("metafor")
  set.seed(3)
  frames <- chain_studies(rep(list(1:3), 6), n = 1000 * 1:6, tau = 1e-3)
  fit <- fit_graph(frames, ~ x1:x2:x3, "fixed", "study")
  first <- subset(study_estimates(fit), from == "x1" & to == "x2")
  own <- vapply(frames, function(frame) -cov2cor(solve(cor(frame)))[1, 2], 0)
  expect_identical(first$study, names(frames))
  expect_equal(first$yi, unname(own), tolerance = 0.01)
  pooled <- metafor::rma(yi, vi, data = first, method = "FE")
  expect_equal(c(pooled$beta, pooled$se), unlist(edge_table(fit)[1, 3:4], use.names = FALSE))
  expect_equal(first$weight, unname(weights(pooled)) / 100)
})

test_that("the tables take fits with no edge, one variable or split studies", {
  set.seed(4)
  rows <- chain_rows()
  expect_identical(nrow(study_estimates(fit_graph(chain_studies(), NULL))), 0L)
  expect_identical(nrow(pair_table(fit_graph(rows[, 1, drop = FALSE], NULL))), 0L)
  split <- combine_studies(split_study(rows, list(1:4, 3:6)))
  expect_identical(unique(study_estimates(split)$study), "all")
  expect_identical(max(pair_table(split)$studies), 1L)
  expect_error(pair_table(ggm_graph(split)), class = "ggmcombine_error_argument")
})

test_that("intervals hold where the panels' correlations barely fit together", {
  withr::local_seed(4)
  sigma <- suppressMessages(simulate_covariance(simulate_graph(120, "random"), c(0.2, 0.35)))
  panels <- replicate(10, sort(sample.int(120, 84)), simplify = FALSE)
  table <- pair_table(combine_studies(simulate_studies(sigma, panels, 150)))
  truth <- -cov2cor(solve(sigma))[cbind(table$from, table$to)]
  expect_gt(mean(table$lower <= truth & truth <= table$upper, na.rm = TRUE), 0.93)
})
