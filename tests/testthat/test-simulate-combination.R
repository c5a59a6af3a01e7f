# Keeps the pairs whose sample partial correlation exceeds a threshold.
threshold_selector <- function(x, threshold = 0.15) {
  partials <- abs(stats::cov2cor(solve(stats::cov(x$data)))) > threshold
  diag(partials) <- FALSE
  ggm_graph(matrix(partials, nrow(partials), dimnames = list(x$variables, x$variables)))
}

chain_sets <- list(left = 1:3, right = c(5, 4, 3, 2))

simulate_chain <- function(n = 80, ..., select = threshold_selector, runs = 30) {
  simulate_combination(chain_covariance(5), chain_sets, n, select, runs, ...)
}

# The studies that a selector was given, in order.
samples_seen <- function(...) {
  seen <- list()
  result <- simulate_chain(..., select = function(x) {
    seen[[length(seen) + 1]] <<- x
    threshold_selector(x)
  })
  list(result = result, studies = matrix(seen, nrow = 3))
}

test_that("counts and means are those of a plain loop over the same samples", {
  set.seed(1)
  seen <- samples_seen(n = c(40, 60))
  graphs <- array(lapply(seen$studies, threshold_selector), dim(seen$studies))
  chain <- function(nodes) ggm_graph(cbind(head(nodes, -1), nodes[-1]))
  truths <- lapply(list(1:5, 1:3, 2:5), function(set) chain(paste0("x", set)))
  compared <- Map(compare_graphs, graphs, truths)
  measure <- function(name) matrix(vapply(compared, function(x) x[[name]] + 0, 0), nrow = 3)
  exact <- measure("wrong_edges") == 0
  expected <- c(rowSums(exact), sum(exact[2, ] & exact[3, ]))
  expect_equal(seen$result$counts, setNames(expected, c("whole", "left", "right", "combined")))
  expect_equal(unname(seen$result$errors), sqrt(expected * (30 - expected) / 30))
  accuracy <- seen$result$accuracy
  for (name in c("precision", "recall", "wrong_edges")) {
    expect_equal(accuracy[[name]][1:3], rowMeans(measure(name)))
    expect_equal(accuracy[[paste0(name, "_se")]][1], sd(measure(name)[1, ]) / sqrt(30))
  }
  unions <- apply(graphs[2:3, ], 2, combine_graphs, "union")
  wrong <- vapply(unions, function(graph) compare_graphs(graph, truths[[1]])$wrong_edges, 0)
  expect_equal(accuracy["composed", "wrong_edges"], mean(wrong))
})

test_that("the loss is the Kullback-Leibler divergence of the fit from the truth", {
  loss <- function(fit) {
    variables <- fit$graph$nodes
    product <- precision_matrix(fit) %*% chain_covariance(5)[variables, variables]
    (sum(diag(product)) - log(det(product)) - length(variables)) / 2
  }
  set.seed(2)
  seen <- samples_seen(runs = 1)
  fits <- lapply(seen$studies, function(x) fit_graph(x, threshold_selector(x)))
  union <- fit_graph(seen$studies[[1]], combine_graphs(fits[2:3], "union"))
  expect_equal(seen$result$accuracy$loss, vapply(c(fits, list(union)), loss, 0))
  seen <- samples_seen(n = c(40, 60), runs = 1)
  union <- combine_graphs(lapply(seen$studies[2:3], threshold_selector), "union")
  fit <- fit_graph(seen$studies[2:3], union, effects = "fixed", scale = "common")
  expect_equal(seen$result$accuracy["composed", "loss"], loss(fit), tolerance = 1e-5)
})

test_that("batches of stepwise searches equal calls of select_stepwise()", {
  settings <- list(
    list(coherent = TRUE), list(direction = "forward", criterion = "ebic"),
    list(direction = "both", alpha = 0.3, decomposable = TRUE)
  )
  simulate_with <- function(select, args) {
    set.seed(7)
    simulate_chain(c(20, 25), select = select, select_args = args, runs = 230)
  }
  one_at_a_time <- function(x, ...) select_stepwise(x, ...)
  for (args in settings) {
    expect_equal(simulate_with(select_stepwise, args), simulate_with(one_at_a_time, args))
  }
})

test_that("the graphs of a batch are joined run by run", {
  set.seed(8)
  draw <- function(set) {
    lapply(runif(20, 0, 2), function(degree) simulate_graph(length(set), "random", degree)$edges)
  }
  sets <- list(c("c", "a", "b"), c("d", "b", "c", "e"))
  edges <- lapply(sets, draw)
  expected <- lapply(1:20, function(run) {
    graphs <- Map(new_graph, sets, lapply(edges, `[[`, run))
    ggm_graph(combine_graphs(graphs, "union"), letters[1:5])$edges
  })
  expect_identical(union_each_run(edges, sets, letters[1:5]), expected)
})

