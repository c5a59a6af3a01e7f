test_that("a study of observations has their moments", {
  x <- study(swiss)
  expect_equal(x$correlation, unname(cor(swiss)))
  expect_equal(x$sd, unname(sapply(swiss, sd)))
  expect_equal(x$mean, unname(colMeans(swiss)))
  expect_identical(x$variables, names(swiss))
  expect_equal(c(x$n, x$rows), c(47, 47))
})

test_that("row numbers from write.csv() are not a variable", {
  set.seed(1)
  rows <- as.data.frame(chain_rows())[-c(3, 9), ]
  expect_message(x <- study(saved_and_read(rows)), class = "ggmcombine_message_row_numbers")
  expect_equal(x$correlation, study(rows)$correlation)
  names(rows)[1] <- "X"
  expect_identical(study(rows)$variables[1], "X")
  expect_warning(study(cbind(id = 1:47, swiss)), class = "ggmcombine_warning_identifier")
})

test_that("text that only spells out a gap or a minus sign is read as numbers", {
  clean <- data.frame(a = c(1, NA, -3, 4, 2.5), b = c(2, 1, -5, 3, 3))
  typed <- data.frame(a = c(" 1", " NA", " -3", " 4", " 2.5"), b = c(2, 1, "\u22125", 3, 3))
  expect_equal(quietly(study(typed)), quietly(study(clean)))
})

test_that("other text is refused with its cause", {
  causes <- list(
    "about 3" = c("1", "about 3", "2"), "dec =" = c("1,5", "2,5", "3"),
    read.csv2 = c("1;2", "3;4", "5;6"), as.numeric = factor(1:3), "`by`" = c("a", "b", "a"),
    "a list" = I(list(1, 2, 3))
  )
  for (cause in names(causes)) {
    expect_fault(study(data.frame(x = 1:3, odd = causes[[cause]])), "not_numeric", c("odd", cause))
  }
})

test_that("square observations are not mistaken for a covariance", {
  set.seed(1)
  expect_equal(study(chain_rows(6) + 1e9)$rows, 6)
  expect_equal(study(abs(chain_rows(6)))$rows, 6)
})

test_that("normal scores follow their formula and ignore increasing transformations", {
  set.seed(1)
  rows <- round(chain_rows(50), 1)
  x <- study(rows, transform = "normal_scores")
  expect_equal(x$correlation, unname(cor(qnorm(apply(rows, 2, rank) / 51))))
  rows <- with_gaps(rows)
  scored <- function(rows) quietly(study(rows, transform = "normal_scores"))
  expect_identical(scored(exp(3 * rows)), scored(rows))
  expect_fault(scored(replace(rows, 1, Inf)), "infinite", "x1")
  expect_fault(scored(cbind(rows, flat = 1)), "constant", "flat")
  expect_fault(study(cov = diag(2), n = 9, transform = "normal_scores"), "needs_rows")
})

test_that("collinear variables are named, and only copies when rows are few", {
  set.seed(1)
  rows <- chain_rows()
  summed <- unaudited(study(cbind(rows, total = rows[, 2] + rows[, 4])))
  expect_identical(collinear_variables(summed), c("x2", "x4", "total"))
  wide <- chain_rows(10, 30)
  expect_silent(warn_collinear(study(wide)))
  wide <- cbind(wide, copy = 5 - 2 * wide[, 7])
  expect_warning(warn_collinear(study(wide)), "x7.*copy", class = "ggmcombine_warning_collinear")
  expect_warning(warn_collinear(study(cov = cov(wide), n = 10)), "x7.*copy")
})

test_that("the shipped data are as documented", {
  expect_length(cooke16$data, 34)
  expect_equal(sum(vapply(cooke16$data, anyNA, NA)), 14)
  expect_equal(dim(khan_genes), c(83, 21))
  expect_equal(c(table(khan_genes$tumour)), c(BL = 11, EWS = 29, NB = 18, RMS = 25))
})
