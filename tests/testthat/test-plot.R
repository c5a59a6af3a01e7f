# Draws the plot, and gives the data of its layers that use `geom`.
drawn <- function(plot, geom) {
  withr::local_pdf(NULL)
  built <- expect_silent(ggplot2::ggplot_build(plot))
  expect_silent(grid::grid.draw(ggplot2::ggplot_gtable(built)))
  built$data[vapply(plot$layers, function(layer) inherits(layer$geom, geom), NA)]
}

test_that("a network shows sign by colour and strength by width", {
  fit <- select_stepwise(swiss)
  edges <- drawn(plot(fit), "GeomSegment")[[1]]
  strength <- unname(coef(fit)[order(abs(coef(fit)))])
  expect_equal(edges$colour == plot_colours[["negative"]], strength < 0)
  expect_equal(edges$linetype != "solid", strength < 0)
  expect_false(is.unsorted(edges$linewidth, strictly = TRUE))
})

test_that("plots leave the random stream alone, and do not depend on it", {
  fit <- long_chain_estimate(paste0("g", 1:30))
  set.seed(1)
  before <- .Random.seed
  first <- drawn(plot(fit), "GeomFittedText")
  expect_identical(.Random.seed, before)
  set.seed(2)
  expect_identical(drawn(plot(fit), "GeomFittedText"), first)
})

test_that("a layout is matched by name", {
  graph <- ggm_graph(~ a:b + b:c)
  layout <- rbind(c = c(2, 2), a = c(0, 0), b = c(1, 0))
  expect_equal(drawn(plot(graph, layout = layout), "GeomFittedText")[[1]]$x, c(0, 0.5, 1))
  expect_error(plot(graph, layout = layout[1:2, ]), "\"b\"", class = "ggmcombine_error")
  expect_error(plot(graph, type = "forest"), "network", class = "ggmcombine_error")
  expect_error(plot(graph, lables = FALSE), "lables", class = "ggmcombine_error")
})

test_that("graphs of one node, no edges or many nodes are drawn", {
  expect_equal(nrow(drawn(plot(select_stepwise(swiss[1])), "GeomFittedText")[[1]]), 1)
  expect_equal(nrow(drawn(plot(select_glasso(swiss, lambda = 1)), "GeomFittedText")[[1]]), 6)
  large <- plot(long_chain_estimate(paste0("g", 1:200)), labels = c("g7", "g9"))
  expect_equal(drawn(large, "GeomFittedText")[[1]]$label, c("g7", "g9"))
})

test_that("a combination's plots mark what was not measured", {
  set.seed(1)
  fit <- combine_studies(overlapping_studies())
  expect_equal(nrow(drawn(plot(fit, "network"), "GeomSegment")[[1]]), 2)
  expect_equal(vapply(drawn(plot(fit), "GeomPoint"), nrow, 1L), c(7, 3), ignore_attr = TRUE)
  expect_equal(sum(drawn(plot(fit, "matrix"), "GeomTile")[[1]]$fill == "grey70"), 2)
  cells <- drawn(plot(fit, "coverage"), "GeomTile")[[1]]
  expect_equal(sum(cells$fill == plot_colours[["positive"]]), 7)
  expect_error(plot(fit, "forest", edge = c("x1", "x5")), class = "ggmcombine_error_unobserved")
})

axis_names <- function(plot, side = "y") {
  ggplot2::ggplot_build(plot)$layout$panel_params[[1]][[side]]$get_labels()
}

test_that("no edge passes through a node on the line between its ends", {
  layout <- rbind(a = c(0, 0), b = c(1, 0), c = c(2, 0), d = c(1, 2))
  edges <- drawn(plot(ggm_graph(~ a:c + b:d), layout = layout), "GeomEdge")[[1]]
  path <- edge_points(edges[1, ], seq(0, 1, 0.01))
  expect_gt(min(sqrt((path$x - 0.5)^2 + path$y^2)), node_radius(4))
  expect_equal(edges$bend[2], 0)
})

test_that("long names get short labels and a key, whatever they hold", {
  names <- c(paste("Worries about", month.name), "a {b} `c`")
  network <- plot(long_chain_estimate(names))
  labels <- drawn(network, "GeomFittedText")[[1]]$label
  expect_true(all(nchar(labels) <= 5) && !anyDuplicated(labels))
  key <- gsub("\n", " ", network$labels$caption)
  for (entry in paste0(labels, "=", names)) expect_match(key, entry, fixed = TRUE)
  own <- plot(select_stepwise(trees), short_labels = c(Volume = "V"))
  expect_equal(drawn(own, "GeomFittedText")[[1]]$label, c("Girth", "Height", "V"))
  expect_fault(plot(select_stepwise(trees), short_labels = c(Vol = "V")), "unknown_variable")
})

