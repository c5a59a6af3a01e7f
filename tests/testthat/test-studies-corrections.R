test_that("reversing a variable equals scoring it the other way", {
  set.seed(1)
  frames <- list(a = chain_ratings(), b = chain_ratings(), c = chain_ratings())
  flipped <- frames
  flipped$b$x3 <- 6 - flipped$b$x3
  expected <- pair_table(combine_studies(frames))
  expect_equal(pair_table(combine_studies(flipped, reverse = list(b = "x3"))), expected)
  matrices <- as_studies(lapply(flipped, cor), rep(200, 3), reverse = c(b = "x3"))
  expect_equal(matrices$b$correlation, unname(cor(frames$b)))
  everywhere <- as_studies(frames, reverse = "x3")
  expect_equal(everywhere$b[c("correlation", "mean")], study(flipped$b)[c("correlation", "mean")])
  expect_fault(as_studies(frames, reverse = list(d = "x3")), "argument", '"d"')
  expect_fault(as_studies(frames, reverse = "y"), "unknown_variable", '"y"')
})

test_that("the correction for attenuation has Spearman's value and Hunter and Schmidt's variance", {
  sheet <- typed("study,n,r_a_b,alpha_a,alpha_b", "A,400,.3,.8,.7", "B,300,.35,NR,.9")
  one <- fit_graph(as_studies(sheet[1, ], reliability = c(a = 0.8, b = 0.7)), ~ a:b)
  expect_equal(unname(coef(one)), 0.3 / sqrt(0.56))
  expect_equal(edge_table(one)$std_error, (1 - 0.3^2) / sqrt(400 * 0.56))
  expect_message(
    columns <- as_studies(sheet, reliability = c(a = "alpha_a", b = "alpha_b")), "mean of the other"
  )
  expect_equal(lower_cells(columns$B), 0.35 / sqrt(0.72))
  table <- data.frame(a = 0.8, b = c(0.9, 0.7), row.names = c("B", "A"))
  expect_equal(as_studies(sheet, reliability = table)$B, columns$B)
  expect_fault(as_studies(sheet, reliability = c(a = 80)), "argument", "80")
  expect_fault(as_studies(sheet, reliability = c(a = 0.1)), "indefinite", c('"B"', "attenuation"))
})

test_that("corrected partial correlations have the errors that simulation gives", {
  set.seed(2)
  reliability <- c(x1 = 0.6, x2 = 0.8, x3 = 0.7, x4 = 0.9)
  observed <- `diag<-`(chain_covariance(4, 0.6) * sqrt(tcrossprod(reliability)), 1)
  correct <- function(r) `diag<-`(r / sqrt(tcrossprod(reliability)), 1)
  draws <- replicate(4000, {
    -cov2cor(solve(correct(cov2cor(rWishart(1, 2000, observed)[, , 1]))))[lower.tri(observed)]
  })
  table <- pair_table(fit_graph(as_studies(list(observed), 2000, reliability = reliability), NULL))
  expect_equal(table$std_error, apply(draws, 1, sd), tolerance = 0.03)
})
