# Lints all R code, and has codetools look through the package's functions for faults of usage.
# Usage, from the package root: Rscript tools/lint.R

source("tools/checkout.R")
install_requirements(also = c("codetools", "lintr", "testthat"))
install_checkout_for_now()
library(ggmcombine)

usage_faults <- utils::capture.output(codetools::checkUsagePackage(
  "ggmcombine",
  suppressLocalUnused = TRUE, suppressPartialMatchArgs = FALSE, suppressFundefMismatch = FALSE
))
writeLines(usage_faults)

# lintr sees one file at a time, so the functions that a folder's files share are attached for it.
lint_folder <- function(folder, shared = character()) {
  functions <- attach(NULL, name = "shared")
  on.exit(detach("shared"))
  for (file in Sys.glob(shared)) sys.source(file, functions)
  files <- list.files(folder, "\\.(R|Rmd)$", recursive = TRUE, full.names = TRUE)
  lints <- unlist(lapply(files, lintr::lint), recursive = FALSE)
  for (lint in lints) print(lint)
  length(lints)
}

harness <- paste0("inst/benchmarks/", c("define", "inputs", "measure", "report"), ".R")
lint_count <- lint_folder(c("R", "data-raw", "vignettes")) +
  lint_folder("tools", "tools/checkout.R") +
  lint_folder("inst", c("inst/setup.R", "inst/studies/joint-designs.R", harness))
library(testthat)
lint_count <- lint_count + lint_folder("tests", "tests/testthat/helper-*.R")

cat(sprintf("%d lints, %d faults of usage\n", lint_count, length(usage_faults)))
quit(status = as.integer(lint_count + length(usage_faults) > 0))
