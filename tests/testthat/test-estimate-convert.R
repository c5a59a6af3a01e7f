test_that("every form of an estimate holds the same edges", {
  fit <- select_stepwise(swiss)
  table <- edge_table(fit)
  expected <- partial_correlations(fit)[cbind(table$from, table$to)]
  expect_equal(coef(fit), setNames(expected, paste(table$from, "--", table$to)))
  expect_equal(as.data.frame(fit), table)
  expect_equal(as.data.frame(fit$graph), table[c("from", "to")])
  network <- igraph::as.igraph(fit)
  expect_equal(igraph::as_data_frame(network)[1:3], table[1:3])
  expect_equal(igraph::E(network)$weight, abs(expected))
  expect_equal(ggm_graph(network), fit$graph)
})

test_that("an igraph keeps variables that have no edge", {
  network <- igraph::as.igraph(select_glasso(swiss, lambda = 1))
  expect_equal(igraph::V(network)$name, names(swiss))
  expect_equal(igraph::ecount(network), 0)
})

test_that("tidy() and glance() agree with the generics of stats", {
  skip_if_not_installed("generics")
  set.seed(1)
  for (fit in list(select_stepwise(swiss), combine_studies(overlapping_studies()))) {
    table <- generics::tidy(fit, conf.int = TRUE, conf.level = 0.9)
    expect_equal(setNames(table$estimate, table$term), coef(fit))
    expect_equal(table$std.error, unname(sqrt(diag(vcov(fit)))))
    expect_equal(table$conf.high, unname(confint(fit, level = 0.9)[, 2]))
    expect_equal(generics::glance(fit)$BIC, BIC(fit))
  }
  penalised <- select_glasso(swiss, lambda = 0.2)
  expect_true(all(is.na(generics::tidy(penalised)$std.error)))
  expect_equal(nrow(generics::glance(penalised)), 1)
})
