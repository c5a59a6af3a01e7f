test_that("the joint search finds the best of all graphs in small problems", {
  set.seed(1)
  for (run in 1:4) {
    sigma <- simulate_covariance(simulate_graph(4, "cycle"), c(0.1, 0.3))
    studies <- as_studies(simulate_studies(sigma, list(1:3, 2:4, 1:4), 70, scale = "study"))
    fit <- combine_studies(studies, effects = "fixed", ebic_gamma = 0.25)
    pairs <- edge_table(fit, all = TRUE)
    bartlett <- pairs$n / (pairs$n - pairs$n / 70 - 1.5)
    penalties <- (log(pairs$n) + log(4)) * bartlett
    subsets <- as.matrix(expand.grid(rep(list(c(FALSE, TRUE)), 6)))
    criteria <- apply(subsets, 1, function(kept) {
      graph <- ggm_graph(pairs[kept, 1:2], nodes = colnames(sigma))
      sum(penalties[kept]) - 2 * logLik(fit_graph(studies, graph, effects = "fixed"))
    })
    expect_identical(pairs$status == "present", unname(subsets[which.min(criteria), ]))
  }
})

test_that("the joint search pools evidence that no study has alone", {
  set.seed(2)
  frames <- simulate_studies(chain_covariance(8, 0.3), rep(list(1:8), 30), 7, scale = "study")
  expect_lte(compare_graphs(combine_studies(frames), simulate_graph(8, "chain"))$wrong_edges, 1)
})

test_that("a search on windows and screened pairs recovers the graph at any thread count", {
  set.seed(3)
  truth <- simulate_graph(610, "chain")
  studies <- as_studies(chain_studies(list(1:400, 200:610), n = 150))
  fit <- combine_studies(studies)
  errors <- compare_graphs(fit, truth)
  expect_identical(errors$false_negatives, 0L)
  expect_lt(errors$false_positives, 0.03 * 609)
  withr::local_options(ggmcombine.threads = 1)
  expect_identical(combine_studies(studies)$precision, fit$precision)
})

test_that("both methods honour force and forbid, and leave unobserved pairs alone", {
  set.seed(4)
  frames <- chain_studies()
  for (method in c("joint", "compose")) {
    fit <- combine_studies(frames, method, force = ~ x1:x4, forbid = ~ x2:x3)
    table <- edge_table(fit, all = TRUE)
    status <- setNames(table$status, paste(table$from, table$to))
    expect_identical(
      unname(status[c("x1 x4", "x2 x3", "x1 x6")]), c("present", "absent", "unobserved")
    )
    expect_error(
      combine_studies(frames, method, force = ~ x1:x6),
      class = "ggmcombine_error_unobserved"
    )
  }
})

test_that("each conflict rule settles a dispute in its own way", {
  set.seed(5)
  frames <- chain_studies(list(a = 1:3, b = 1:3, c = 1:4), n = c(100, 100, 300))
  # The two small studies add a false edge, and the large one misses a true one.
  select <- function(x) if (x$n == 100) ~ x1:x2:x3 else ~ x1:x2 + x3:x4
  by_rule <- function(rule) edge_names(combine_studies(frames, select = select, conflict = rule))
  expect_identical(by_rule("union"), c("x1 x2", "x1 x3", "x2 x3", "x3 x4"))
  expect_identical(by_rule("intersection"), c("x1 x2", "x3 x4"))
  expect_identical(by_rule("majority"), c("x1 x2", "x3 x4"))
  expect_identical(by_rule("likelihood"), c("x1 x2", "x2 x3", "x3 x4"))
  expect_error(by_rule("error"), class = "ggmcombine_error_conflict")
  expect_identical(nrow(combine_studies(frames, select = select)$check$conflicts), 2L)
})

test_that("a composition keeps each study's own selection, made with select_args", {
  set.seed(6)
  frames <- chain_studies()
  fit <- combine_studies(frames, select = select_stepwise, select_args = list(alpha = 0.6))
  expect_identical(
    lapply(fit$selections, edge_names),
    lapply(frames, function(frame) edge_names(select_stepwise(frame, alpha = 0.6)))
  )
})

test_that("a study does not vote on a cell that it left out", {
  set.seed(7)
  matrices <- list(small = cor(chain_rows(100, 3)), large = cor(chain_rows(900, 3)))
  matrices$large[1, 2] <- matrices$large[2, 1] <- NA
  fit <- suppressMessages(combine_studies(matrices, n = c(100, 900), conflict = "intersection"))
  expect_true("x1 x2" %in% edge_names(fit))
})

test_that("arguments of the composition are refused for the joint search", {
  set.seed(8)
  frames <- chain_studies()
  expect_error(combine_studies(frames, "joint", select_sin), class = "ggmcombine_error_argument")
  expect_error(combine_studies(frames, ebic_gama = 1), class = "ggmcombine_error_argument")
  expect_error(combine_studies(frames, select = "mean"), class = "ggmcombine_error_argument")
})

test_that("a selector's error names its study", {
  set.seed(9)
  frames <- chain_studies(list(wide = 1:8, long = 1:3), n = c(5, 50))
  expect_error(combine_studies(frames, select = select_sin), "wide", class = "ggmcombine_error")
})

