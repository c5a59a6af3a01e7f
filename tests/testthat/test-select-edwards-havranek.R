# The procedure on a list of all graphs. Returns the rows of the minimal accepted ones.
enumerated_acceptance <- function(graphs, passes) {
  inside <- tcrossprod(graphs, !graphs) == 0
  extreme <- function(rows, sums) rows[sums(inside[rows, rows, drop = FALSE]) == 1]
  accepted <- ifelse(rowSums(!graphs) == 0, TRUE, NA)
  while (anyNA(accepted)) {
    minimal <- extreme(which(is.na(accepted)), colSums)
    maximal <- extreme(which(is.na(accepted)), rowSums)
    for (k in if (length(minimal) < length(maximal)) minimal else maximal) {
      accepted[if (passes[k]) inside[k, ] else inside[, k]] <- passes[k]
    }
  }
  extreme(which(accepted), colSums)
}

test_that("the minimal accepted graphs are those of enumeration", {
  set.seed(1)
  counts <- integer()
  for (p in c(4, 4, 4, 5, 5)) {
    x <- study(chain_rows(40, p, 0.3) + rnorm(40, sd = 0.8))
    graphs <- every_graph(p)
    df <- rowSums(!graphs)
    deviances <- over_graphs(graphs, p, function(edges) naive_misfit(x, edges)) -
      x$n * log(det(x$correlation))
    for (alpha in c(0.05, 0.3)) {
      rows <- enumerated_acceptance(graphs, deviances <= qchisq(1 - alpha, df))
      rows <- rows[order((deviances - df * log(40))[rows])]
      fit <- select_edwards_havranek(x, alpha)
      table <- accepted_graphs(fit)
      expected <- lapply(rows, function(k) all_edges(p)[graphs[k, ], , drop = FALSE])
      expect_identical(lapply(table$graph, `[[`, "edges"), expected)
      expect_equal(table$deviance, deviances[rows], tolerance = 1e-6)
      expect_equal(table$df, df[rows])
      expect_identical(fit$graph$edges, expected[[1]])
      counts <- c(counts, length(rows))
    }
  }
  expect_gt(max(counts), 3)
})

test_that("every accepted graph honours the constraints", {
  set.seed(2)
  fit <- select_edwards_havranek(mixed_study(30, 6), force = ~ a:b, forbid = ~ c:d + a:e)
  for (graph in accepted_graphs(fit)$graph) {
    expect_equal(c("a b", "c d", "a e") %in% labels_of(graph), c(TRUE, FALSE, FALSE))
  }
  expect_gte(min(accepted_graphs(fit)$p_value), 0.05)
})

test_that("one variable is an ordinary case, and what can't be done is refused", {
  set.seed(3)
  expect_equal(accepted_graphs(select_edwards_havranek(chain_rows(20, 1)))$edges, 0)
  expect_error(select_edwards_havranek(chain_rows(50, 11)), class = "ggmcombine_error_size_limit")
  expect_error(select_edwards_havranek(chain_rows(5, 6)), class = "ggmcombine_error_too_few_rows")
  x <- mixed_study(30, 6)
  expect_error(
    minimal_accepted(x, edge_constraints(x$variables), 0.05, max_graphs = 2),
    class = "ggmcombine_error_size_limit"
  )
})
