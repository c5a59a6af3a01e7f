# The slope of the studies' mean misfit in each cell of K, straight from its definition.
misfit_gradient <- function(sigma, frames) {
  gradient <- 0 * sigma
  for (frame in frames) {
    own <- colnames(frame)
    pull <- sigma[, own] %*% solve(sigma[own, own])
    gradient <- gradient + nrow(frame) * pull %*% (cor(frame) - sigma[own, own]) %*% t(pull)
  }
  gradient / sum(vapply(frames, nrow, 0))
}

test_that("one study with no ridge gets the glasso", {
  skip_if_not_installed("glasso")
  fit <- combine_studies(list(swiss), lambda = 0.15)
  expected <- glasso::glasso(cor(swiss), 0.15, penalize.diagonal = FALSE, thr = 1e-9)
  expect_equal(unname(covariance_matrix(fit)), expected$w, tolerance = 1e-3)
  expect_equal(unname(adjacency_matrix(fit)) + diag(6) != 0, expected$wi != 0)
})

test_that("overlapping studies meet the optimality conditions, with and without a ridge", {
  set.seed(1)
  frames <- chain_studies(list(1:5, 3:8, c(1, 2, 4, 6, 7)), c(60, 150, 90))
  incidence <- sapply(frames, function(x) paste0("x", 1:8) %in% names(x))
  bounds <- 0.08 * sqrt(incidence %*% (c(60, 150, 90) / 300 * t(incidence)))
  for (ridge in c(0, 0.5)) {
    fit <- combine_studies(frames, effects = "fixed", lambda = 0.08, ridge = ridge)
    gradient <- misfit_gradient((1 + ridge) * covariance_matrix(fit), frames)
    signs <- sign(precision_matrix(fit))
    edge <- adjacency_matrix(fit) == 1
    expect_lt(max(abs(gradient + bounds * signs)[edge]), 1e-3)
    expect_lt(max((abs(gradient) - bounds)[signs == 0 & bounds > 0]), 1e-3)
    expect_false(any(edge[bounds == 0]))
  }
})

test_that("tuning beats the search on small dense samples, from rows or from matrices", {
  set.seed(2)
  sigma <- cov2cor(chain_covariance(20) + 0.6)
  frames <- simulate_studies(sigma, list(1:14, 7:20, c(1:7, 14:20)), 50)
  loss <- function(fit) {
    ratio <- solve(covariance_matrix(fit)[colnames(sigma), colnames(sigma)], sigma)
    sum(diag(ratio)) - log(det(ratio)) - 20
  }
  searched <- loss(combine_studies(frames))
  before <- .Random.seed
  for (effects in c("random", "fixed")) {
    expect_lt(loss(combine_studies(frames, "penalised", effects = effects)), searched)
    matrices <- lapply(frames, function(x) study(cor = cor(x), n = 50))
    fit <- combine_studies(matrices, "penalised", effects = effects)
    expect_lt(loss(fit), searched)
  }
  expect_identical(.Random.seed, before)
  expect_output(print(fit), "chosen among")
})

test_that("a matrix splits into folds that add up to it, and scatter as normal rows do", {
  set.seed(3)
  sigma <- chain_covariance(3)
  held <- replicate(300, {
    root <- chol(rWishart(1, 100, sigma)[, , 1] / 100)
    whole <- rotated_rows(root, 100, native_runtime())
    stopifnot(isTRUE(all.equal(crossprod(whole$rows) / 100, crossprod(root))))
    vapply(1:2, function(k) crossprod(whole$rows[whole$folds == k, ])[1, 2] / 20, 0)
  })
  expect_equal(var(held[1, ]), (1 + 0.5^2) / 20, tolerance = 0.2)
  expect_lt(abs(cor(held[1, ], held[2, ])), 0.15)
})

test_that("the penalised fit keeps to constraints, and takes gaps and blank cells", {
  set.seed(4)
  frames <- lapply(chain_studies(), function(x) with_gaps(as.matrix(x)))
  fit <- quietly(combine_studies(frames[1:2], "penalised", force = ~ x1:x4, forbid = ~ x1:x2))
  expect_equal(adjacency_matrix(fit)["x1", c("x4", "x2", "x6")], c(x4 = 1, x2 = 0, x6 = 0))
  blank <- without_cells(cor(swiss), 1, 4)
  alone <- quietly(combine_studies(list(blank), "penalised", n = 47))
  expect_equal(edge_table(alone, all = TRUE)$status[3], "unobserved")
})

test_that("an argument of another method, or a size past the limit, is refused", {
  studies <- list(swiss[1:20, ], swiss[21:47, ])
  expect_fault(combine_studies(studies, "joint", lambda = 0.1), "argument", "penalised")
  expect_fault(combine_studies(studies, "compose", factors = 1), "argument", "factors")
  expect_fault(combine_studies(studies, "penalised", shrink = FALSE), "argument", "shrink")
  expect_fault(combine_studies(studies, lambda = 0), "argument", "lambda")
  expect_fault(combine_studies(studies, factors = "many"), "argument", "auto")
  set.seed(5)
  wide <- list(matrix(rnorm(5 * 5001), 5))
  expect_fault(combine_studies(wide, "penalised"), "size_limit", "5,000")
})
