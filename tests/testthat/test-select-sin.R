test_that("p-values are those of the SIN package on the fowl bones", {
  read <- function(file) {
    as.matrix(read.csv(real_data_path("fowl_bones", file), row.names = 1, check.names = FALSE))
  }
  x <- study(cov = read("cor.csv"), n = 276)
  for (adjust in c("holm", "sidak")) {
    expected <- read(paste0("sin_pvalues_", adjust, ".csv"))
    fit <- select_sin(x, adjust = adjust)
    expect_equal(round(fit$p_values, 7), expected)
    expect_equal(which(adjacency_matrix(fit) != 0), which(expected <= 0.05))
  }
})

test_that("forced and forbidden pairs are left out of the tests", {
  set.seed(1)
  x <- study(chain_rows(60, 4))
  fit <- select_sin(x, adjust = "sidak", force = ~ x1:x4, forbid = ~ x1:x2)
  plain <- 2 * pnorm(-sqrt(60 - 5) * abs(atanh(cov2cor(solve(x$correlation))[2, 4])))
  expect_equal(fit$p_values["x2", "x4"], 1 - (1 - plain)^4)
  expect_equal(is.na(fit$p_values["x1", ]), c(x1 = TRUE, x2 = TRUE, x3 = FALSE, x4 = TRUE))
  expect_equal(c("x1 x4", "x1 x2") %in% labels_of(fit), c(TRUE, FALSE))
})

test_that("one variable is an ordinary case, and too few rows are refused", {
  set.seed(2)
  expect_equal(nrow(select_sin(chain_rows(20, 1))$graph$edges), 0)
  expect_error(select_sin(chain_rows(7, 6)), class = "ggmcombine_error_too_few_rows")
})