test_that("balanced sets share their rows, and unbalanced ones divide them", {
  balanced <- samples_seen(runs = 1)$studies
  expect_identical(c(balanced[[3]]$data), c(balanced[[1]]$data[, 5:2]))
  unbalanced <- samples_seen(n = c(10, 15), runs = 1)$studies
  expect_identical(c(unbalanced[[2]]$data), c(unbalanced[[1]]$data[1:10, 1:3]))
  expect_identical(c(unbalanced[[3]]$data), c(unbalanced[[1]]$data[11:25, 5:2]))
})

test_that("the whole and the sets take their own settings", {
  set.seed(3)
  result <- simulate_chain(select_args = list(threshold = 0), whole_args = list(threshold = 1))
  expect_equal(result$accuracy$recall, c(0, 1, 1, 1))
  expect_equal(result$accuracy$wrong_edges, c(4, 1, 3, 4))
})

test_that("each rule and the joint method agree with combine_studies() on the same samples", {
  wrong <- function(fit) compare_graphs(fit, simulate_graph(5))$wrong_edges
  for (conflict in c("union", "majority", "intersection", "likelihood")) {
    set.seed(4)
    seen <- samples_seen(n = c(25, 30), runs = 6, conflict = conflict, joint = TRUE)
    direct <- apply(seen$studies[2:3, ], 2, function(studies) {
      composed <- combine_studies(studies, select = threshold_selector, conflict = conflict)
      c(wrong(composed), wrong(combine_studies(studies)))
    })
    expect_equal(seen$result$accuracy[c("composed", "joint"), "wrong_edges"], rowMeans(direct))
  }
})

test_that("a failed run is counted as wrong and reported", {
  calls <- 0
  unreliable <- function(x) {
    if (length(x$variables) == 3 && (calls <<- calls + 1) %% 5 == 0) stop("no {luck}")
    ggm_graph(cbind(head(x$variables, -1), x$variables[-1]))
  }
  expect_warning(
    result <- simulate_chain(select = unreliable), "6 runs failed",
    class = "ggmcombine_warning_runs"
  )
  expect_identical(result$counts, c(whole = 30L, left = 24L, right = 30L, combined = 24L))
  expect_identical(result$accuracy$failed, c(0L, 6L, 0L, 6L))
  expect_equal(
    result$problems,
    data.frame(run = 5 * 1:6, step = "left", type = "error", message = "no {luck}")
  )
  expect_output(print(result), "6 runs failed")
})

test_that("a graph with no fit is still judged on its edges", {
  complete <- function(x) ggm_graph(t(combn(x$variables, 2)))
  expect_warning(result <- simulate_chain(4, select = complete, runs = 2), "gave a warning")
  expect_equal(result$accuracy$wrong_edges, c(6, 1, 3, 4))
  expect_identical(is.na(result$accuracy$loss), c(TRUE, FALSE, TRUE, TRUE))
})

test_that("one seed gives one result under every plan", {
  skip_on_cran()
  withr::defer(future::plan(future::sequential))
  simulate_under <- function(...) {
    future::plan(...)
    set.seed(5)
    list(simulate_chain(c(30, 40), select = select_stepwise, runs = 40), runif(1))
  }
  sequential <- simulate_under(future::sequential)
  expect_identical(simulate_under(future::multisession, workers = 2), sequential)
  expect_identical(simulate_under(future::cluster, workers = rep("localhost", 3)), sequential)
})

test_that("runs report progress", {
  done <- 0
  withr::local_options(progressr.enable = TRUE)
  withCallingHandlers(
    simulate_chain(runs = 7),
    progression = function(condition) {
      if (condition$type == "update") done <<- done + condition$amount
    }
  )
  expect_equal(done, 7)
})

test_that("wrong arguments stop the simulation at once", {
  refused <- function(...) expect_error(simulate_chain(...), class = "ggmcombine_error")
  refused(select = "stepwise")
  refused(select = select_stepwise, select_args = list(alhpa = 0.1))
  refused(select_args = list(0.1))
  refused(n = 1:3)
  refused(tau = 0.1)
  refused(runs = 1e7)
  refused(truth = ~ x1:y)
})

test_that("a result prints on one screen and plots, with any number of sets", {
  set.seed(6)
  sets <- lapply(1:30, function(first) first + 0:2)
  result <- simulate_combination(chain_covariance(32), sets, 200, threshold_selector, runs = 2)
  expect_length(result$counts, 32)
  expect_lte(length(capture.output(print(result))), 24)
  expect_setequal(ggplot2::layer_data(plot(result), 2)$PANEL, factor(1:5))
})
