test_that("each penalty's counts are those of a simulation with that penalty", {
  four <- paper_scenario("four_2")
  settings <- list(standardize = FALSE, penalize_diagonal = TRUE)
  set.seed(1)
  search <- best_penalty(
    four$sigma, four$sets, c(50, 50), c(5, 0.13, 0.01),
    runs = 40, select_args = settings
  )
  for (k in 1:3) {
    set.seed(1)
    alone <- simulate_combination(
      four$sigma, four$sets, c(50, 50), select_glasso, 40, c(settings, lambda = search$lambda[k])
    )
    expect_identical(search$counts[k, ], alone$counts)
  }
  expect_identical(search$best[["whole"]], 0.13)
  expect_output(print(search), "whole +0.13")
  expect_equal(nrow(ggplot2::layer_data(plot(search))), 12)
})

test_that("ties go to the middle penalty, and no success gives no best", {
  expect_equal(middle_best(c(1, 4, 4, 4, 2), 1:5), 3)
  expect_true(is.na(middle_best(c(0, 0), 1:2)))
})

test_that("one penalty and one run are ordinary, and a negative penalty is refused", {
  search <- function(lambda) best_penalty(diag(3), list(1:2, 2:3), 50, lambda, runs = 1)
  expect_equal(search(1)$best, c(whole = 1, a = 1, b = 1, combined = 1))
  expect_error(search(-1), class = "ggmcombine_error_argument")
})
