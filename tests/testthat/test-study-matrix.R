test_that("a saved matrix is read however its names and blanks are laid out", {
  r <- round(cor(swiss[1:4]), 2)
  dimnames(r) <- rep(list(c("skull length", "b-2", "c", "d")), 2)
  published <- ifelse(lower.tri(r), sub("-", "\u2212", r), "")
  diag(published) <- "\u2014"
  published <- data.frame(variable = rownames(r), published)
  saved <- saved_and_read(r)
  layouts <- list(
    saved, saved[5:1], saved[4:1, ], cbind(rbind(saved, NA), X.1 = NA), published,
    `colnames<-`(r, toupper(colnames(r))), `rownames<-`(r, 1:4)
  )
  for (layout in layouts) {
    x <- study(cov = layout, n = 47)
    order <- match(rownames(r), x$variables)
    expect_equal(x$correlation[order, order], unname(r))
  }
  expect_fault(study(cov = `rownames<-`(r, letters[1:4]), n = 47), "names", "skull length")
  expect_fault(study(saved), "covariance_as_data")
})

test_that("a singular matrix from few rows is valid after any rounding", {
  set.seed(1)
  rows <- chain_rows(12, 60) %*% diag(runif(60, 1, 5))
  r <- cor(rows)
  saved <- list(round(r, 2), round(r, 3), signif(r, 6), round(cov(rows), 3), signif(cov(rows), 4))
  for (k in seq_along(saved)) {
    x <- expect_silent(study(cov = saved[[k]], n = 12))
    expect_gt(smallest_eigenvalue(x$correlation), -1e-10)
    expect_lt(max(abs(x$correlation - r)), c(1e-2, 1e-3, 1e-6, 1e-3, 1e-3)[k])
  }
  expect_fault(study(cov = round(r, 2), n = 100), "indefinite")
  expect_fault(study(cov = round(with_cell(r, 1, 2, -0.9), 4), n = 12), "indefinite")
})

test_that("unreported cells get the completion of largest determinant", {
  chain <- without_cells(chain_covariance(3), 1, 3)
  x <- study(cov = chain, n = 50)
  expect_equal(x$correlation[1, 3], 0.25)
  expect_identical(x$unobserved, cbind(1L, 3L))
  expect_equal(study_pair_sizes(x, all_edges(3)), c(50, 0, 50))

  set.seed(1)
  for (run in 1:100) {
    p <- sample(4:12, 1)
    r <- unname(cor(chain_rows(p + 2, p, runif(1, 0, 0.97))))
    hidden <- upper.tri(r) & row(r) > 1 & runif(p * p) < 0.4
    hidden <- hidden | t(hidden)
    filled <- study(cov = replace(r, hidden, NA), n = 100)$correlation
    expect_equal(filled[!hidden], r[!hidden])
    expect_lt(max(0, abs(cov2cor(solve(filled))[hidden])), 1e-7)
  }
})

test_that("an indefinite matrix is reported with its eigenvalue, or repaired as documented", {
  r <- cooke16$data[[3]]
  error <- expect_error(study(cov = r, n = 178), "-0.0477", class = "ggmcombine_error_indefinite")
  spectrum <- eigen(r)
  expect_equal(error$eigenvalue, min(spectrum$values), tolerance = 1e-4)
  expect_message(
    x <- study(cov = r, n = 178, indefinite = "repair"),
    class = "ggmcombine_message_repaired"
  )
  cells <- lower.tri(r)
  expect_equal(sum((x$correlation - r)[cells]^2), sum((1 - r[cells]^2)^2) / 178)
  expect_equal(sd((x$correlation / r)[cells]), 0)
  expect_gt(smallest_eigenvalue(x$correlation), 0.0477)
})

test_that("a repair invents no strong edges", {
  set.seed(1)
  pairwise <- cor(with_gaps(chain_rows(100, 16, 0.75), 0.4), use = "pairwise")
  repaired <- quietly(study(cov = pairwise, n = 36, indefinite = "repair"))
  fit <- select_stepwise(repaired, criterion = "bic")
  expect_lt(compare_graphs(fit, simulate_graph(16, "chain"))$false_positives, 6)
  expect_lt(max(abs(coef(fit))), 0.6)
})

test_that("a full-rank matrix needs more individuals than variables", {
  set.seed(1)
  expect_fault(study(cov = chain_covariance(8), n = 8), "impossible_n", "8 variables")
  expect_identical(study(cov = chain_covariance(8), n = 9)$n, 9)
  singular <- cor(chain_rows(6, 8))
  for (digits in 2:4) expect_identical(study(cor = round(singular, digits), n = 6)$n, 6)
})

test_that("reported cells with no valid completion are indefinite", {
  cycle <- without_cells(with_cell(matrix(0.9, 4, 4) + diag(0.1, 4), 1, 4, -0.9), 1:2, 3:4)
  expect_fault(study(cov = cycle, n = 50), "indefinite")
  x <- quietly(study(cov = cycle, n = 50, indefinite = "repair"))
  expect_gt(smallest_eigenvalue(x$correlation), 0.005)
  expect_equal(solve(x$correlation)[x$unobserved], c(0, 0))
})

test_that("faults in a matrix name their cell", {
  s <- 4 * chain_covariance(4)
  expect_fault(study(cov = with_cell(s, 2, 2, NA), n = 9), "no_variance", "x2")
  expect_fault(study(cov = with_cell(s, 2, 2, 0), n = 9), "constant", "x2")
  expect_fault(study(cov = with_cell(s, 2, 3, Inf), n = 9), "infinite", c("x2", "x3"))
  expect_fault(study(cov = with_cell(s, 2, 3, 4.8), n = 9), "beyond_one", c("x2", "x3", "1.2"))
  expect_fault(study(cov = s * NA, n = 9), "empty")
})
