test_that("centralities equal qgraph's, connected or not", {
  skip_if_not_installed("qgraph")
  set.seed(1)
  rows <- mixed_study(200, 15)
  for (lambda in c(0.05, 0.3)) {
    fit <- select_glasso(rows, lambda = lambda)
    expected <- qgraph::centrality_auto(partial_correlations(fit))$node.centrality
    found <- node_table(fit)[c("betweenness", "closeness", "strength", "expected_influence")]
    expect_equal(found, expected, ignore_attr = TRUE)
  }
})

test_that("shortest paths equal igraph's, with ties", {
  set.seed(2)
  for (run in 1:10) {
    edges <- random_edges(14, 0.25)
    lengths <- sample(c(0.1, 0.2, 0.3), nrow(edges), TRUE)
    found <- cpp_path_centralities(14L, edges, cbind(lengths), native_runtime())
    network <- plain_igraph(edges, 14)
    distances <- igraph::distances(network, weights = lengths)
    expect_equal(c(found$betweenness), igraph::betweenness(network, weights = lengths))
    expect_equal(c(found$distance), rowSums(ifelse(is.finite(distances), distances, 0)))
  }
})

test_that("predictability is R squared, and an end of one edge has that edge's interval", {
  whole <- node_table(fit_graph(swiss, "saturated"))
  expect_equal(whole$variable, names(swiss))
  expect_equal(whole$predictability[1], summary(lm(Fertility ~ ., swiss))$r.squared)
  set.seed(3)
  fit <- fit_graph(chain_rows(2000, 3), ~ x1:x2)
  before <- .Random.seed
  nodes <- node_table(fit)
  expect_identical(.Random.seed, before)
  limits <- unname(confint(fit)[1, ])
  expect_equal(c(nodes$strength_lower[1], nodes$strength_upper[1]), limits, tolerance = 0.01)
  expect_equal(c(nodes$predictability_lower[1], nodes$predictability_upper[1]), limits^2)
  expect_equal(unlist(nodes[3, 2:6]), c(0, 0, NA, 0, 0), ignore_attr = TRUE)
})

test_that("fits with no edges, one variable or a penalty have a table", {
  expect_equal(node_table(fit_graph(swiss, NULL))$strength_upper, numeric(6))
  expect_equal(node_table(select_stepwise(swiss[1]))$predictability, 0)
  expect_true(all(is.na(node_table(select_glasso(swiss, lambda = 0.2))$strength_lower)))
})
