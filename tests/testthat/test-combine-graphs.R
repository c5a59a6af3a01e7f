test_that("each rule agrees with a vote counted on dense matrices", {
  set.seed(1)
  for (run in 1:10) {
    parts <- replicate(5, simplify = FALSE, {
      kept <- sample(8, 5)
      random_adjacency(8, 0.5)[kept, kept]
    })
    weights <- sample(3, 5, replace = TRUE)
    have <- lack <- random_adjacency(8, 0) + 0
    for (k in 1:5) {
      nodes <- colnames(parts[[k]])
      have[nodes, nodes] <- have[nodes, nodes] + weights[k] * parts[[k]]
      lack[nodes, nodes] <- lack[nodes, nodes] + weights[k] * !parts[[k]]
    }
    combined <- function(rule) sorted_edges(combine_graphs(parts, rule, weights / 10))
    expect_equal(combined("union"), sorted_edges(have > 0))
    expect_equal(combined("intersection"), sorted_edges(have > 0 & lack == 0))
    expect_equal(combined("majority"), sorted_edges(have > 0 & have >= lack))
    expect_equal(sorted_edges(check_combination(parts)$conflicts), sorted_edges(have & lack))
  }
})

test_that("a conflict stops by default, and weights go by name", {
  expect_identical(combine_graphs(list(~ a:b, ~ b:c, ~d)), ggm_graph(~ a:b + b:c + d))
  expect_identical(combine_graphs(list(~ a + b), "majority"), ggm_graph(~ a + b))
  graphs <- list(one = ~ a:b, two = ~ a + b)
  expect_error(combine_graphs(graphs), "a -- b", class = "ggmcombine_error_conflict")
  expect_equal(sorted_edges(combine_graphs(graphs, "majority")), "a-b")
  expect_length(sorted_edges(combine_graphs(graphs, "majority", c(two = 2, one = 1))), 0)
  for (weights in list(1, c(1, -1), c(1, NA), c(one = 1, three = 2))) {
    expect_error(combine_graphs(graphs, "majority", weights), class = "ggmcombine_error_argument")
  }
})

test_that("the input is a list of graphs with named nodes", {
  expect_error(combine_graphs(ggm_graph(~ a:b)), "list of", class = "ggmcombine_error")
  expect_error(combine_graphs(list(diag(3), diag(3))), "by name", class = "ggmcombine_error")
})

test_that("an estimate has no say on a pair that its study did not observe", {
  correlation <- chain_covariance(3)
  correlation[1, 3] <- correlation[3, 1] <- NA
  fit <- posterior_mean(suppressMessages(study(cov = correlation, n = 50)), ~ x1:x2 + x2:x3)
  expect_equal(nrow(combine_graphs(list(fit, ~ x3:x1))$edges), 3)
  expect_error(combine_graphs(list(fit$graph, ~ x3:x1)), class = "ggmcombine_error_conflict")
})
