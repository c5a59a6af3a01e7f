# The clique of x2, x3 and x5 meets the others in separators of one and two nodes.
graph <- ggm_graph(~ x1:x2:x3 + x2:x3:x5 + x5:x4 + x6)
cliques <- list(1:3, c(2, 3, 5), 4:5, 6)
separators <- list(2:3, 5)
over_tree <- function(term) {
  Reduce(`+`, lapply(cliques, term)) - Reduce(`+`, lapply(separators, term))
}

test_that("the marginal likelihood is the ratio of Wishart constants, for n above and below p", {
  set.seed(1)
  for (n in c(5, 200)) {
    rows <- sweep(chain_rows(n), 2, c(1, 10, 0.1, 5, 1, 1000), "*")
    expected <- over_tree(function(set) complete_set_score(rows[, set, drop = FALSE]))
    expect_equal(log_marginal_likelihood(rows, graph), expected)
    expect_equal(log_marginal_likelihood(study(cov = cov(rows), n = n), graph), expected)
  }
})

test_that("the posterior mean is the sum of the cliques' Wishart means", {
  set.seed(2)
  rows <- chain_rows(12) * 3
  expected <- over_tree(function(set) {
    padded <- 0 * cov(rows)
    padded[set, set] <- (10 + length(set)) * solve(11 * cov(rows)[set, set])
    padded
  })
  fit <- posterior_mean(rows, graph)
  expect_equal(precision_matrix(fit), expected)
  expect_equal(log_marginal_likelihood(fit), log_marginal_likelihood(rows, graph))
})

test_that("draws have the graph's zeros, the right mean, and each clique's inverse Wishart", {
  set.seed(3)
  rows <- chain_rows(15) * 2
  draw <- function(type) withr::with_seed(1, posterior_draws(rows, graph, 4000, type))
  precision <- draw("precision")
  expected <- precision_matrix(posterior_mean(rows, graph))
  errors <- apply(precision, 1:2, sd) / sqrt(4000)
  expect_true(all(abs(apply(precision, 1:2, mean) - expected) <= 4 * errors))
  expect_equal(precision[, , 1] != 0, expected != 0)

  covariance <- draw("covariance")
  expect_equal(covariance[, , 7], solve(precision[, , 7]))
  expect_equal(draw("partial_correlation")[, , 7], 2 * diag(6) - cov2cor(precision[, , 7]))
  for (set in cliques[1:3]) {
    ours <- apply(covariance[set, set, ], 3, function(block) solve(block)[1, 2])
    theirs <- stats::rWishart(4000, 13 + length(set), solve(14 * cov(rows)[set, set]))[1, 2, ]
    expect_gt(stats::ks.test(ours, theirs)$p.value, 0.001)
  }
})

test_that("one variable and one draw keep their shape", {
  expect_equal(dim(posterior_draws(swiss[1], list(), 1, "partial_correlation")), c(1, 1, 1))
  expect_equal(dim(posterior_draws(swiss[1], list(), 3, "covariance")), c(1, 1, 3))
})

test_that("graphs with no posterior are refused", {
  set.seed(4)
  cycle <- ~ x1:x2 + x2:x3 + x3:x4 + x4:x1
  expect_error(posterior_mean(chain_rows(), cycle), class = "ggmcombine_error_not_decomposable")
  expect_error(log_marginal_likelihood(chain_rows(3), graph), class = "ggmcombine_error_no_fit")
  expect_error(log_marginal_likelihood(chain_rows()), "graph", class = "ggmcombine_error")
  expect_error(posterior_draws(chain_rows(), graph, 1e8), class = "ggmcombine_error_size_limit")
})
