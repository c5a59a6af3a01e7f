test_that("every form of an estimate holds the same edges", {
  fit <- select_stepwise(swiss)
  table <- edge_table(fit)
  expected <- partial_correlations(fit)[cbind(table$from, table$to)]
  expect_equal(coef(fit), setNames(expected, paste(table$from, "--", table$to)))
  expect_equal(as.data.frame(fit), table)
  expect_equal(as.data.frame(fit$graph), table[c("from", "to")])
  network <- igraph::as.igraph(fit)
  expect_equal(igraph::as_data_frame(network)[1:3], table[1:3])
  expect_equal(igraph::E(network)$strength, abs(expected))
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

test_that("igraph gets a weight only in the sense that is asked for", {
  fit <- select_stepwise(swiss)
  nodes <- node_table(fit, draws = 0)
  expect_false(igraph::is_weighted(igraph::as.igraph(fit)))
  paths <- igraph::as.igraph(fit, weight = "distance")
  expect_equal(unname(igraph::closeness(paths)), nodes$closeness)
  expect_equal(unname(igraph::strength(igraph::as.igraph(fit, "strength"))), nodes$strength)
})

test_that("a p-value is below a level just when the interval at that level leaves out zero", {
  skip_if_not_installed("generics")
  fit <- cooke_fit()
  table <- generics::tidy(fit, exponentiate = FALSE)
  edge <- which.max(table$p.value)
  expect_equal(confint(fit, edge, level = 1 - table$p.value[edge])[1], 0, tolerance = 1e-6)
  rows <- fit_graph(swiss[1:2], "saturated")
  expect_equal(generics::tidy(rows)$statistic, atanh(cor(swiss)[1, 2]) * sqrt(47), tolerance = 1e-6)
})

test_that("glance() gives the size that its BIC charges for", {
  skip_if_not_installed("generics")
  fit <- cooke_fit()
  row <- generics::glance(fit)
  expect_equal(row$BIC, -2 * row$logLik + attr(logLik(fit), "df") * log(row$nobs))
  expect_equal(row$nobs, sum(cooke16$n[-3]))
})

test_that("other packages can call the methods with their own arguments", {
  skip_if_not_installed("lmtest")
  skip_if_not_installed("multcomp")
  skip_if_not_installed("generics")
  fit <- cooke_fit()
  contrast <- multcomp::glht(fit, rbind(c(1, -1, numeric(length(coef(fit)) - 2))))
  expect_equal(unname(coef(contrast)), coef(fit)[[1]] - coef(fit)[[2]])
  expect_equal(unname(lmtest::coeftest(fit)[, 4]), generics::tidy(fit)$p.value)
  expect_equal(lmtest::coefci(fit, level = 0.9), confint(fit, level = 0.9))
  normal <- 2 * pnorm(-abs(coef(fit)) / sqrt(diag(vcov(fit))))
  expect_equal(lmtest::coeftest(fit, vcov. = vcov)[, 4], normal)
  expect_equal(anova(fit, test = "Chisq"), anova(fit))
  expect_fault(anova(fit, test = "F"), "argument", "Chisq")
})
