covariate_rows <- function(n = 60) {
  rows <- data.frame(chain_rows(n, 4), age = runif(n, 20, 70))
  rows$batch <- sample(letters[1:4], n, TRUE)
  rows[1:4] <- rows[1:4] + rows$age / 10 + (rows$batch == "a") * 2
  rows
}

test_that("adjusting equals regression, with its degrees of freedom", {
  set.seed(1)
  rows <- covariate_rows()
  regression <- lm(cbind(x1, x2, x3, x4) ~ age + batch, rows)
  x <- study(rows, adjust = ~ age + batch)
  expected <- study(cov = estVar(regression), n = regression$df.residual + 1)
  fields <- c("variables", "n", "correlation", "sd")
  expect_equal(x[fields], expected[fields], ignore_attr = TRUE)
  expect_equal(pair_table(select_stepwise(x)), pair_table(select_stepwise(expected)))
  expect_equal(study(rows, adjust = c("age", "batch"))[fields], x[fields])
  expect_output(print(x), "60 individuals.*adjusted for age, batch")
  curved <- lm(cbind(x1, x2, x3, x4) ~ poly(age, 2), rows)
  expect_equal(study(rows[1:5], adjust = ~ poly(age, 2))$correlation, unname(cor(resid(curved))))
})

test_that("a matrix gives what its rows give", {
  set.seed(2)
  rows <- covariate_rows()[1:5]
  from_matrix <- study(cor = cor(rows), n = 60, adjust = ~age)
  fields <- c("n", "correlation")
  expect_equal(from_matrix[fields], study(rows, adjust = ~age)[fields])
})

test_that("each study is adjusted alone, with gaps and within one batch", {
  set.seed(3)
  rows <- cbind(covariate_rows(1200), site = rep(c("u", "v"), 600))
  rows$batch[rows$site == "v"] <- "b"
  rows[1:4] <- chain_rows(1200, 4) + rows$age / 10 + (rows$batch == "a") * 2
  rows$x2[1:200] <- NA
  rows$age[1:3] <- NA
  studies <- quietly(as_studies(rows, by = "site", adjust = ~ age + batch))
  expect_equal(vapply(studies, `[[`, 0, "rows"), c(u = 598 - 4, v = 599 - 1))
  fit <- combine_studies(studies)
  expect_lt(max(abs(covariance_matrix(fit) - chain_covariance(4))), 0.08)
  expect_s3_class(bootstrap_edges(fit, 3), "ggm_stability")
})

test_that("ordinal columns are adjusted on their latent scale", {
  set.seed(4)
  age <- rnorm(5000)
  rows <- data.frame(chain_rows(5000, 3) + age > 0.3, age)
  expect_equal(lower_cells(study(rows, adjust = ~age)), c(0.5, 0.25, 0.5), tolerance = 0.1)
})

test_that("faults in the covariates are named", {
  set.seed(5)
  rows <- covariate_rows()
  expect_fault(study(rows, adjust = ~weight), "unknown_variable", "weight")
  expect_fault(study(rows, adjust = x1 ~ age), "argument", "adjust")
  expect_fault(study(cbind(rows[1:5], born = 2020 - rows$age), adjust = ~age), "constant", "born")
  rows$batch <- paste0("b", 1:60)
  expect_fault(study(rows, adjust = ~batch), "too_few_rows")
})
