test_that("the partial correlations are as asked on the edges, and zero elsewhere", {
  set.seed(1)
  graph <- simulate_graph(30, "cycle")
  sigma <- simulate_covariance(graph, c(0.2, 0.3), negative = 1, variance = 4)
  partials <- -cov2cor(solve(sigma))
  expect_true(all(partials[graph$edges] > -0.3 & partials[graph$edges] < -0.2))
  expect_identical(sum(abs(partials[upper.tri(partials)]) > 1e-10), nrow(graph$edges))
  expect_equal(diag(sigma), setNames(rep(4, 30), graph$nodes))
  expect_identical(sigma, t(sigma))
})

test_that("edges too strong for the graph are shrunk, with a message", {
  expect_message(
    sigma <- simulate_covariance(simulate_graph(26, "hub", hub_size = 26), 0.5),
    class = "ggmcombine_message_shrunk"
  )
  # A star with 25 edges of size r has the least eigenvalue 1 - 5 r.
  expect_equal(min(eigen(cov2cor(solve(sigma)))$values), 1 - 5 * 0.5 * 0.9^10)
})

test_that("graphs with no edge or one edge are ordinary", {
  expect_equal(unname(simulate_covariance(simulate_graph(1))), matrix(1))
  expect_equal(simulate_covariance(simulate_graph(2), 0.4, negative = 0)[1, 2], 0.4)
  expect_error(simulate_covariance(simulate_graph(2), 1), class = "ggmcombine_error_argument")
})
