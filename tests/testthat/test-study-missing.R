covariance_of <- function(x) x$correlation * tcrossprod(study_ml_sd(x))

test_that("monotone gaps give the closed-form maximum likelihood", {
  set.seed(1)
  rows <- chain_rows(100, 2) + 1e6
  rows[rows[, 1] > 1e6, 2] <- NA
  expect_message(x <- study(rows), "maximum likelihood", class = "ggmcombine_message_missing")
  line <- lm(x2 ~ x1, as.data.frame(rows - 1e6))
  slope <- coef(line)[[2]]
  variance <- var(rows[, 1]) * 0.99
  expected <- variance * outer(c(1, slope), c(1, slope)) + diag(c(0, mean(resid(line)^2)))
  expect_equal(covariance_of(x), expected, tolerance = 1e-7)
  expect_equal(x$mean[2] - 1e6, sum(coef(line) * c(1, mean(rows[, 1]) - 1e6)), tolerance = 1e-7)
})

test_that("scattered gaps with no complete row agree with lavaan", {
  skip_if_not_installed("lavaan")
  set.seed(2)
  rows <- chain_rows(200, 5)
  rows[cbind(1:200, 1:5)] <- NA
  x <- quietly(study(rows))
  theirs <- lavaan::lavCor(as.data.frame(rows), missing = "fiml", output = "cov")
  expect_equal(covariance_of(x), unclass(theirs), tolerance = 1e-4, ignore_attr = TRUE)
  expect_equal(x$rows, 200)
  expect_lt(x$n, 120)
})

test_that("pair sizes are true counts, and rare pairs are unobserved", {
  set.seed(3)
  rows <- with_gaps(chain_rows(150))
  rows[1:70, 1] <- NA
  rows[73:150, 6] <- NA
  x <- quietly(study(rows))
  counts <- crossprod(!is.na(rows))[all_edges(6)]
  expect_equal(study_pair_sizes(x, all_edges(6)), counts * (counts >= 3))
  expect_identical(x$unobserved, cbind(1L, 6L))
  expect_equal(solve(x$correlation)[1, 6], 0)
})

test_that("every estimate is positive definite, and free of order, units and threads", {
  set.seed(4)
  shapes <- list("maximum likelihood" = c(300, 12), ridge = c(30, 20), similar = c(20, 40))
  for (method in names(shapes)) {
    p <- shapes[[method]][2]
    rows <- chain_rows(shapes[[method]][1], p)
    rows[, -(1:3)] <- with_gaps(rows[, -(1:3)], 0.15)
    expect_message(x <- study(rows), method)
    expect_gt(smallest_eigenvalue(x$correlation), 5e-5)
    expect_lt(max(abs(x$correlation[1:3, 1:3] - cor(rows[, 1:3]))), 1e-4)
    expect_lt(x$n, x$rows)

    order <- sample(p)
    signs <- sample(c(-1, 1), p, replace = TRUE)
    changed <- t(t(rows) * signs * 10^runif(p, -4, 4))[sample(nrow(rows)), order]
    y <- quietly(study(changed))
    expect_equal(y$correlation, (x$correlation * outer(signs, signs))[order, order])
    expect_equal(y$n, x$n)
    expect_identical(withr::with_options(list(ggmcombine.threads = 1), quietly(study(rows))), x)
  }
})

test_that("a wide table with gaps is nearer its full correlations than pairwise deletion is", {
  rows <- as.matrix(ovarian_cohorts()[["GSE12470.csv"]])
  set.seed(5)
  gapped <- with_gaps(rows)
  full <- cor(rows) - diag(ncol(rows))
  ours <- quietly(study(gapped))$correlation - diag(ncol(rows))
  pairwise <- cor(gapped, use = "pairwise") - diag(ncol(rows))
  expect_lt(mean((ours - full)^2), mean((pairwise - full)^2))
  expect_equal(sum(ours * full) / sum(full^2), 1, tolerance = 0.05)
})

test_that("the effective size keeps false edges near their rate in complete data", {
  set.seed(6)
  absent <- abs(outer(1:12, 1:12, "-")) > 1
  false_edges <- function(x) sum(-x$n * log(1 - cov2cor(solve(x$correlation))[absent]^2) > 3.84)
  counts <- rowSums(replicate(100, {
    rows <- chain_rows(150, 12)
    c(false_edges(study(rows)), false_edges(quietly(study(with_gaps(rows)))))
  }))
  expect_lt(counts[2] / counts[1], 1.5)
  expect_gt(counts[2] / counts[1], 0.6)
})

test_that("gaps hide no fault", {
  set.seed(7)
  rows <- chain_rows()
  gapped <- with_gaps(rows)
  expect_fault(study(replace(gapped, 1, -Inf)), "infinite", "x1")
  expect_fault(study(cbind(gapped, flat = c(NA, 2))), "constant", "flat")
  copied <- quietly(study(with_gaps(cbind(rows, copy = rows[, 2]))))
  expect_fault(require_inverse(copied, "This"), "collinear", c("x2", "copy"))
  expect_fault(study_complete_data(quietly(study(gapped)), "This"), "needs_complete_rows", "x1")
})

test_that("a variable with few values costs the others no edge, and draws no false one", {
  set.seed(8)
  selectors <- list(
    select_glasso, function(x) select_stepwise(x, criterion = "ebic"),
    function(x) combine_studies(list(x), ebic_gamma = 0.5)
  )
  errors <- replicate(5, {
    rows <- chain_rows(300, 10, 0.35)
    rows[-(1:20), 10] <- NA
    x <- quietly(study(rows))
    expect_gt(x$n, 100)
    vapply(selectors, function(select) {
      fit <- select(x)
      expect_identical(fit$studies[[1]], x)
      found <- adjacency_matrix(fit)
      c(sum(found[cbind(1:8, 2:9)]), sum(found[abs(row(found) - col(found)) > 1]) / 2)
    }, numeric(2))
  })
  expect_gt(min(rowMeans(errors[1, , ])), 7.5)
  expect_lt(max(rowMeans(errors[2, , ])), 1)
})
