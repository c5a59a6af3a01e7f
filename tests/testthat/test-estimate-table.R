test_that("the table tells absent pairs from unobserved ones", {
  set.seed(1)
  fit <- fit_graph(overlapping_studies(), chain_graph_on(paste0("x", 1:5)))
  table <- edge_table(fit, all = TRUE)
  rownames(table) <- paste0(table$from, table$to)
  some <- table[c("x1x2", "x1x3", "x3x4", "x1x5", "x2x5"), ]
  expect_equal(some$status, c("present", "absent", "present", "unobserved", "unobserved"))
  expect_equal(some$n, c(200, 200, 300, 0, 0))
  expect_equal(some$correlation, 0.5^c(1, 2, 1, 4, 3), tolerance = 1e-5)
  expect_equal(some$partial_correlation, c(sqrt(0.2), 0, 0.4, NA, NA), tolerance = 1e-5)
  expect_equal(is.na(table$std_error), table$status != "present")
  edges <- edge_table(fit)
  expect_equal(edges, table[table$status == "present", names(edges)], ignore_attr = TRUE)
})

test_that("the standard error of a saturated partial correlation is the textbook one", {
  table <- edge_table(fit_graph(study(cov = cov(swiss), n = 47), t(combn(names(swiss), 2))))
  expect_equal(table$std_error, (1 - table$partial_correlation^2) / sqrt(47), tolerance = 1e-6)
})

test_that("graphs, empty graphs and single variables have tables", {
  graph <- ggm_graph(~ a:b + c)
  expect_equal(edge_table(graph), data.frame(from = "a", to = "b"))
  expect_equal(edge_table(graph, all = TRUE)$status, c("present", "absent", "absent"))
  alone <- select_stepwise(swiss[1])
  expect_equal(nrow(edge_table(alone)), 0)
  expect_equal(nrow(edge_table(alone, all = TRUE)), 0)
})
