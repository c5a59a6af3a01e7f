expect_exact <- function(fit, exact) {
  testthat::expect_equal(fit$graph$edges, exact$best)
  testthat::expect_lt(max(abs(inclusion_probabilities(fit)[exact$pairs] - exact$inclusion)), 0.01)
  testthat::expect_equal(top_graphs(fit, 3)$log_posterior, sort(exact$log_posterior, TRUE)[1:3])
}

# Correlated enough that good graphs have many overlapping cliques.
tangled_rows <- function(n, p) {
  mixing <- diag(p) + matrix(rnorm(p * p) * (runif(p * p) < 2 / p), p)
  structure(matrix(rnorm(n * p), n) %*% mixing, dimnames = list(NULL, paste0("x", seq_len(p))))
}

test_that("the examination marks give the known posterior", {
  skip_if_not_installed("ggm")
  utils::data("marks", package = "ggm", envir = environment())
  set.seed(1)
  fit <- select_fincs(marks)
  butterfly <- ~ mechanics:vectors:algebra + algebra:analysis:statistics
  expect_equal(sorted_edges(fit), sorted_edges(butterfly))
  best <- top_graphs(fit, 1)
  expect_equal(round(c(best$probability, best$log_marginal_likelihood), 4), c(0.3128, -1688.9020))
  expect_equal(
    round(inclusion_probabilities(fit)[upper.tri(diag(5))], 4),
    c(.9455, .9187, .9974, .1269, .1696, 1, .1243, .1387, .9985, .6811)
  )
  expect_output(print(fit), "Agreement between chains 1.00")
  expect_output(print(top_graphs(fit)), "- analysis -- statistics")
})

test_that("the search matches the enumerated posterior for five and six variables", {
  set.seed(2)
  for (p in 5:6) {
    for (rows in list(chain_rows(10, p), chain_rows(60, p, 0.3), tangled_rows(300, p))) {
      exact <- exact_posterior(rows)
      expect_length(exact$probability, if (p == 5) 822 else 18154)
      expect_exact(select_fincs(rows), exact)
    }
  }
})

test_that("so it does with a fixed edge probability, and with the three moves alone", {
  set.seed(3)
  rows <- chain_rows(30, 5)
  exact <- exact_posterior(rows, function(k, m) k * log(0.4) + (m - k) * log(0.6))
  expect_exact(select_fincs(rows, edge_probability = 0.4), exact)
  expect_exact(select_fincs(rows, climb = FALSE), exact_posterior(rows))
})

test_that("constraints condition the posterior, also when the forced edges form a cycle", {
  set.seed(4)
  rows <- chain_rows(40, 6)
  among <- function(graph) edges_in(all_edges(6), ggm_graph(graph, colnames(rows))$edges, 6)
  force <- ggm_graph(~ x1:x2 + x2:x3 + x3:x4 + x4:x5 + x5:x1)
  for (forbid in list(NULL, ~ x1:x3 + x2:x6, ~ x1:x3 + x2:x4 + x1:x4)) {
    allowed <- function(has) has %*% among(force) == 5 & has %*% among(forbid) == 0
    fit <- select_fincs(rows, force = force, forbid = forbid)
    expect_exact(fit, exact_posterior(rows, allowed = function(has) drop(allowed(has))))
  }
  expect_error(
    select_fincs(rows, force = ~ x1:x2 + x2:x3 + x3:x4 + x4:x1, forbid = ~ x1:x3 + x2:x4),
    "No decomposable graph meets", class = "ggmcombine_error_constraints"
  )
})

test_that("every visited graph is decomposable, distinct, and has the score computed afresh", {
  set.seed(5)
  for (climb in c(TRUE, FALSE)) {
    for (shape in list(c(12, 9), c(100, 14), c(15, 30))) {
      x <- study(tangled_rows(shape[1], shape[2]))
      fit <- select_fincs(x, iterations = 2000, chains = 2, climb = climb, top = 200, store = 200)
      top <- top_graphs(fit, 200)
      expect_equal(nrow(top), fit$stored)
      expect_equal(anyDuplicated(top$graph), 0)
      expect_true(all(vapply(top$graph, is_decomposable, NA)))
      afresh <- vapply(top$graph, log_marginal_likelihood, 0, x = x)
      expect_lt(max(abs(top$log_marginal_likelihood - afresh)), 1e-8)
    }
  }
})

