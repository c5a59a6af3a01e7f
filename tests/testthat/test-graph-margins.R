test_that("a margin has the pattern of the marginal precision matrix", {
  set.seed(1)
  verdicts <- replicate(40, {
    adjacency <- random_adjacency(9, 0.25)
    kept <- sample(colnames(adjacency), sample(2:9, 1))
    expected <- abs(solve(solve(diag(9) - adjacency / 9)[kept, kept])) > 1e-12
    diag(expected) <- FALSE
    expect_equal(plain_adjacency(marginal_graph(adjacency, kept)), expected)
    expect_equal(is_collapsible(adjacency, kept), all(expected == adjacency[kept, kept]))
    is_collapsible(adjacency, kept)
  })
  expect_setequal(verdicts, c(TRUE, FALSE))
})

test_that("unknown nodes and huge margins are refused", {
  expect_true(is_collapsible(~ a:b, character()))
  expect_error(is_collapsible(~ a:b, "z"), class = "ggmcombine_error_unknown_variable")
  star <- ggm_graph(cbind(1, 2:10500))
  expect_error(marginal_graph(star, star$nodes[-1]), class = "ggmcombine_error_size_limit")
})
