# Inputs that must end in a classed error that names the cause, the study and the variables.

rows <- withr::with_seed(1, chain_rows())
frame <- as.data.frame(rows)
r <- cor(rows)

fault <- function(input, kind, ...) list(input = input, kind = kind, words = c(...))

bad_rows <- list(
  infinite = fault(replace(rows, 205, Inf), "infinite", "x2"),
  constant = fault(transform(frame, x3 = 0.1), "constant", "x3"),
  character = fault(cbind(frame, who = paste0("p", 1:200)), "not_numeric", "who", "row names"),
  factor = fault(cbind(frame, site = factor(c("a", "b"))), "not_numeric", "site", "by"),
  date = fault(cbind(frame, day = as.Date("2020-01-01") + 1:200), "not_numeric", "day"),
  duplicate_names = fault(setNames(frame, paste0("x", c(1:5, 2))), "names", "x2"),
  two_rows = fault(rows[1:2, ], "too_few_rows", "3 rows"),
  covariance = fault(cov(rows), "covariance_as_data", "cov ="),
  triangle = fault(replace(r, upper.tri(r), NA), "covariance_as_data", "cov ="),
  vector = fault(rows[, 1], "argument", "data frame")
)

bad_matrices <- list(
  observations = fault(rows, "data_as_covariance", "study(data)"),
  square_observations = fault(rows[1:6, ], NULL, "study(data)"),
  asymmetric = fault(replace(r, 2, 0.1), "asymmetric", "x1", "x2"),
  zero_triangle = fault(r * lower.tri(r, diag = TRUE), "asymmetric", "zeros"),
  beyond_one = fault(with_cell(r, 2, 5, -1.2), "beyond_one", "x2", "x5", "-1.2"),
  indefinite = fault(with_cell(r, 1, 3, -0.9), "indefinite", "-0.", "drop", "repair")
)

chain_graph <- ~ x1:x2 + x2:x3 + x3:x4
on_one_study <- c(
  lapply(single_methods, `[[`, "run"),
  study = study, split_study = function(x, ...) split_study(x, list(1:2), ...),
  lapply(
    list(fit = fit_graph, evidence = log_marginal_likelihood, mean = posterior_mean,
         draws = posterior_draws),
    function(run) function(x, ...) run(x, chain_graph, ...)
  )
)
on_several <- c(
  combining_methods, as_studies = as_studies, fit = function(x, ...) fit_graph(x, chain_graph, ...)
)

for (case in names(bad_rows)) {
  test_that(paste("every function refuses observations with the fault:", case), {
    bad <- bad_rows[[case]]
    for (name in names(on_one_study)) {
      expect_fault(on_one_study[[name]](bad$input), bad$kind, bad$words, name)
    }
    for (name in names(on_several)) {
      studies <- list(padua = rows, oslo = bad$input)
      expect_fault(on_several[[name]](studies), bad$kind, c("oslo", bad$words), name)
    }
  })
}

test_that("faulty matrices and sample sizes are refused", {
  for (case in names(bad_matrices)) {
    bad <- bad_matrices[[case]]
    expect_fault(study(cov = bad$input, n = 200), bad$kind, bad$words, case)
    studies <- list(padua = r, oslo = bad$input)
    expect_fault(combine_studies(studies, n = c(9, 200)), bad$kind, c("oslo", bad$words), case)
  }
  for (n in list(NULL, NA, -5, 2, c(10, 20), "200")) {
    expect_fault(study(cov = r, n = n), "argument", "`n`")
  }
  for (n in list(50, c(50, NA), c(50, -5), c(50, 60, 70))) {
    expect_fault(combine_studies(list(r, r), n = n), "argument", "`n`")
  }
  expect_fault(study(r, n = 200), "argument", "cov =")
  long <- data.frame(study = "oslo", n = 50, var1 = c("a", "b"), var2 = c("b", "a"), r = 2:3 / 10)
  expect_fault(combine_studies(long), "duplicate_pair", c("oslo", '"a"', '"b"', "0.2", "0.3"))
})

test_that("studies are never matched by position or by a near miss", {
  for (name in names(on_several)) {
    run <- function(other) on_several[[name]](list(padua = rows, oslo = other))
    expect_fault(run(unname(rows)), "names", "oslo", name)
    for (near in c("X1", "x 1", "x1 ")) {
      expect_fault(run(setNames(frame, c(near, names(frame)[-1]))), "names", c("oslo", near), name)
    }
  }
})

test_that("collinear columns stop a method that needs the inverse, and warn in any other", {
  for (extra in list(rows[, 2], rows[, 2] - rows[, 5])) {
    collinear <- cbind(rows, extra)
    for (method in methods_where("inverse")) {
      expect_fault(unaudited(method$run(collinear)), "collinear", c("x2", "extra"))
    }
    for (name in names(methods_where("inverse", FALSE))) {
      first <- rlang::catch_cnd(single_methods[[name]]$run(collinear), c("warning", "error"))
      expect_match(class(first)[1], "^ggmcombine_(warning|error)_collinear$", info = name)
      expect_match(conditionMessage(first), "x2.*extra", info = name)
    }
    for (name in names(combining_methods)) {
      studies <- list(padua = rows[1:100, ], oslo = collinear[-(1:100), ])
      first <- rlang::catch_cnd(combining_methods[[name]](studies), c("warning", "error"))
      expect_match(conditionMessage(first), "oslo.*x2.*extra", info = name)
    }
  }
})

test_that("a method that needs rows says so when given a matrix", {
  x <- study(cov = r, n = 200)
  for (method in methods_where("rows")) expect_fault(method$run(x), "needs_rows")
  expect_fault(select_exhaustive(study_columns(x, c("x1", "x2")), criterion = "tic"), "needs_rows")
})

test_that("faulty penalties are refused", {
  singular <- withr::with_seed(2, chain_rows(10, 30))
  for (select in list(select_glasso, select_adaptive_glasso, select_neighbourhood)) {
    for (lambda in list(-0.1, NA, NA_real_, c(0.1, -1), "0.1")) {
      expect_fault(select(rows, lambda = lambda), "argument", "lambda")
    }
    expect_fault(select(singular, lambda = 0), NULL, "lambda")
  }
})

test_that("faulty constraints and misspelt arguments are refused", {
  edge <- cbind("x1", "x2")
  selectors <- c(lapply(single_methods, `[[`, "run"), lapply(combining_methods, function(run) {
    function(x, ...) run(list(x[1:100, ], x[-(1:100), ]), ...)
  }))
  for (name in names(selectors)) {
    run <- function(...) selectors[[name]](rows, ...)
    expect_fault(run(force = edge, forbid = edge), "constraints", "x1 -- x2", name)
    expect_fault(run(force = cbind("x1", "x9")), "unknown_variable", "x9", name)
    expect_fault(run(forbid = cbind("x9", "x1")), "unknown_variable", "x9", name)
  }
  for (run in on_one_study) expect_fault(run(rows, lamda = 1), "argument", "lamda")
  for (run in on_several) expect_fault(run(list(rows), efects = 1), "argument", "efects")
  expect_fault(fit_graph(rows, ~ x1:x9), "unknown_variable", "x9")
})
