# Reruns Tables 1 to 4 of Massa and Chiogna, and checks each cell.
# Usage: Rscript inst/studies/paper-tables.R [runs] [workers]

library(ggmcombine)

arguments <- as.integer(commandArgs(trailingOnly = TRUE))
runs <- c(arguments, 10000L)[1]
workers <- c(arguments[-1], 1L)[1]
tolerance <- 0.04

# Table 2's printed BIC row is not that of the exact optimum. These are the proportions that an
# independent program found for the optimum, in 10,000 runs.
exact_bic <- c(whole = 0.592, a = 0.810, b = 0.808, combined = 0.707)

future::plan("multisession", workers = workers)
set.seed(1)
cells <- paper_tables(1:4, runs)
is_bic_row <- cells$table == 2 & cells$method == "bic"
cells$expected <- replace(cells$published, is_bic_row, exact_bic[cells$count[is_bic_row]])
cells$gap <- abs(cells$ours - cells$expected)
cells$ok <- cells$gap <= tolerance & cells$failed == 0

options(width = 120)
print(cells[setdiff(names(cells), c("published_runs", "se"))], row.names = FALSE)
cat("\nLargest gap by table, outside Table 2's BIC row:\n")
print(tapply(cells$gap[!is_bic_row], cells$table[!is_bic_row], max))
cat("Largest gap from the exact values in that row:", max(cells$gap[is_bic_row]), "\n")
cat(sum(cells$ok), "of", nrow(cells), "cells are within", tolerance, "at", runs, "runs.\n")
quit(status = as.integer(!all(cells$ok)))
