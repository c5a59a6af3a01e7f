expect_fits_margins <- function(x, edges) {
  k <- dense_precision(fit_study(x, edges))
  gap <- chol2inv(chol(k)) - study_correlation(x)
  expect_lt(max(abs(c(diag(gap), gap[edges]))), 1e-8)
}

cycle_edges <- function(p) tidy_edges(1:p, c(2:p, 1), p)

test_that("the butterfly graph has its known deviance on the marks", {
  x <- study(package_data("marks", "ggm"))
  fit <- try_fit_study(x, tidy_edges(c(1, 1, 2, 3, 3, 4), c(2, 3, 3, 4, 5, 5), 5))
  expect_equal(round(-x$n * (fit$log_det + log(det(x$correlation))), 4), 0.8957)
})

test_that("fits of random graphs agree with ggm", {
  skip_if_not_installed("ggm")
  set.seed(1)
  for (p in c(4, 5, 7, 9, 12, 16, 20)) {
    x <- mixed_study(80, p)
    edges <- random_edges(p, runif(1, 0.2, 0.7))
    fit <- try_fit_study(x, edges)
    k <- dense_precision(fit$precision)
    named <- function(m) structure(m, dimnames = list(x$variables, x$variables))
    peer <- ggm::fitConGraph(named((k != 0) - diag(p)), named(x$correlation), x$n, tol = 1e-11)
    expect_equal(solve(k), unname(peer$Shat), tolerance = 1e-7)
    expect_equal(fit$log_det, -log(det(peer$Shat)), tolerance = 1e-8)
  }
})

test_that("one variable, no edges and all edges are ordinary cases", {
  set.seed(2)
  expect_equal(fit_study(study(chain_rows(20, 1)), no_edges)$diagonal, 1)
  x <- study(chain_rows(50, 5))
  expect_equal(dense_precision(fit_study(x, no_edges)), diag(5))
  expect_equal(dense_precision(fit_study(x, all_edges(5))), solve(x$correlation))
})

test_that("with few rows, a fit is found exactly where it exists", {
  set.seed(3)
  exists <- replicate(60, {
    x <- mixed_study(sample(3:5, 1), 7)
    edges <- random_edges(7, 0.15 * x$n - 0.1)
    oracle <- newton_precision(x$correlation, edges)
    if (is.null(oracle)) {
      expect_error(fit_study(x, edges), class = "ggmcombine_error_no_fit")
    } else {
      expect_equal(dense_precision(fit_study(x, edges)), oracle, tolerance = 1e-5)
    }
    !is.null(oracle)
  })
  expect_gt(min(sum(exists), sum(!exists)), 10)
})

test_that("large graphs fit with fewer rows than variables, or are refused", {
  set.seed(4)
  x <- study(chain_rows(15, 150))
  expect_fits_margins(x, cycle_edges(150))
  expect_fits_margins(x, random_edges(150, 0.08))
  expect_error(fit_study(x, random_edges(150, 0.3)), "15 rows are too few")
})

test_that("nearly collinear variables fit, and collinear ones are named", {
  set.seed(5)
  rows <- chain_rows(100, 6)
  rows[, 2] <- rows[, 1] + 1e-3 * rnorm(100)
  expect_fits_margins(study(rows), cycle_edges(6))
  closer <- rows
  closer[, 2] <- rows[, 1] + 5e-5 * rnorm(100)
  fitted <- chol2inv(chol(dense_precision(fit_study(study(closer), cycle_edges(6)))))
  expect_equal(fitted[cycle_edges(6)], cor(closer)[cycle_edges(6)], tolerance = 1e-6)
  x <- study(cov = cor(rows), n = 100)
  x$correlation <- unname(cor(rows[, c(1, 1, 3:6)]))
  expect_error(fit_study(x, cycle_edges(6)), "linear combinations")
  failure <- tryCatch(fit_study(x, cycle_edges(6)[-2, ]), error = identity)
  expect_equal(failure$variables, c("x1", "x2"))
})

test_that("a study that keeps no correlation matrix gives the same fit", {
  set.seed(6)
  x <- study(chain_rows(40, 30))
  edges <- random_edges(30, 0.12)
  bare <- x
  bare["correlation"] <- list(NULL)
  expect_equal(fit_study(bare, edges), fit_study(x, edges), tolerance = 1e-8)
})

test_that("criteria charge what their definitions say", {
  expect_equal(edge_penalty("aic", c(10, 20), 5), c(2, 2))
  expect_equal(edge_penalty("bic", c(10, 20), 5), log(c(10, 20)))
  expect_equal(edge_penalty("ebic", 10, 5, 0.5), log(10) + 2 * log(5))
})

test_that("a large dense graph is fitted to its margins, alike at any thread count", {
  set.seed(9)
  x <- study(factor_rows(400, 300))
  graph <- ggm_graph(simulate_graph(300, "random", degree = 30)$edges, x$variables)
  fits <- lapply(1:2, function(count) {
    withr::with_options(list(ggmcombine.threads = count), fit_graph(x, graph))
  })
  expect_identical(fits[[1]]$precision, fits[[2]]$precision)
  fitted <- cov2cor(solve(precision_matrix(fits[[2]])))
  expect_lt(max(abs(fitted - x$correlation)[graph$edges]), 1e-8)
})
