best_of <- function(graphs, scores, p) all_edges(p)[graphs[which.min(scores), ], , drop = FALSE]

test_that("the search finds the graph that plain enumeration finds", {
  set.seed(1)
  for (p in c(2, 3, 4, 5, 5)) {
    x <- mixed_study(40, p)
    graphs <- every_graph(p)
    misfits <- over_graphs(graphs, p, function(edges) naive_misfit(x, edges))
    chordal <- over_graphs(graphs, p, function(edges) edges_are_chordal(edges, p))
    penalties <- c(aic = 2, bic = log(40), ebic = log(40) + 2 * log(p))
    for (criterion in names(penalties)) {
      scores <- misfits + penalties[[criterion]] * rowSums(graphs)
      expect_identical(select_exhaustive(x, criterion)$graph$edges, best_of(graphs, scores, p))
      expect_identical(
        select_exhaustive(x, criterion, decomposable = TRUE)$graph$edges,
        best_of(graphs, ifelse(chordal, scores, Inf), p)
      )
    }
  }
  allowed <- graphs[, 1] & graphs[, 5] & graphs[, 8] & !graphs[, 2] & !graphs[, 10]
  for (decomposable in c(FALSE, TRUE)) {
    fit <- select_exhaustive(x, "aic", decomposable, ~ a:b + b:c + c:d, forbid = ~ a:c + d:e)
    scores <- ifelse(allowed & (chordal | !decomposable), misfits + 2 * rowSums(graphs), Inf)
    expect_identical(fit$graph$edges, best_of(graphs, scores, 5))
  }
})

test_that("the bounds keep the optimum when the first guess is nearly as good", {
  set.seed(2)
  for (run in 1:60) {
    n <- sample(c(30, 100, 1000), 1)
    x <- if (run %% 2 == 0) mixed_study(n, 7, 3 / sqrt(n)) else study(chain_rows(n, 7) + rnorm(n))
    best <- select_exhaustive(x)$graph$edges
    pairs <- matrix(x$variables[all_edges(7)], ncol = 2)
    present <- edges_in(all_edges(7), best, 7)
    # The best graph that differs in one given pair is a close rival.
    k <- sample(21, 1)
    rival <- if (present[k]) {
      select_exhaustive(x, forbid = pairs[k, , drop = FALSE])
    } else {
      select_exhaustive(x, force = pairs[k, , drop = FALSE])
    }
    problem <- search_problem(x, edge_constraints(x$variables))
    found <- cpp_best_graph(problem, rival$graph$edges, log(n), Inf, native_runtime())
    expect_identical(found, best)
  }
})

test_that("the marks give the butterfly", {
  marks <- package_data("marks", "ggm")
  expect_equal(labels_of(select_exhaustive(marks)), labels_of(ggm_graph(butterfly)))
})

test_that("the answer is the same on one thread and two, and with ties in any order", {
  set.seed(3)
  x <- mixed_study(100, 9, 0.2)
  for (decomposable in c(FALSE, TRUE)) {
    search <- function() select_exhaustive(x, "bic", decomposable)
    expect_identical(withr::with_options(list(ggmcombine.threads = 1), search()), search())
    r <- matrix(0.2, 5, 5, dimnames = list(letters[1:5], letters[1:5])) + diag(0.8, 5)
    expect_equal(
      labels_of(select_exhaustive(study(cov = r, n = 150), "bic", decomposable)),
      labels_of(select_exhaustive(study(cov = r[5:1, 5:1], n = 150), "bic", decomposable))
    )
  }
})

test_that("with few rows the decomposable search keeps to cliques that have a fit", {
  set.seed(4)
  x <- mixed_study(4, 4)
  graphs <- every_graph(4)
  scores <- over_graphs(graphs, 4, function(edges) {
    if (nrow(edges) == 6 || !edges_are_chordal(edges, 4)) Inf else naive_misfit(x, edges)
  })
  expect_identical(
    select_exhaustive(x, "aic", decomposable = TRUE)$graph$edges,
    best_of(graphs, scores + 2 * rowSums(graphs), 4)
  )
  expect_error(select_exhaustive(x), "decomposable", class = "ggmcombine_error_too_few_rows")
})

test_that("Takeuchi's criterion agrees with its definition", {
  takeuchi <- function(x, edges) {
    z <- scale(x$data) * sqrt(x$n / (x$n - 1))
    sigma <- solve(newton_precision(x$correlation, edges))
    entries <- rbind(cbind(1:4, 1:4), edges)
    basis <- apply(entries, 1, function(e) replace(matrix(0, 4, 4), rbind(e, rev(e)), 1))
    scores <- t(apply(z, 1, function(row) c(sigma - tcrossprod(row)) / 2)) %*% basis
    information <- t(basis) %*% (sigma %x% sigma) %*% basis / 2
    naive_misfit(x, edges) + 2 * sum(diag(solve(information, crossprod(scores) / x$n)))
  }
  set.seed(5)
  graphs <- every_graph(4)
  chordal <- over_graphs(graphs, 4, function(edges) edges_are_chordal(edges, 4))
  differs_from_aic <- replicate(5, {
    x <- study(chain_rows(60, 4, 0.4)[, 4:1] / sqrt(rchisq(60, 3)))
    scores <- over_graphs(graphs, 4, function(edges) takeuchi(x, edges))
    edges <- select_exhaustive(x, "tic")$graph$edges
    expect_identical(edges, best_of(graphs, scores, 4))
    scores[!chordal] <- Inf
    expect_identical(select_exhaustive(x, "tic", TRUE)$graph$edges, best_of(graphs, scores, 4))
    !identical(edges, select_exhaustive(x, "aic")$graph$edges)
  })
  expect_true(any(differs_from_aic))
  matrix_only <- study(cov = chain_covariance(4), n = 50)
  expect_error(select_exhaustive(matrix_only, "tic"), class = "ggmcombine_error_needs_rows")
})

test_that("what can't be done is refused, with an alternative", {
  set.seed(6)
  refused <- function(code) expect_error(code, "select_", class = "ggmcombine_error_size_limit")
  refused(select_exhaustive(chain_rows(50, 13)))
  refused(select_exhaustive(chain_rows(50, 15), decomposable = TRUE))
  refused(select_exhaustive(chain_rows(50, 8), "tic"))
  x <- mixed_study(30, 8)
  refused(best_unrestricted(x, edge_constraints(x$variables), 2, max_fits = 5))
  expect_error(
    select_exhaustive(x, "bic", TRUE, force = ~ a:b + b:c + c:d + a:d, forbid = ~ a:c + b:d),
    class = "ggmcombine_error_constraints"
  )
})
