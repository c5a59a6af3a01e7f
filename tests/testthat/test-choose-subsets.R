has_running_intersection <- function(sets) {
  all(vapply(seq_along(sets)[-1], function(k) {
    shared <- intersect(sets[[k]], unlist(sets[seq_len(k - 1)]))
    any(vapply(sets[seq_len(k - 1)], function(set) all(shared %in% set), NA))
  }, NA))
}

test_that("sets are small, in running order, and hold each screened edge that was not cut", {
  set.seed(1)
  for (type in c("random", "grid", "hub", "cycle")) {
    sigma <- quietly(simulate_covariance(simulate_graph(36, type), c(0.2, 0.3)))
    x <- study(normal_rows(600, sigma))
    size <- sample(3:7, 1)
    sets <- quietly(choose_subsets(x, size))
    expect_lte(max(lengths(sets)), size)
    expect_setequal(unlist(sets), x$variables)
    expect_true(has_running_intersection(sets))
    lost <- compare_graphs(ggm_graph(unname(c(sets))), combine_studies(list(x)))$missing
    expect_equal(nrow(lost), nrow(attr(sets, "cut")))
  }
})

test_that("exhaustive search in the sets finds a shuffled chain", {
  set.seed(2)
  rows <- chain_rows(500, 40)[, sample(40)]
  sets <- expect_silent(choose_subsets(rows, 8))
  fit <- combine_studies(
    split_study(rows, sets),
    select = select_exhaustive, select_args = list(criterion = "ebic")
  )
  expect_lte(compare_graphs(fit, chain_graph_on(paste0("x", 1:40)))$wrong_edges, 1)
  expect_output(print(sets), "none of")
  expect_equal(sum(plot(sets)$data$fill), sum(lengths(sets)))
})

test_that("a clique that is too large loses its weakest edge, and bad sizes are refused", {
  set.seed(3)
  precision <- matrix(c(1, -0.4, -0.2, -0.4, 1, -0.4, -0.2, -0.4, 1), 3)
  rows <- `colnames<-`(exact_rows(2000, solve(precision)), c("a", "b", "c"))
  expect_message(sets <- choose_subsets(rows, 2), "a -- c", class = "ggmcombine_message_cut")
  expect_equal(attr(sets, "cut")$partial_correlation, 0.2, tolerance = 1e-4)
  expect_equal(choose_subsets(rows, 10)[[1]], c("a", "b", "c"))
  expect_fault(choose_subsets(rows, 1), "argument", "size")
  expect_fault(choose_subsets(rows), "argument", "size")
})
