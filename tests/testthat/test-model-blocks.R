# Minus twice the log-likelihood of the values that each row has.
observed_deviance <- function(sigma, centred) {
  sum(apply(centred, 1, function(row) {
    seen <- !is.na(row)
    own <- sigma[seen, seen, drop = FALSE]
    sum(seen) * log(2 * pi) + log(det(own)) + sum(row[seen] * solve(own, row[seen]))
  }))
}

test_that("rows with gaps give the maximum of the likelihood of the observed values", {
  set.seed(1)
  x <- quietly(study(with_gaps(chain_rows(60, 4), 0.2)))
  centred <- sweep(x$data, 2, x$mean)
  objective <- function(entries) {
    precision <- diag(entries[1:4])
    precision[cbind(1:3, 2:4)] <- precision[cbind(2:4, 1:3)] <- entries[5:7]
    if (min(eigen(precision)$values) <= 0) 1e10 else observed_deviance(solve(precision), centred)
  }
  best <- optim(c(1, 1, 1, 1, 0, 0, 0), objective, method = "BFGS", control = list(reltol = 1e-13))
  for (input in list(x, list(x))) {
    fit <- fit_graph(input, ~ x1:x2 + x2:x3 + x3:x4, scale = "common")
    expect_equal(-2 * c(logLik(fit)), best$value, tolerance = 1e-8)
    expect_equal(observed_deviance(covariance_matrix(fit), centred), best$value, tolerance = 1e-8)
  }
})

test_that("the sparse and the dense likelihood agree on a wide study with gaps", {
  set.seed(2)
  rows <- chain_rows(30, 300)
  rows[1:10, 1:100] <- NA
  rows[cbind(11:20, 101:110)] <- NA
  x <- quietly(study(rows))
  fit <- fit_graph(x, ggm_graph(cbind(x$variables[-1], x$variables[-300])))
  expected <- observed_deviance(covariance_matrix(fit), sweep(rows, 2, x$mean))
  expect_equal(-2 * c(logLik(fit)), expected)
})

test_that("a pair that a study's design never joins takes nothing from that study", {
  set.seed(3)
  sigma <- matrix(c(1, 0.4, 0, 0.4, 1, 0, 0, 0, 1), 3, dimnames = rep(list(c("a", "b", "c")), 2))
  planned <- normal_rows(4000, sigma)
  planned[1:2000, "a"] <- planned[2001:4000, "b"] <- NA
  whole <- normal_rows(500, sigma)
  fit <- quietly(fit_graph(list(planned, whole), ~ a:b))
  expect_equal(unname(coef(fit)), cor(whole)[1, 2], tolerance = 0.05)
  expect_gt(edge_table(fit)$std_error, 0.8 / sqrt(500))
})

test_that("filled-in values are not data in a study with few rows", {
  set.seed(4)
  rows <- chain_rows(30, 40)
  rows[-(1:8), 1] <- NA
  alone <- edge_table(quietly(fit_graph(rows, ~ x1:x2 + x3:x4)))
  sizes <- (1 - alone$partial_correlation^2)^2 / alone$std_error^2
  expect_lt(sizes[1], 12)
  expect_equal(sizes[2], 30, tolerance = 1e-6)
})

test_that("blank cells are not data in a singular matrix", {
  set.seed(5)
  wide <- cor(chain_rows(12, 16))
  wide[1:4, 13:16] <- wide[13:16, 1:4] <- NA
  other <- cor(chain_rows(12, 16)[, c(4, 13)])
  fit <- quietly(fit_graph(as_studies(list(wide, other), n = c(12, 12)), ~ x4:x13))
  expect_equal(edge_table(fit)$std_error, unname(1 - coef(fit)^2) / sqrt(12), tolerance = 0.02)
})

test_that("each pair of a matrix keeps its own size", {
  r <- matrix(c(1, 0.2, 0, 0.2, 1, 0, 0, 0, 1), 3, dimnames = list(letters[1:3], letters[1:3]))
  n <- matrix(c(2000, 2000, 30, 2000, 2000, 30, 30, 30, 30), 3, dimnames = dimnames(r))
  x <- study(cov = r, n = n)
  table <- edge_table(fit_graph(x, ~ a:b:c))
  expect_equal(table$partial_correlation, c(0.2, 0, 0), tolerance = 1e-7)
  expect_equal(table$std_error, c(0.96 / sqrt(2000), rep(1 / sqrt(30), 2)), tolerance = 1e-3)
  expect_identical(edge_names(combine_studies(list(x))), "a b")
  expect_identical(edge_names(select_stepwise(x)), "a b")
  expect_identical(pair_table(select_stepwise(x))$n, c(2000, 30, 30))

  expect_equal(study(cov = r, n = n[3:1, 3:1]), x)
  expect_equal(study(cov = r, n = replace(unname(n), upper.tri(n, TRUE), NA)), x)
  expect_equal(study(cov = r, n = 0 * n + 50), study(cov = r, n = 50))
  expect_equal(as_studies(list(r), n = list(n))[[1]], x)
  expect_fault(study(cov = r, n = n[1:2, 1:2]), "argument", "n")
  expect_fault(study(cov = r, n = replace(n, 2, 100)), "argument", c("a", "b", "100"))
  expect_fault(study(cov = r, n = replace(n, c(3, 7), NA)), "argument", c("a", "c"))
})

test_that("any sizes by pair give back the matrix under the complete graph", {
  set.seed(6)
  for (run in 1:5) {
    r <- cor(chain_rows(100, 5))
    n <- symmetric_matrix(all_edges(5), sample(20:400, 10), 5)
    fit <- fit_graph(study(cov = r, n = n), list(colnames(r)))
    expect_equal(cov2cor(covariance_matrix(fit)), r, tolerance = 1e-6)
    expect_equal(deviance(fit), 0, tolerance = 1e-6)
  }
})
