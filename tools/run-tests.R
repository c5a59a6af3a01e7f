# Runs the tests on the ggmcombine that is installed, and ends with a count of the expectations.
# Usage, from the package root: Rscript tools/run-tests.R [pattern of test files]

Sys.setenv(NOT_CRAN = "true")
results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  filter = c(commandArgs(trailingOnly = TRUE), "")[1],
  package = "ggmcombine", load_package = "installed", stop_on_failure = FALSE,
  reporter = testthat::SummaryReporter$new(show_praise = FALSE, omit_dots = TRUE)
))
outcomes <- unlist(lapply(results$result, function(test) lapply(test, function(x) class(x)[1])))
passed <- sum(outcomes == "expectation_success")
failed <- sum(results$failed, results$error)
cat(sprintf("%d passed, %d failed, %d skipped\n", passed, failed, sum(results$skipped)))
quit(status = as.integer(failed > 0 || passed == 0))
