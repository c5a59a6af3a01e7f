test_that("a held-out study is scored on the fit of the others", {
  set.seed(1)
  frames <- chain_studies(list(a = 1:4, b = 3:6, c = c(1, 2, 3, 5, 7)))
  found <- cross_validate(combine_studies(frames))
  rows <- scale(frames$c[1:4]) * sqrt(150 / 149)
  sigma <- covariance_matrix(combine_studies(frames[1:2]))[colnames(rows), colnames(rows)]
  gain <- mean(rowSums(rows^2) - mahalanobis(rows, FALSE, sigma) - log(det(sigma))) / 2
  errors <- sapply(1:4, function(j) rows[, j] - rows[, -j] %*% solve(sigma[-j, -j], sigma[-j, j]))
  expect_equal(found$folds$variables, c(4, 3, 4))
  expect_equal(found$folds$log_likelihood[3], gain)
  expect_equal(found$folds$r_squared[3], 1 - mean(errors^2))
  expect_equal(found$log_likelihood, mean(found$folds$log_likelihood))
  expect_output(print(found), "by study, in 3 folds")
})

test_that("rows held out one at a time give the errors of leave-one-out regression", {
  found <- cross_validate(fit_graph(trees, "saturated"), folds = 31)
  expected <- vapply(1:31, function(row) {
    rest <- trees[-row, ]
    scale <- sqrt(diag(cov(rest)) * 29 / 30)
    errors <- vapply(names(trees), function(name) {
      trees[row, name] - predict(lm(reformulate(".", name), rest), trees[row, ])
    }, 0)
    1 - sum((errors / scale)^2) / sum(((trees[row, ] - colMeans(rest)) / scale)^2)
  }, 0)
  expect_equal(sort(found$folds$r_squared), sort(expected), tolerance = 1e-6)
})

test_that("selection is repeated, so noise predicts nothing", {
  set.seed(2)
  noise <- replicate(2, with_gaps(chain_rows(60, 12, 0), 0.03), FALSE)
  fit <- quietly(combine_studies(noise, lambda = 0.02))
  found <- cross_validate(fit, by = "rows")
  expect_lt(found$log_likelihood, 0)
  expect_lt(found$r_squared, 0)
  expect_equal(sum(found$folds$n), 120)
})

test_that("clusters are held out whole, and what can't be held out is refused", {
  set.seed(3)
  studies <- as_studies(shifted_studies(numeric(6)), cluster = c(1, 2, 1, 3, 3, 2))
  fit <- chain_fit(studies)
  folds <- cross_validate(fit)$folds
  expect_equal(folds$fold[match(names(studies), folds$study)], c(1, 2, 1, 3, 3, 2))
  expect_fault(cross_validate(fit, by = "rows"), "needs_rows")
  expect_fault(cross_validate(select_stepwise(swiss), by = "study"), "too_few_studies", "rows")
})