test_that("the default gamma matches the density of the graph", {
  set.seed(10)
  fit <- combine_studies(chain_studies(list(1:40, 1:40), n = 500))
  expect_equal(4 * fit$ebic_gamma * log(40), 2 * log((780 - 39) / 39), tolerance = 0.05)
  dense <- simulate_studies(chain_covariance(4, 0) + 1, list(1:4, 1:4), 500)
  expect_identical(combine_studies(dense)$ebic_gamma, 0)
})

test_that("wide studies with peculiar correlations are shrunk, and then predict a new one better", {
  set.seed(11)
  # Every study has the chain, and strong pairs of its own choosing besides.
  draw_study <- function() {
    rows <- chain_rows(30, 60, 0.4)
    for (k in sample(30, 15)) rows[, 2 * k] <- rows[, 2 * k] + 3 * rows[, (2 * k + 20) %% 60 + 1]
    as.data.frame(scale(rows))
  }
  frames <- replicate(3, draw_study(), simplify = FALSE)
  fits <- lapply(c(TRUE, FALSE), function(shrink) combine_studies(frames, shrink = shrink))
  expect_identical(fits[[1]]$graph, fits[[2]]$graph)
  expect_equal(coef(fits[[2]]), coef(fit_graph(frames, fits[[2]])), tolerance = 1e-6)
  fresh <- replicate(20, draw_study(), simplify = FALSE)
  losses <- vapply(fits, function(fit) {
    plain_joint_deviance(covariance_matrix(fit), fresh, list(rep(1, 60)))
  }, 0)
  expect_lt(losses[1], losses[2])
  expect_output(print(fits[[1]]), "shrunk")

  errors <- lapply(fits, function(fit) edge_table(fit)$std_error)
  shrunk_by <- unname(coef(fits[[2]]) - coef(fits[[1]]))
  expect_equal(errors[[1]]^2, errors[[2]]^2 + shrunk_by^2, tolerance = 0.02)
  expect_equal(confint(fits[[1]]), confint(fits[[2]]), tolerance = 0.02)
})

test_that("the imaginary study acts as one whose correlations are the identity matrix", {
  set.seed(12)
  studies <- as_studies(list(a = chain_rows(40, 12)[, 1:9], b = chain_rows(50, 12)[, 4:12]))
  model <- joint_model(studies, "fixed", "study")
  edges <- setdiff_edges(simulate_graph(12, "random")$edges, studies_unobserved(studies), 12)
  fit_with <- function(block) {
    model[c("blocks", "weights")] <- list(c(model$blocks, list(block)), c(model$weights, 25))
    fit_joint(model, edges)$precision
  }
  block <- uncorrelated_block(list(diagonal = rep(1, 12), edges = edges))
  expect_lt(nrow(block$root), 12)
  expect_equal(fit_with(block), fit_with(replace(block, "root", list(diag(12)))), tolerance = 1e-7)
})

ovarian_cohorts <- function() {
  names <- c("GSE12418", "GSE12470", "GSE19829.GPL8300", "GSE51088", "GSE6822", "GSE8842")
  lapply(names, function(name) {
    path <- real_data_path("ovarian", paste0(name, ".csv")) # nolint: object_usage_linter.
    genes <- read.csv(path)[-(1:2)]
    as.data.frame(scale(genes[colSums(is.na(genes)) == 0]))
  })
}

test_that("close moves among ovarian genes are not decided by the order of the input", {
  cohorts <- ovarian_cohorts()[-2]
  fit <- combine_studies(cohorts, shrink = FALSE)
  set.seed(1)
  for (run in 1:2) {
    shuffled <- lapply(sample(cohorts), function(genes) genes[sample(ncol(genes))])
    expect_equal(compare_graphs(combine_studies(shuffled, shrink = FALSE), fit)$wrong_edges, 0)
  }
})

test_that("the default fit of five ovarian cohorts predicts the sixth better than independence", {
  cohorts <- ovarian_cohorts()
  sigma <- covariance_matrix(combine_studies(cohorts[-3]))
  held_out <- cohorts[[3]][names(cohorts[[3]]) %in% colnames(sigma)]
  loss <- function(sigma) plain_joint_deviance(sigma, list(held_out), list(rep(1, ncol(held_out))))
  expect_lt(loss(sigma), loss(sigma * diag(nrow(sigma))))
})

test_that("a near copy is joined to its original, and a nearer one draws a warning", {
  set.seed(12)
  with_copy <- function(noise) {
    lapply(simulate_studies(chain_covariance(4), list(1:4, 2:4), 200), function(frame) {
      cbind(frame, copy = frame$x3 + noise * rnorm(200))
    })
  }
  expect_true("copy x3" %in% edge_names(combine_studies(with_copy(3e-3))))
  expect_warning(combine_studies(with_copy(1e-4)[1]), class = "ggmcombine_warning_collinear")
})

test_that("composition searches both ways by EBIC, and the paper's tests are one argument away", {
  set.seed(20)
  studies <- as_studies(chain_studies(list(a = 1:12, b = 9:20), 300))
  default <- combine_studies(studies, conflict = "union")
  papers <- combine_studies(studies, conflict = "union", select = select_stepwise)
  expect_equal(papers$selections$a$graph, select_stepwise(studies$a)$graph)
  wrong <- function(fit) compare_graphs(fit, chain_graph_on(paste0("x", 1:20)))$wrong_edges
  expect_lt(wrong(default), wrong(papers))
})
