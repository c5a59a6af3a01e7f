test_that("under the complete graph, prediction is least squares", {
  fit <- fit_graph(swiss, t(combn(names(swiss), 2)))
  regression <- lm(Fertility ~ Catholic + Education, swiss)
  predicted <- predict(fit, swiss[c("Education", "Catholic")])
  expect_equal(predicted$mean[, "Fertility"], fitted(regression))
  expect_equal(unname(predicted$variance[, "Fertility"]), rep(mean(resid(regression)^2), 47))
  expect_identical(unname(predicted$mean[, "Catholic"]), swiss$Catholic)
})

test_that("every pattern of gaps follows the formula for a conditional normal", {
  set.seed(1)
  rows <- chain_rows() * rep(1:6, each = 200) + 7
  fit <- fit_graph(rows, ~ x1:x2 + x2:x3 + x3:x4 + x4:x1 + x4:x5)
  sigma <- covariance_matrix(fit)
  centre <- colMeans(rows)
  gaps <- as.matrix(expand.grid(rep(list(c(FALSE, TRUE)), 6)))
  predicted <- predict(fit, replace(rows[1:64, ], gaps, NA))
  for (row in 2:63) {
    gap <- gaps[row, ]
    slope <- sigma[gap, !gap, drop = FALSE] %*% solve(sigma[!gap, !gap])
    mean <- centre[gap] + slope %*% (rows[row, !gap] - centre[!gap])
    variance <- diag(sigma[gap, gap] - slope %*% sigma[!gap, gap, drop = FALSE])
    expect_equal(unname(predicted$mean[row, gap]), c(mean))
    expect_equal(unname(predicted$variance[row, gap]), unname(variance))
  }
  expect_equal(predicted$mean[64, ], centre)
  expect_equal(sum(predicted$variance[!gaps]), 0)
})

test_that("a variable that the study never measured is a standard score", {
  set.seed(2)
  studies <- overlapping_studies()
  fit <- fit_graph(studies, chain_graph_on(paste0("x", 1:5)))
  predicted <- expect_silent(predict(fit, study = "north"))
  scores <- scale(studies$north)[, "x4"] * sqrt(200 / 199)
  expect_equal(predicted$standardised, "x5")
  expect_equal(unname(predicted$mean[, "x5"]), 0.5 * scores, tolerance = 1e-5)
  expect_equal(unname(predicted$variance[, "x5"]), rep(0.75, 200), tolerance = 1e-5)
  expect_fault(predict(fit, c(x4 = 1)), "units", c("x4", 'study = "north"', "standardised"))
  expect_equal(predict(fit, c(x4 = 1), standardised = TRUE)$mean[[5]], 0.5, tolerance = 1e-5)
  expect_error(predict(fit), "study", class = "ggmcombine_error")
})

test_that("under a common scale, the other studies lend their mean", {
  set.seed(3)
  rows <- chain_rows(300, 3) + 20
  studies <- list(a = rows[1:100, 1:2], b = rows[101:300, 2:3] + 5)
  fit <- fit_graph(studies, ~ x1:x2 + x2:x3, scale = "common")
  predicted <- predict(fit, study = "a")
  expect_equal(mean(predicted$mean[, "x3"]), mean(studies$b[, "x3"]))
  expect_length(predicted$standardised, 0)
})

test_that("faulty new data names its cause", {
  fit <- select_stepwise(swiss)
  expect_error(predict(fit, c(Educaton = 1)), "Educaton", class = "ggmcombine_error")
  expect_error(predict(fit, c(Education = Inf)), "Education", class = "ggmcombine_error")
  expect_error(predict(fit, data.frame(Catholic = "a")), "Catholic", class = "ggmcombine_error")
  from_matrix <- select_stepwise(study(cov = cov(swiss), n = 47))
  expect_error(predict(from_matrix), class = "ggmcombine_error_needs_rows")
  expect_message(predict(from_matrix, c(Education = 1)), "deviations")
})

test_that("studies that share their units predict in them", {
  set.seed(4)
  studies <- replicate(2, exact_rows(200, chain_covariance(3)) * 10 + 50, FALSE)
  fit <- unaudited(fit_graph(studies, ~ x1:x2 + x2:x3))
  expected <- predict(lm(x2 ~ ., data.frame(studies[[1]])), data.frame(x1 = 70, x3 = 45))
  predicted <- expect_silent(predict(fit, c(x1 = 70, x3 = 45)))
  expect_equal(predicted$mean[[2]], expected[[1]], tolerance = 1e-5)
  expect_length(predicted$standardised, 0)
})

test_that("raw values are refused where the studies gave only correlations", {
  fit <- cooke_fit()
  expect_message(predict(fit, c(ATT = 1)), "standard score", class = "ggmcombine_message")
  expect_fault(predict(fit, c(ATT = 35)), "units", "ATT")
  ratings <- data.frame(ATT = rep(1:7, 3))
  expect_fault(predict(fit, ratings), "units", "scale")
  expect_equal(dim(predict(fit, scale(ratings), standardised = TRUE)$mean), c(21, 5))
})

test_that("rows share a pattern of gaps just when their gaps are the same", {
  set.seed(5)
  gaps <- matrix(runif(300 * 45) < 0.02, 300)
  keys <- apply(gaps, 1, paste, collapse = "")
  expect_equal(gap_patterns(gaps), match(keys, unique(keys)))
})