test_that("so it is with large cliques", {
  set.seed(11)
  x <- study(matrix(rnorm(300 * 15), 300) %*% matrix(rnorm(15^2), 15))
  top <- top_graphs(select_fincs(x, iterations = 500), 100)
  expect_gte(max(lengths(junction_tree(top$graph[[1]])$cliques)), 14)
  afresh <- vapply(top$graph, log_marginal_likelihood, 0, x = x)
  expect_lt(max(abs(top$log_marginal_likelihood - afresh)), 1e-6)
})

test_that("no legal change of one edge improves the best graph", {
  set.seed(6)
  x <- study(tangled_rows(200, 16))
  fit <- select_fincs(x, iterations = 300)
  adjacency <- plain_adjacency(fit$graph)
  scores <- apply(all_edges(16), 1, function(pair) {
    cells <- rbind(pair, rev(pair))
    changed <- replace(adjacency, cells, !adjacency[cells])
    prior <- -lchoose(120, sum(changed) / 2)
    if (is_decomposable(changed)) log_marginal_likelihood(x, changed) + prior else -Inf
  })
  expect_lt(max(scores), top_graphs(fit, 1)$log_posterior)
})

test_that("probabilities and the averaged precision matrix are sums over the stored graphs", {
  set.seed(7)
  x <- study(tangled_rows(40, 10))
  fit <- select_fincs(x, iterations = 2000, top = 150, store = 150)
  top <- top_graphs(fit, 150)
  average <- function(of) Reduce(`+`, Map(function(g, w) w * of(g), top$graph, top$probability))
  expect_equal(sum(top$probability), 1)
  expect_equal(inclusion_probabilities(fit), average(plain_adjacency))
  expect_equal(averaged_precision(fit), average(function(g) precision_matrix(posterior_mean(x, g))))
})

test_that("one seed gives one result, whatever the threads, order, names and units", {
  set.seed(8)
  rows <- tangled_rows(50, 20)
  run <- function(rows, threads = 2) {
    force(rows)
    withr::local_options(ggmcombine.threads = threads)
    withr::with_seed(1, select_fincs(rows, iterations = 2000, store = 1000))
  }
  fit <- run(rows)
  expect_identical(run(rows, threads = 1), fit)
  order <- sample(20)
  other <- run(unname(rows[, order]) %*% diag(10^runif(20, -4, 4)))
  expected <- inclusion_probabilities(fit)[order, order]
  expect_equal(inclusion_probabilities(other), expected, ignore_attr = TRUE)
})

test_that("a chain of more variables than rows is found", {
  set.seed(9)
  fit <- select_fincs(chain_rows(80, 150, 0.75), iterations = 2000)
  expect_lte(compare_graphs(fit, ggm_graph(cbind(1:149, 2:150), fit$graph$nodes))$wrong_edges, 8)
  expect_gt(min(eigen(averaged_precision(fit), only.values = TRUE)$values), 0)
  expect_gt(fit$agreement, 0.9)
  expect_equal(max(fit$trace$best), top_graphs(fit, 1)$log_posterior)
})

test_that("the smallest problems and limits on cliques work", {
  set.seed(10)
  expect_equal(top_graphs(select_fincs(chain_rows(20, 1)))$probability, 1)
  expect_equal(sorted_edges(select_fincs(chain_rows(100, 2))), "x1-x2")
  expect_length(sorted_edges(select_fincs(study(cov = diag(4), n = 100))), 0)
  largest <- function(...) max(lengths(junction_tree(select_fincs(..., iterations = 500))$cliques))
  expect_lte(largest(chain_rows(3, 8), max_clique = 8), 2)
  expect_equal(largest(tangled_rows(500, 8), max_clique = 2, store = 1, chains = 1), 2)
})

test_that("the average over graphs exists where a larger clique would be singular", {
  set.seed(12)
  for (run in 1:15) {
    summed <- chain_rows(30, 5)
    summed[, 5] <- summed[, 1] + summed[, 2]
    for (rows in list(chain_rows(3, 8), summed)) {
      fit <- suppressWarnings(select_fincs(rows, iterations = 300))
      expect_gt(min(eigen(averaged_precision(fit), only.values = TRUE)$values), 0)
    }
  }
})

test_that("faulty arguments are refused", {
  faults <- list(
    list(iterations = 0), list(chains = 1.5), list(edge_probability = 1), list(climb = NA),
    list(store = 1e9), list(max_clique = "2"), list(iteration_count = 5)
  )
  for (fault in faults) {
    expect_error(do.call(select_fincs, c(list(swiss), fault)), class = "ggmcombine_error")
  }
  expect_error(top_graphs(ggm_graph(~ a:b)), "select_fincs", class = "ggmcombine_error")
})
