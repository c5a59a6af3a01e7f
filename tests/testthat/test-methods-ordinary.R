# Inputs at the edges of the ordinary, each with its right answer.

# Rows whose sample covariance is exactly `sigma`.
exact_rows <- function(sigma, n = 200) {
  noise <- withr::with_seed(1, scale(matrix(rnorm(n * ncol(sigma)), n), scale = FALSE))
  `colnames<-`(noise %*% solve(chol(cov(noise)), chol(sigma)), paste0("x", seq_len(ncol(sigma))))
}

chain <- exact_rows(chain_covariance(6))

for (name in names(single_methods)) {
  method <- single_methods[[name]]

  test_that(paste(name, "handles one variable, two, and the empty and complete graphs"), {
    one <- method$run(chain[, 1, drop = FALSE])
    expect_equal(c(covariance_matrix(one)), 1, tolerance = 0.01)
    none <- method$run(exact_rows(diag(1:4)))
    expect_equal(unname(cov2cor(covariance_matrix(none))), diag(4))
    # StARS can't reach a complete graph without passing through instability.
    if (name != "stars") {
      expect_identical(edge_names(method$run(chain[, 1:2])), "x1 x2")
      expect_length(edge_names(method$run(exact_rows(solve(diag(1.4, 3) - 0.4)))), 3)
    }
  })

  test_that(paste(name, "fits few rows, or says which method to use"), {
    wide <- withr::with_seed(2, chain_rows(8, 8))
    fit <- tryCatch(
      suppressWarnings(method$run(wide), "ggmcombine_warning_unstable"),
      ggmcombine_error = identity
    )
    if (method$wide || !inherits(fit, "error")) {
      expect_valid_fit(fit, name)
    } else {
      expect_match(conditionMessage(fit), "select_glasso|select_fincs|direction")
    }
  })

  test_that(paste(name, "uses rows with gaps, even with no complete row"), {
    gapped <- exact_rows(chain_covariance(6), 300)
    gapped[cbind(1:300, 1:6)] <- c(NA, NaN)
    expect_message(fit <- method$run(gapped), class = "ggmcombine_message_missing")
    expect_valid_fit(fit, name)
    expect_true(all(chain_edge_names(6) %in% edge_names(fit)))
    expect_lt(fit$studies[[1]]$n, 220)
  })

  test_that(paste(name, "gives no edge to a pair that was not observed"), {
    apart <- chain
    apart[1:100, 1] <- apart[101:200, 2] <- NA
    inputs <- list(quietly(study(apart)), study(cov = without_cells(cor(chain), 1, 2), n = 200))
    for (x in if (method$rows) inputs[1] else inputs) {
      table <- edge_table(method$run(x))
      expect_false(any(table$from == "x1" & table$to == "x2"))
      expect_true(any(table$from == "x4" & table$to == "x5"))
      expect_fault(method$run(x, force = cbind("x1", "x2")), "unobserved", c("x1", "x2"))
    }
  })
}

test_that("a given graph may be empty or complete", {
  ml <- cov(chain) * 199 / 200
  pairs <- t(combn(colnames(chain), 2))
  expect_equal(covariance_matrix(fit_graph(chain, pairs)), ml)
  expect_equal(covariance_matrix(fit_graph(chain, pairs[0, ])), ml * diag(6))
})

test_that("a tiny penalty on few rows converges or warns", {
  wide <- withr::with_seed(3, chain_rows(10, 30))
  for (select in list(select_glasso, select_adaptive_glasso)) {
    warned <- FALSE
    fit <- withCallingHandlers(select(wide, lambda = 1e-4), ggmcombine_warning = function(w) {
      warned <<- TRUE
      invokeRestart("muffleWarning")
    })
    expect_valid_fit(fit, "tiny penalty")
    expect_identical(fit$converged, !warned)
  }
})

for (name in names(combining_methods)) {
  combine <- combining_methods[[name]]

  test_that(paste(name, "combines any pattern of overlap"), {
    patterns <- list(
      one = list(1:6), same = list(1:6, 1:6), nested = list(1:6, 2:4), sliding = list(1:4, 3:6),
      single = list(1:6, 3), pairs = list(1:2, 2:3, 3:4, 4:5, 5:6)
    )
    for (pattern in names(patterns)) {
      frames <- lapply(patterns[[pattern]], function(set) chain[, set, drop = FALSE])
      fit <- unaudited(combine(frames))
      expect_identical(edge_names(fit), chain_edge_names(6), info = pattern)
      expect_equal(unname(cov2cor(covariance_matrix(fit))), unname(cor(chain)), tolerance = 1e-4)
    }
    expect_warning(
      fit <- combine(list(a = chain[, 1:3], b = chain[, 4:6])),
      class = "ggmcombine_warning_no_overlap"
    )
    expect_identical(edge_names(fit), chain_edge_names(6)[-3])
    expect_equal(sum(edge_table(fit, all = TRUE)$status == "unobserved"), 9)
  })

  test_that(paste(name, "uses every reported cell of matrices with gaps"), {
    r <- cor(chain)
    fit <- combine(list(without_cells(r, 1:2, 2:3), without_cells(r, 2, 3)), n = c(300, 500))
    table <- edge_table(fit, all = TRUE)
    cell <- function(from, to) table[table$from == from & table$to == to, ]
    expect_equal(c(cell("x1", "x2")$n, cell("x2", "x3")$n, cell("x3", "x4")$n), c(500, 0, 800))
    expect_identical(cell("x2", "x3")$status, "unobserved")
    expect_valid_fit(fit, name)
  })
}

test_that("published collections go through the default call", {
  for (name in c("cooke16.csv", "roorda11.csv")) {
    fit <- quietly(combine_studies(read.csv(real_data_path(name)), indefinite = "repair"))
    expect_valid_fit(fit, name)
  }
  expect_valid_fit(quietly(combine_studies(ovarian_cohorts())), "ovarian")
})
