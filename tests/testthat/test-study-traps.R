expect_audit <- function(code, kind, words) {
  warnings <- list()
  withCallingHandlers(quietly(code), warning = function(warning) {
    warnings <<- c(warnings, list(warning))
    invokeRestart("muffleWarning")
  })
  kinds <- vapply(warnings, function(warning) class(warning)[1], "")
  expect_identical(kinds, paste0("ggmcombine_warning_", kind))
  for (word in words) expect_match(conditionMessage(warnings[[1]]), word, fixed = TRUE)
}

test_that("codes for missing values are named", {
  set.seed(1)
  for (code in c(9, 99, 999, -1, -9, -99, 98)) {
    expect_audit(study(`[<-`(chain_ratings(), 1:4, 3, code)), "missing_code", c("x3", code))
  }
  ages <- transform(chain_ratings(), x2 = replace(round(runif(200, 18, 70)), 7, 999))
  expect_audit(study(ages), "missing_code", c("x2", "999"))
  expect_silent(study(transform(chain_ratings(), x2 = sample(0:9, 200, TRUE), x3 = x3 - 2)))
  expect_silent(study(transform(chain_ratings(), x2 = c(99, round(runif(199, 20, 95))))))
})

test_that("SPSS's declared missing values and value labels are used", {
  skip_if_not_installed("haven")
  set.seed(2)
  rows <- chain_ratings()
  expected <- quietly(study(`[<-`(rows, 1:20, 1, NA)))$correlation
  rows$x1 <- haven::labelled_spss(replace(rows$x1, 1:20, 8:9), c(no = 1), na_range = c(8, Inf))
  path <- withr::local_tempfile(fileext = ".sav")
  haven::write_sav(cbind(rows, site = haven::labelled(rep(1:2, 100), c(Oslo = 1, Padua = 2))), path)
  saved <- haven::read_sav(path, user_na = TRUE)
  expect_equal(quietly(study(saved[1:6]))$correlation, expected)
  expect_named(expect_silent(quietly(as_studies(saved, by = "site"))), c("Oslo", "Padua"))
})

test_that("totals are named, however they are rounded", {
  set.seed(3)
  rows <- chain_ratings(300, 8)
  totals <- list(
    rowSums(rows[1:6]), round(rowMeans(rows[1:6]), 2), round(rowMeans(rows[1:6])),
    rows$x1 + rows$x2 + (6 - rows$x5)
  )
  for (score in totals) expect_audit(study(cbind(score, rows)), "collinear", c("score", "x1", "x2"))
  expect_silent(study(cbind(rows, like = rowMeans(rows[1:6]) + rnorm(300, sd = 0.1))))
})

test_that("identifiers are named, and a real X is kept", {
  set.seed(4)
  rows <- chain_ratings()
  expect_audit(study(cbind(rows, nummer = 101:300)), "identifier", "nummer")
  expect_audit(study(cbind(rows, ResponseId = sample(1e5, 200))), "identifier", "ResponseId")
  expect_silent(study(cbind(rows, year = 1801:2000, lipid = sample(1e3, 200))))
  expect_identical(study(data.frame(X = 1:30, Y = rnorm(30)))$variables, c("X", "Y"))
  doses <- data.frame(X = c(1, 2, 5, 10, 20, 50), b = rnorm(6))
  expect_identical(suppressWarnings(study(doses))$variables, c("X", "b"))
  expect_named(quietly(study(saved_and_read(rows[-(5:9), ])))$data[1, ], names(rows))
})

test_that("a wild row is named", {
  set.seed(5)
  expect_audit(study(`[<-`(chain_rows(), 11, 2, 172)), "wild_row", c("11", "x2"))
  expect_audit(study(`[<-`(chain_rows(200, 20), 11, , 7)), "wild_row", "11")
})

test_that("clean real data raise no warning", {
  clean <- list(
    swiss, mtcars, iris[1:4], trees, rock, attitude, LifeCycleSavings, USArrests, USJudgeRatings,
    airquality, quakes, stackloss, longley, state.x77, faithful, EuStockMarkets, freeny[-1]
  )
  for (data in clean) expect_silent(quietly(study(data)))
  expect_silent(quietly(as_studies(cooke16, indefinite = "drop")))
})

test_that("a sample entered twice is named, and chance agreement is not", {
  set.seed(6)
  matrices <- replicate(200, round(cor(chain_rows(90, 4)), 2), FALSE)
  expect_silent(as_studies(matrices, rep(90, 200)))
  r <- cor(chain_rows(90, 5))
  twice <- c(matrices, list(thesis = round(r, 3), article = round(r[4:1, 4:1], 2)))
  expect_audit(as_studies(twice, rep(90, 202)), "same_sample", c("thesis", "article"))
})

test_that("names that nearly match are named, or joined where they are the same", {
  set.seed(7)
  named <- function(...) lapply(c(...), function(name) setNames(chain_ratings(60, 2), c(name, "b")))
  expect_audit(as_studies(named("PHQ-9", "PHQ_9")), "names", c("PHQ-9", "PHQ_9"))
  expect_identical(studies_variables(as_studies(named("\u00e9", "e\u0301"))), c("\u00e9", "b"))
  unnamed <- replicate(2, as.data.frame(unname(chain_rows())), FALSE)
  expect_audit(as_studies(unnamed), "made_up_names", "V1")
})

test_that("a variable that one study reversed is named", {
  set.seed(8)
  for (count in c(2, 5)) {
    frames <- replicate(count, chain_ratings(), FALSE)
    frames[[2]]$x3 <- 6 - frames[[2]]$x3
    expect_audit(as_studies(frames), "reversed", c("x3", "study_2"))
  }
})
