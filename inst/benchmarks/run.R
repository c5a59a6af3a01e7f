# Times ggmcombine beside its peers, and checks that their answers agree.
# Usage: Rscript inst/benchmarks/run.R [pattern]
# The pattern is a regular expression for "<file>: <name>" of the cases in cases/. The ggmcombine
# that is installed is the one timed. Cases on real data read the folder GGMCOMBINE_TEST_DATA.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
folder <- dirname(normalizePath(gsub("~+~", " ", script, fixed = TRUE)))
harness <- new.env()
for (file in c("../setup.R", "define.R", "inputs.R", "measure.R", "report.R")) {
  sys.source(file.path(folder, file), harness)
}

# Before any package is loaded, since that library may hold newer versions of them.
harness$use_script_library("benchmarks")
library(ggmcombine)
pattern <- c(commandArgs(trailingOnly = TRUE), "")[1]
cases <- harness$read_cases(file.path(folder, "cases"), pattern)
unavailable <- harness$install_missing(c("bench", "callr", harness$case_requirements(cases)))

harness$print_header()
# In new processes, because this one may hold older versions of packages that were just installed.
results <- lapply(cases, function(case) {
  harness$print_result(harness$in_new_process(harness$run_case, case, unavailable))
})
harness$print_summary(results, unavailable)
quit(status = as.integer(any(vapply(results, `[[`, NA, "failed"))))
