test_that("counts agree with those from adjacency matrices, in any order of the nodes", {
  set.seed(1)
  found <- random_adjacency(12, 0.3)
  true <- random_adjacency(12, 0.3)
  result <- compare_graphs(found[12:1, 12:1], true)
  upper <- upper.tri(true)
  expect_equal(
    with(result, c(true_negatives, false_positives, false_negatives, true_positives)),
    as.vector(table(found[upper], true[upper]))
  )
  expect_equal(result$wrong_edges, sum(found != true) / 2)
  expect_equal(c(result$precision, result$recall), sum(found & true) / c(sum(found), sum(true)))
  expect_equal(sorted_edges(result$extra), sorted_edges(found & !true))
  expect_equal(compare_graphs(unname(found), true)$wrong_edges, result$wrong_edges)
  expect_equal(compare_graphs(found, unname(true))$wrong_edges, result$wrong_edges)
})

test_that("one graph may omit nodes, but not have others", {
  result <- compare_graphs(~ a + b, ~ a:b + b:c)
  expect_equal(c(result$false_negatives, result$precision), c(2, NA))
  expect_output(print(result), "Missing: a -- b, b -- c")
  expect_error(compare_graphs(~ a:b, ~ A:b), class = "ggmcombine_error_unknown_variable")
})
