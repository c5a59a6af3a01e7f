# Draws the plot, and gives the data of its layers that use `geom`.
drawn <- function(plot, geom) {
  withr::local_pdf(NULL)
  built <- expect_silent(ggplot2::ggplot_build(plot))
  expect_silent(ggplot2::ggplot_gtable(built))
  built$data[vapply(plot$layers, function(layer) inherits(layer$geom, geom), NA)]
}

test_that("a network shows sign by colour and strength by width", {
  fit <- select_stepwise(swiss)
  edges <- drawn(plot(fit), "GeomSegment")[[1]]
  strength <- unname(coef(fit)[order(abs(coef(fit)))])
  expect_equal(edges$colour == plot_colours[["negative"]], strength < 0)
  expect_false(is.unsorted(edges$linewidth, strictly = TRUE))
})

test_that("plots leave the random stream alone, and do not depend on it", {
  fit <- long_chain_estimate(paste0("g", 1:30))
  set.seed(1)
  before <- .Random.seed
  first <- drawn(plot(fit), "GeomLabel")
  expect_identical(.Random.seed, before)
  set.seed(2)
  expect_identical(drawn(plot(fit), "GeomLabel"), first)
})

test_that("a layout is matched by name", {
  graph <- ggm_graph(~ a:b + b:c)
  layout <- rbind(c = c(2, 2), a = c(0, 0), b = c(1, 0))
  expect_equal(drawn(plot(graph, layout = layout), "GeomLabel")[[1]]$x, c(0, 0.5, 1))
  expect_error(plot(graph, layout = layout[1:2, ]), "\"b\"", class = "ggmcombine_error")
  expect_error(plot(graph, type = "forest"), "network", class = "ggmcombine_error")
  expect_error(plot(graph, lables = FALSE), "lables", class = "ggmcombine_error")
})

test_that("graphs of one node, no edges or many nodes are drawn", {
  expect_equal(nrow(drawn(plot(select_stepwise(swiss[1])), "GeomLabel")[[1]]), 1)
  expect_equal(nrow(drawn(plot(select_glasso(swiss, lambda = 1)), "GeomLabel")[[1]]), 6)
  large <- plot(long_chain_estimate(paste0("g", 1:200)), labels = c("g7", "g9"))
  expect_equal(drawn(large, "GeomLabel")[[1]]$label, c("g7", "g9"))
})

test_that("a combination's plots mark what was not measured", {
  set.seed(1)
  fit <- combine_studies(overlapping_studies())
  expect_equal(nrow(drawn(plot(fit, "network"), "GeomSegment")[[1]]), 2)
  expect_equal(vapply(drawn(plot(fit), "GeomPoint"), nrow, 1L), c(7, 3, 5), ignore_attr = TRUE)
  expect_equal(sum(drawn(plot(fit, "matrix"), "GeomTile")[[1]]$fill == "grey70"), 2)
  cells <- drawn(plot(fit, "coverage"), "GeomTile")[[1]]
  expect_equal(sum(cells$fill == plot_colours[["positive"]]), 7)
  expect_error(plot(fit, "forest", edge = c("x1", "x5")), class = "ggmcombine_error_unobserved")
})

test_that("the forest plot compares like with like", {
  set.seed(2)
  rows <- chain_rows(400, 4)
  studies <- list(whole = rows[1:200, ], part = rows[201:400, 2:3])
  fit <- fit_graph(studies, chain_graph_on(colnames(rows)))
  forest <- plot(fit, "forest", edge = c("x3", "x2"))
  residuals <- resid(lm(rows[1:200, 2:3] ~ rows[1:200, c(1, 4)]))
  expect_equal(forest$data$estimate, c(cor(residuals)[1, 2], cor(studies$part)[1, 2]))
  expect_equal(forest$data$complete, c(TRUE, FALSE))
  expected <- c(coef(fit)[["x2 -- x3"]], covariance_matrix(fit)["x2", "x3"])
  expect_equal(forest$data$expected, expected)
  expect_equal(forest$data$lower[2], cor.test(rows[201:400, 2], rows[201:400, 3])$conf.int[1])
  expect_equal(drawn(forest, "GeomPoint")[[3]]$x, expected[1])
  expect_true(all(plot(fit, "forest", measure = "correlation")$data$complete))
  shares <- drawn(plot(fit, "heterogeneity"), "GeomCol")[[1]]$x
  expect_equal(shares, unname(sort(heterogeneity(fit)$share, decreasing = TRUE)))
})

test_that("the plots of a selection show its own figures", {
  set.seed(3)
  path <- select_glasso(swiss)
  points <- drawn(plot(path, "path"), "GeomPoint")[[1]]
  expect_equal(points$y[points$PANEL == 1], path$path$edges)
  expect_error(plot(select_glasso(swiss, lambda = 0.1), "path"), class = "ggmcombine_error")

  tests <- select_sin(swiss)
  p_values <- sort(tests$p_values[upper.tri(tests$p_values)])
  expect_equal(drawn(plot(tests, "p_values"), "GeomPoint")[[1]]$x, p_values)

  search <- select_fincs(swiss)
  expect_equal(nrow(drawn(plot(search, "inclusion"), "GeomTile")[[2]]), nrow(search$graph$edges))
  expect_setequal(drawn(plot(search, "trace"), "GeomLine")[[1]]$y, search$trace$log_posterior)

  stability <- bootstrap_edges(tests, 10)
  expect_setequal(drawn(plot(stability), "GeomPoint")[[1]]$x, stability$frequency)
})
