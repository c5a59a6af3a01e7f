test_that("each fit of a path in any order equals its cold start", {
  set.seed(1)
  x <- study(factor_rows(30, 40))
  lambda <- c(0.2, 0.7, 0.05, 0.4, 0.2, 0.55)
  for (select in list(select_glasso, select_adaptive_glasso)) {
    path <- select(x, lambda, tol = 1e-9)
    expect_identical(path$path$lambda, c(0.7, 0.55, 0.4, 0.2, 0.05))
    for (one in lambda) {
      cold <- select(x, one, tol = 1e-9)
      expect_equal(path_estimate(path, one)$precision, cold$precision, tolerance = 1e-6)
    }
  }
  expect_error(path_estimate(path, 0.3), "nearest", class = "ggmcombine_error_argument")
  expect_error(path_estimate(path, step = 6), class = "ggmcombine_error_argument")
  expect_error(path_estimate(cold, step = 1), class = "ggmcombine_error_argument")
})

test_that("EBIC chooses the graph of qgraph", {
  skip_if_not_installed("qgraph")
  set.seed(2)
  x <- chain_rows(200, 12)
  theirs <- suppressWarnings(qgraph::EBICglasso(cor(x), 200))
  fit <- select_glasso(x, tune = "ebic", n_lambda = 100)
  expect_equal(adjacency_matrix(fit) != 0, theirs != 0)
})

test_that("the refitted score is the EBIC of each graph's fit", {
  skip_if_not_installed("ggm")
  set.seed(3)
  x <- factor_rows(100, 8)
  fit <- select_glasso(x, c(0.5, 0.3, 0.1), ebic_gamma = 0.5)
  expected <- vapply(1:3, function(step) {
    graph <- 1 * adjacency_matrix(path_estimate(fit, step = step))
    ggm::fitConGraph(graph, cor(x), 100)$dev + sum(graph) / 2 * (log(100) + 2 * log(8))
  }, 0)
  expect_equal(diff(fit$path$score), diff(expected), tolerance = 1e-6)
})

test_that("ending the default path early keeps the best penalty", {
  set.seed(4)
  for (loading in c(0, 0.6, 2)) {
    x <- study(factor_rows(150, 30, loading))
    for (tune in c("refit", "ebic")) {
      early <- select_glasso(x, tune = tune)
      whole <- select_glasso(x, early$path$lambda[1] * 0.01^(0:59 / 59), tune)
      expect_equal(early$lambda, whole$lambda)
    }
  }
})

test_that("a tight cluster's idle edges do not end the path before weaker true ones", {
  set.seed(11)
  x <- unname(cbind(rnorm(500) + matrix(rnorm(500 * 25, sd = 0.3), 500), chain_rows(500, 40)))
  found <- adjacency_matrix(select_glasso(x)) != 0
  expect_true(all(found[cbind(26:64, 27:65)]))
})

test_that("leave-one-out scores are held-out likelihoods", {
  set.seed(5)
  x <- chain_rows(12, 4)
  held_out <- function(row, lambda) {
    precision <- precision_matrix(select_glasso(x[-row, ], lambda, tol = 1e-9))
    centred <- x[row, ] - colMeans(x[-row, ])
    drop(centred %*% precision %*% centred) - log(det(precision))
  }
  expected <- colSums(outer(1:12, c(0.5, 0.1), Vectorize(held_out)))
  fit <- select_glasso(x, c(0.5, 0.1), "cv", folds = 12, tol = 1e-9)
  expect_equal(diff(fit$path$score), diff(expected), tolerance = 1e-6)
})

test_that("StARS takes the last stable penalty, and scores the subsamples' disagreement", {
  set.seed(6)
  x <- chain_rows(100, 12)
  lambda <- c(0.8, 0.5, 0.3, 0.05, 0.001)
  set.seed(7)
  fit <- select_glasso(x, lambda, "stars", subsamples = 6, instability = 0.1)
  set.seed(7)
  subsets <- replicate(6, sample.int(100, 80), simplify = FALSE)
  expected <- vapply(lambda, function(one) {
    graphs <- lapply(subsets, function(rows) adjacency_matrix(select_glasso(x[rows, ], one)))
    share <- (Reduce(`+`, graphs) / 6)[upper.tri(diag(12))]
    mean(2 * share * (1 - share))
  }, 0)
  expect_true(is.unsorted(expected))
  expect_equal(fit$path$score, cummax(expected))
  expect_identical(fit$lambda, min(lambda[cummax(expected) <= 0.1]))
})

test_that("every method and tuning finds a strong chain, under constraints, and can be repeated", {
  set.seed(8)
  x <- chain_rows(400, 8)
  x[sample(length(x), 30)] <- NA
  x <- suppressMessages(study(x))
  for (select in list(select_glasso, select_adaptive_glasso, select_neighbourhood)) {
    for (tune in c("refit", "ebic", "cv", "stars")) {
      set.seed(9)
      fit <- select(
        x, tune = tune, force = ~ x1:x8, forbid = ~ x4:x5, subsamples = 4, folds = 3,
        instability = 0.2
      )
      found <- adjacency_matrix(fit) != 0
      expect_true(found["x1", "x8"] && !found["x4", "x5"])
      expect_identical(sum(found[cbind(1:7, 2:8)]), 6L)
    }
    set.seed(9)
    expect_identical(do.call(fit$selector$name, c(list(x), fit$selector$args))$graph, fit$graph)
  }
})

test_that("StARS finds a sparse graph among many variables", {
  set.seed(10)
  found <- adjacency_matrix(select_glasso(chain_rows(200, 40), tune = "stars")) != 0
  expect_true(all(found[cbind(1:39, 2:40)]))
})

test_that("StARS warns when only the empty graph is stable", {
  set.seed(12)
  x <- normal_rows(200, matrix(0.6, 3, 3) + diag(0.4, 3))
  expect_warning(select_glasso(x, tune = "stars"), class = "ggmcombine_warning_unstable")
})

test_that("the default tuning returns the fit that it scored, and the path stays penalised", {
  set.seed(11)
  x <- chain_rows(300, 8)
  for (select in list(select_glasso, select_adaptive_glasso)) {
    fit <- select(x)
    expect_equal(covariance_matrix(fit), covariance_matrix(fit_graph(x, fit)))
    expect_true(all(abs(coef(path_estimate(fit, fit$lambda))) < abs(coef(fit))))
  }
})

test_that("resampling needs rows, and trivial studies need no tuning", {
  matrix_only <- study(cov = chain_covariance(4, 0), n = 50)
  expect_error(select_glasso(matrix_only, tune = "cv"), class = "ggmcombine_error_needs_rows")
  for (select in list(select_glasso, select_adaptive_glasso, select_neighbourhood)) {
    expect_identical(select(matrix_only)$graph$edges, no_edges)
    expect_equal(unname(partial_correlations(select(swiss[1]))), diag(1))
  }
})
