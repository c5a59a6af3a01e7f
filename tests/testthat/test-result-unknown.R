pair_studies <- function(r, pairs, n = 1e4) {
  unaudited(
    quietly(as_studies(lapply(pairs, function(set) r[set, set]), n = rep(n, length(pairs))))
  )
}

test_that("a pair is negligible only when its interval is inside the margin", {
  set.seed(1)
  kinds <- function(n, ...) {
    table <- pair_table(fit_graph(exact_rows(n, chain_covariance(4)), ~ x1:x2 + x2:x3 + x3:x4), ...)
    inside <- pmax(-table$lower, table$upper) < c(list(...)$margin, 0.1)[1]
    expect_equal(table$evidence == "negligible", inside & table$status == "absent")
    unique(table$evidence[table$status == "absent"])
  }
  expect_equal(kinds(90), "inconclusive")
  expect_equal(kinds(2000), "negligible")
  expect_equal(kinds(90, margin = 0.3), "negligible")
  fit <- combine_studies(overlapping_studies())
  expect_output(print(fit), "4 with an edge, 4 inconclusive, 2 unobserved")
  cells <- plot(fit, "evidence")$data
  expect_equal(as.character(cells$fill[1:10]), pair_table(fit)$evidence)
})

test_that("the range of an unobserved correlation has the known answer", {
  r <- matrix(c(1, 0.6, 0, 0.6, 1, 0.5, 0, 0.5, 1), 3, dimnames = rep(list(c("a", "b", "c")), 2))
  table <- pair_table(fit_graph(pair_studies(r, list(1:2, 2:3)), "saturated"))
  expect_equal(table$correlation_min, c(NA, 0.3 - 0.6928, NA), tolerance = 1e-3)
  expect_equal(table$correlation_max, c(NA, 0.3 + 0.6928, NA), tolerance = 1e-3)
})

test_that("every completion lies in the range, which two blocks and a cycle fill", {
  set.seed(2)
  designs <- list(list(1:3, 2:4), list(1:2, 2:3, 3:4, c(1, 4)), list(1:2, 2:3, 3:4))
  for (k in seq_along(designs)) {
    r <- cor(chain_rows(8, 4, 0.7))
    table <- pair_table(fit_graph(pair_studies(r, designs[[k]]), "saturated"))
    open <- table[table$status == "unobserved", ]
    cells <- cbind(open$from, open$to)
    draws <- matrix(runif(6000 * nrow(open), -1, 1), nrow(open))
    valid <- apply(draws, 2, function(values) {
      smallest_eigenvalue(replace(r, rbind(cells, cells[, 2:1]), values)) > 0
    })
    found <- t(apply(draws[, valid, drop = FALSE], 1, range))
    slack <- cbind(found[, 1] - open$correlation_min, open$correlation_max - found[, 2])
    expect_gt(min(slack), -1e-4)
    if (k < 3) expect_lt(max(slack), 0.1)
  }
})

test_that("the false edges of a hidden one are flagged, and distant edges are not", {
  precision <- diag(6)
  cycle <- rbind(c(1, 2), c(2, 3), c(3, 4), c(4, 1), c(2, 5), c(5, 6))
  precision[rbind(cycle, cycle[, 2:1])] <- -0.35
  r <- structure(cov2cor(solve(precision)), dimnames = dimnames(chain_covariance(6)))
  fit <- combine_studies(pair_studies(r, list(c(1:3, 5:6), 2:6)))
  table <- pair_table(fit)
  flagged <- with(table[table$maybe_indirect, ], paste(from, to))
  expect_true(all(c("x1 x3", "x2 x4") %in% flagged))
  expect_false(any(c("x5 x6", "x2 x5") %in% flagged))
  expect_output(print(fit), "Caution")
})
