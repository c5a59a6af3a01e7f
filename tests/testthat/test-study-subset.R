test_that("a study of some rows or columns equals one made afresh", {
  set.seed(1)
  for (rows in list(chain_rows(60), with_gaps(chain_rows(60)))) {
    for (transform in c("none", "normal_scores")) {
      afresh <- function(rows) read_rows(rows, transform)
      picked <- sample(60, replace = TRUE)
      expect_equal(expect_silent(study_rows(afresh(rows), picked)), afresh(rows[picked, ]))
      expect_equal(study_columns(afresh(rows), c("x5", "x2", "x3")), afresh(rows[, c(5, 2, 3)]))
    }
  }
})

test_that("a variable that is constant or absent in some rows stays in their study", {
  set.seed(2)
  rows <- cbind(chain_rows(30, 3), rare = c(1, rep(0, 29)), late = c(1:3, rep(NA, 27)))
  x <- quietly(study(rows))
  part <- study_rows(x, 4:30)
  expect_equal(part$correlation[4:5, ], diag(5)[4:5, ])
  expect_equal(part$sd[4:5], x$sd[4:5])
  expect_identical(part$unobserved, cbind(1:4, 5L))
  expect_equal(study_rows(study(rows[, 1:4]), 4:30)$correlation, part$correlation[1:4, 1:4])
})

test_that("resamples of a matrix are Wishart and keep its gaps", {
  set.seed(3)
  s <- 4 * chain_covariance(3)
  x <- study(cov = s, n = 21)
  draws <- replicate(2000, with(resample_study(x), correlation[1, 2] * sd[1] * sd[2]))
  expect_equal(mean(draws), s[1, 2], tolerance = 0.03)
  expect_equal(var(draws), (s[1, 2]^2 + 16) / 20, tolerance = 0.1)

  gapped <- resample_study(study(cov = without_cells(s, 1, 3), n = 21))
  expect_identical(gapped$unobserved, cbind(1L, 3L))
  expect_equal(solve(gapped$correlation)[1, 3], 0)
  small <- resample_study(study(cov = cor(chain_rows(10, 30)), n = 10))
  expect_equal(c(small$rows, qr(small$correlation)$rank), c(10, 9))
})