test_that("groups differ in grey, and values, rings and the scale are the estimate's", {
  fit <- select_stepwise(swiss)
  groups <- list(work = c("Agriculture", "Education"), faith = "Catholic", life = c(1, 6))
  network <- plot(fit, groups = groups, predictability = TRUE, edge_values = TRUE)
  discs <- drawn(network, "GeomPolygon")
  fills <- discs[[3]]$fill[!duplicated(discs[[3]]$group)]
  expect_equal(match(fills, fills), c(1, 2, 3, 2, 5, 1))
  greys <- convertColor(t(col2rgb(group_colours(5)$fill)) / 255, "sRGB", "Lab")[, 1]
  expect_true(all(diff(greys) < -12))
  ring <- discs[[2]][discs[[2]]$group == 1, ]
  last <- ring[nrow(ring), c("x", "y")] - ring[1, c("x", "y")]
  expect_equal(atan2(last$x, last$y) %% (2 * pi) / (2 * pi), node_table(fit)$predictability[1])
  values <- as.numeric(drawn(network, "GeomFittedText")[[1]]$label)
  expect_equal(sort(values), unname(sort(round(coef(fit), 2))))
  widths <- function(x) drawn(plot(x, maximum = 1), "GeomEdge")[[1]]$linewidth
  other <- fit_graph(swiss, ~ Fertility:Catholic)
  scale <- lm(width ~ at, list(width = widths(fit), at = sort(abs(coef(fit)))))
  expect_equal(widths(other), unname(predict(scale, list(at = abs(coef(other))))))
})

test_that("a caption is wrapped to the width of the figure", {
  withr::local_pdf(NULL, width = 3.5, height = 4)
  table <- ggplot2::ggplotGrob(plot(cooke_fit()))
  caption <- table$grobs[[which(table$layout$name == "caption")]]$children[[1]]
  expect_lt(grid::convertWidth(grid::grobWidth(caption), "in", valueOnly = TRUE), 3.4)
})

test_that("the forest plot has every study by name, its weight, and both intervals", {
  set.seed(2)
  fit <- chain_fit(shifted_studies(rnorm(60, sd = 0.1), c(100, 400)))
  forest <- plot(fit, "forest", edge = c("x3", "x2"))
  own <- subset(study_estimates(fit), from == "x2")
  expect_equal(forest$data[c("estimate", "weight")], own[c("yi", "weight")], ignore_attr = TRUE)
  expect_equal(axis_names(forest), c(own$study, "Combined", "Prediction interval"))
  expect_equal(range(drawn(forest, "GeomPolygon")[[1]]$x), unname(confint(fit)[2, ]))
  predicted <- drawn(forest, "GeomLinerange")[[2]]
  expect_equal(predicted$xmax, heterogeneity(fit)$edges$prediction_upper[2])
  for (measure in c("partial", "correlation")) {
    absent <- plot(fit, "forest", edge = c("x1", "x3"), measure = measure)
    expect_gt(diff(range(drawn(absent, "GeomPolygon")[[1]]$x)), 0.02)
  }
  reported <- vapply(fit$studies, function(x) x$correlation[1, 3], 0)
  expect_equal(absent$data$estimate, unname(reported))
  shares <- drawn(plot(fit, "heterogeneity"), "GeomCol")[[1]]$x
  expect_equal(shares, unname(sort(heterogeneity(fit)$share, decreasing = TRUE))[1:50])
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

test_that("the bootstrap plot names its pairs however many there are", {
  set.seed(4)
  stability <- bootstrap_edges(select_glasso(chain_rows(60, 20), lambda = 0.05), 5)
  expect_gt(nrow(stability), 50)
  expect_true(all(axis_names(plot(stability)) %in% paste(stability$from, "--", stability$to)))
})

test_that("the plots of diagnostics and nodes show their tables", {
  fit <- cooke_fit()
  own <- subset(study_estimates(fit), from == "ATT" & to == "BI")
  funnel <- plot(fit, "funnel", edge = c("BI", "ATT"))
  expect_equal(drawn(funnel, "GeomPoint")[[1]]$y, -sqrt(own$vi))
  expect_equal(
    axis_names(plot(fit, "influence"))[1], clip_studies(study_influence(fit)$study[1], 24)
  )
  nodes <- node_table(fit)
  points <- drawn(plot(nodes, c("strength", "closeness")), "GeomPoint")[[1]]
  expect_equal(points$x, unlist(nodes[order(-nodes$strength), c(2, 4)]), ignore_attr = TRUE)
  expect_fault(plot(nodes, "degree"), "argument", "strength")
})

test_that("the plots of moderators and groups show their estimates, with labels as text", {
  set.seed(5)
  kind <- rep(c("a {b}", "stop('x')"), 5)
  data <- data.frame(`sample kind` = kind, year = 1:10, check.names = FALSE)
  found <- moderate(chain_fit(shifted_studies(rep(c(0, 0.3), 5))), ~ `sample kind` + year, data)
  expect_setequal(drawn(plot(found), "GeomPoint")[[1]]$x, edge_table(found)$estimate)
  networks <- plot(found, "network", edge_values = TRUE)
  expect_equal(nrow(drawn(networks, "GeomEdge")[[1]]), 6)
  expect_equal(axis_names(plot(found, "scatter"), "x"), unique(kind))
  line <- drawn(plot(found, "scatter", c("x2", "x3"), "year"), "GeomSmooth")[[1]]
  slope <- subset(edge_table(found), from == "x2" & term == "year")$estimate
  expect_equal(diff(line$y[1:2]) / diff(line$x[1:2]), slope)
  groups <- compare_networks(iris, by = "Species")
  expect_setequal(drawn(plot(groups), "GeomPoint")[[1]]$x, edge_table(groups)$difference)
  expect_equal(nrow(drawn(plot(groups, "network", minimum = 0), "GeomEdge")[[1]]), 18)
})
