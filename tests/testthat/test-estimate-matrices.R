test_that("the complete graph gives back the sample's matrices, in its units", {
  fit <- fit_graph(swiss, t(combn(names(swiss), 2)))
  covariance <- cov(swiss) * 46 / 47
  expect_equal(covariance_matrix(fit), covariance)
  expect_equal(precision_matrix(fit), solve(covariance))
  others <- as.matrix(swiss[-(1:2)])
  residual <- cor(resid(lm(swiss[[1]] ~ others)), resid(lm(swiss[[2]] ~ others)))
  expect_equal(partial_correlations(fit)[1, 2], residual)
  expect_equal(unname(adjacency_matrix(fit)), 1 - diag(6))
})

test_that("sparse and dense matrices agree, and are exactly symmetric", {
  set.seed(1)
  rows <- chain_rows(p = 7) * rep(1:7, each = 200)
  graphs <- list(~ x1:x4 + x4:x6 + x2:x7, diag(0, 7, 7))
  dimnames(graphs[[2]]) <- list(colnames(rows), colnames(rows))
  for (graph in graphs) {
    fit <- fit_graph(rows, graph)
    for (read in c(adjacency_matrix, precision_matrix, covariance_matrix, partial_correlations)) {
      expect_s4_class(read(fit, sparse = TRUE), "dsCMatrix")
      expect_equal(as.matrix(read(fit, sparse = TRUE)), read(fit))
      expect_identical(read(fit), t(read(fit)))
    }
  }
})

test_that("`study` gives the margin of one study, in its units and order", {
  set.seed(2)
  studies <- overlapping_studies()
  studies$gaps <- exact_rows(80, chain_covariance(5)[c(1, 3, 4), c(1, 3, 4)])
  fit <- fit_graph(studies, chain_graph_on(paste0("x", 1:5)))
  expect_equal(unname(diag(covariance_matrix(fit))), rep(1, 5))
  for (name in names(studies)) {
    expected <- cov.wt(studies[[name]], method = "ML")$cov
    expect_equal(covariance_matrix(fit, study = name), expected, tolerance = 1e-5)
    expect_equal(precision_matrix(fit, study = name), solve(expected), tolerance = 1e-5)
  }
  expect_equal(adjacency_matrix(fit, study = 3)["x1", ], c(x1 = 0, x3 = 1, x4 = 0))
  expect_error(covariance_matrix(fit, study = "east"), "north", class = "ggmcombine_error")
})

test_that("a large model is refused dense, and given sparse", {
  fit <- long_chain_estimate(paste0("g", 1:20000))
  for (read in c(adjacency_matrix, precision_matrix, covariance_matrix, partial_correlations)) {
    expect_error(read(fit), "sparse = TRUE", class = "ggmcombine_error_size_limit")
  }
  expect_error(covariance_matrix(fit, sparse = TRUE), class = "ggmcombine_error_size_limit")
  expect_error(edge_table(fit, all = TRUE), class = "ggmcombine_error_size_limit")
  expect_equal(Matrix::nnzero(adjacency_matrix(fit, sparse = TRUE)), 2 * 19999)
})

test_that("qgraph draws the partial correlations as an undirected graph without loops", {
  skip_if_not_installed("qgraph")
  fit <- select_stepwise(swiss)
  drawn <- qgraph::qgraph(partial_correlations(fit), DoNotPlot = TRUE)$Edgelist
  expect_false(any(drawn$directed))
  expect_equal(sort(drawn$weight), sort(unname(coef(fit))))
})
