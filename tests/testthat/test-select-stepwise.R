expect_naive <- function(fit, naive) {
  expect_identical(fit$graph$edges, naive$edges)
  expect_equal(fit$steps$deviance_difference, naive$differences, tolerance = 1e-6)
}

test_that("backward BIC finds the known graphs of the marks and of the head measurements", {
  marks <- select_stepwise(package_data("marks", "ggm"), criterion = "bic")
  expect_equal(labels_of(marks), labels_of(ggm_graph(butterfly)))
  frets <- select_stepwise(package_data("frets", "boot"), criterion = "bic")
  expect_equal(labels_of(frets), c("b1 b2", "b1 l1", "b2 l2", "l1 l2"))
})

test_that("every kind of search takes the steps of the naive one", {
  set.seed(1)
  penalties <- c(test = qchisq(0.95, 1), aic = 2, bic = log(60), ebic = log(60) + 2 * log(6))
  cases <- expand.grid(
    direction = c("backward", "forward", "both"), coherent = c(FALSE, TRUE),
    decomposable = c(FALSE, TRUE), stringsAsFactors = FALSE
  )
  for (k in seq_len(nrow(cases))) {
    x <- mixed_study(60, 6)
    criterion <- names(penalties)[k %% 4 + 1]
    expect_naive(
      do.call(select_stepwise, c(list(x, criterion = criterion), cases[k, ])),
      do.call(naive_stepwise, c(list(x, penalty = penalties[[criterion]]), cases[k, ]))
    )
  }
})

test_that("forced and forbidden edges are honoured", {
  set.seed(2)
  for (direction in c("backward", "forward", "both")) {
    x <- mixed_study(50, 5)
    fit <- select_stepwise(x, direction, "aic", force = ~ a:b + c:e, forbid = ~ a:c + b:d)
    force <- tidy_edges(c(1, 3), c(2, 5), 5)
    expect_naive(fit, naive_stepwise(x, direction, 2, FALSE, FALSE, force, tidy_edges(1:2, 3:4, 5)))
    fit <- select_stepwise(x, direction, decomposable = TRUE, force = ~ a:b, forbid = ~ a:c + b:d)
    expect_true(is_decomposable(fit))
    expect_equal(c("a b", "a c", "b d") %in% labels_of(fit), c(TRUE, FALSE, FALSE))
    cycle <- ~ a:b + b:c + c:d + a:d
    fit <- select_stepwise(x, direction, decomposable = TRUE, force = cycle, forbid = ~ a:c)
    expect_true(all(c(labels_of(ggm_graph(cycle)), "b d") %in% labels_of(fit)))
  }
})

test_that("with few rows a search keeps to graphs that have a fit, or names one that does", {
  set.seed(3)
  for (decomposable in c(TRUE, FALSE, FALSE)) {
    x <- mixed_study(sample(5:6, 1), 6)
    expect_naive(
      select_stepwise(x, "forward", "aic", decomposable = decomposable),
      naive_stepwise(x, "forward", 2, decomposable = decomposable)
    )
  }
  expect_error(select_stepwise(x), "both", class = "ggmcombine_error_too_few_rows")
})

test_that("each step on many variables is the best of all refits", {
  set.seed(6)
  x <- mixed_study(18, 18, 0.5)
  fit <- select_stepwise(x, "both", "ebic", ebic_gamma = 0.1)
  pairs <- all_edges(18)
  labels <- edge_labels(pairs, x$variables)
  score <- function(present) {
    fit <- try_fit_study(x, pairs[present, , drop = FALSE])
    if (fit$status == "converged") 1.4 * log(18) * sum(present) - 18 * fit$log_det else Inf
  }
  present <- logical(nrow(pairs))
  for (move in c(match(paste(fit$steps$from, "--", fit$steps$to), labels), 0)) {
    scores <- vapply(seq_along(present), function(k) score(replace(present, k, !present[k])), 0)
    expect_equal(which.min(c(score(present), scores)) - 1, move)
    present[move] <- !present[move]
  }
  expect_false(is_decomposable(fit))
})

test_that("a weak criterion with few rows stops and says so", {
  set.seed(7)
  expect_warning(
    fit <- select_stepwise(chain_rows(10, 30), "forward", "aic"),
    class = "ggmcombine_warning_stopped_early"
  )
  expect_equal(nrow(fit$graph$edges), 60)
})

test_that("exact ties break by name, whatever the order of the columns", {
  r <- matrix(0.2, 5, 5, dimnames = list(letters[1:5], letters[1:5])) + diag(0.8, 5)
  for (direction in c("backward", "forward")) {
    fit <- select_stepwise(study(cov = r, n = 100), direction)
    expect_naive(fit, naive_stepwise(study(cov = r, n = 100), direction, qchisq(0.95, 1)))
    turned <- select_stepwise(study(cov = r[5:1, 5:1], n = 100), direction)
    expect_equal(labels_of(turned), labels_of(fit))
  }
})

test_that("a search starts where it is told, and its selector repeats it", {
  set.seed(4)
  x <- mixed_study(80, 7)
  fit <- select_stepwise(x, "both", "bic", start = select_stepwise(x, criterion = "aic"))
  expect_equal(do.call(fit$selector$name, c(list(x), fit$selector$args)), fit)
  expect_equal(nrow(select_stepwise(x, "both", "bic", start = fit)$steps), 0)
})

test_that("one or two variables are ordinary cases, and too many are refused", {
  set.seed(5)
  expect_equal(nrow(select_stepwise(chain_rows(50, 1), decomposable = TRUE)$graph$edges), 0)
  expect_equal(labels_of(select_stepwise(chain_rows(200, 2), "both")), "x1 x2")
  expect_error(select_stepwise(chain_rows(5, 501), "both"), class = "ggmcombine_error_size_limit")
  expect_error(select_stepwise(chain_rows(), alpha = 1), class = "ggmcombine_error_argument")
})
