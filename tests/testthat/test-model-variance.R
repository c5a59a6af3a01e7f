test_that("a study's influence is the slope of the estimate in its weight", {
  set.seed(1)
  matrices <- lapply(chain_studies(list(1:4, 2:5, c(1, 2, 4, 5), 1:5, 1:3), 3000), cor)
  matrices$d[2, 3] <- matrices$d[3, 2] <- NA
  for (effects in c("random", "fixed")) {
    studies <- as_studies(matrices, rep(3000, 5))
    fit <- fit_graph(studies, ~ x1:x2:x3 + x3:x4 + x4:x5 + x5:x1, effects)
    model <- estimate_model(fit)
    edges <- fit$graph$edges
    slopes <- vapply(1:5, function(k) {
      model$weights[k] <- 1.001 * model$weights[k]
      (edge_partial_correlations(fit_joint(model, edges)$precision) - coef(fit)) / 0.001
    }, numeric(6))
    terms <- pair_terms(model, fit$precision, graph_pairs(edges), edges)
    expect_equal(terms$influence, unname(slopes), tolerance = 0.05)
  }
})

test_that("the model's variance is that of strongly correlated, partly overlapping studies", {
  set.seed(2)
  sigma <- cov2cor(chain_covariance(4, 0.8) + 0.5)
  sets <- list(1:2, 2:3, c(1, 3), 2:4, c(1, 4))
  draw <- function() {
    model <- joint_model(as_studies(simulate_studies(sigma, sets, 2000)), "random", "study")
    model$heterogeneity[c("tau", "inflation")] <- list(0, rep(1, 5))
    weigh_model(model)
  }
  fit <- function(model) fit_joint(model, all_edges(4))$precision
  estimates <- replicate(400, edge_partial_correlations(fit(draw())))
  model <- draw()
  terms <- pair_terms(model, fit(model), graph_pairs(all_edges(4)), all_edges(4))
  expect_equal(sqrt(rowSums(terms$variance)), apply(estimates, 1, sd), tolerance = 0.08)
})

test_that("with many studies each edge has the standard error of their own values", {
  set.seed(3)
  frames <- varying_studies(60, 2000, c(2, 3), 0.08)
  table <- pair_table(fit_graph(frames, NULL))
  own <- vapply(frames, function(rows) -cov2cor(solve(cor(rows)))[lower.tri(diag(5))], numeric(10))
  expect_equal(table$std_error, apply(own, 1, sd) / sqrt(60), tolerance = 0.1)
})

test_that("an edge that varies about zero is not selected, and its interval holds", {
  set.seed(4)
  precision <- cov2cor(solve(chain_covariance(5, 0.3)))
  runs <- replicate(100, {
    fit <- combine_studies(lapply(rnorm(10, sd = 0.15), function(shift) {
      precision[1, 5] <- precision[5, 1] <- shift
      normal_rows(400, solve(precision))
    }))
    with(pair_table(fit)[4, ], c(status == "present", lower < 0 && upper > 0))
  })
  expect_lte(mean(runs[1, ]), 0.05)
  expect_gte(mean(runs[2, ]), 0.9)
})

test_that("the degrees of freedom are one less than the number of equal studies", {
  expect_equal(residual_degrees(matrix(1, 1, 7)), 6)
  expect_equal(residual_degrees(rbind(c(1, 1, 0))), 1)
})
