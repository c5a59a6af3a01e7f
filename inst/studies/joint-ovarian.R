# Held-out likelihood on six ovarian cancer cohorts from curatedOvarianData (Ganzfried and others).
# Usage: Rscript inst/studies/joint-ovarian.R, with the cohorts in $GGMCOMBINE_TEST_DATA/ovarian.
library(ggmcombine)

folder <- file.path(Sys.getenv("GGMCOMBINE_TEST_DATA"), "ovarian")
files <- list.files(folder, "^GSE", full.names = TRUE)
files <- files[basename(files) != "GSE30009.csv"]
if (length(files) == 0) stop("GGMCOMBINE_TEST_DATA does not hold the ovarian cohorts.")
cohorts <- lapply(setNames(files, sub(".csv", "", basename(files), fixed = TRUE)), function(file) {
  genes <- read.csv(file, check.names = FALSE)[-(1:2)]
  genes[colSums(is.na(genes)) == 0]
})

# Log-likelihood for each tumour, above that of independence, on the genes that the fit has.
held_out_gain <- function(fit, cohort) {
  sigma <- covariance_matrix(fit)
  genes <- intersect(names(cohort), colnames(sigma))
  factor <- chol(sigma[genes, genes])
  (length(genes) - 2 * sum(log(diag(factor))) - sum(chol2inv(factor) * cor(cohort[genes]))) / 2
}

# qgraph::EBICglasso refuses the singular matrices of these cohorts; this is the same criterion.
selections <- lapply(cohorts, select_glasso, tune = "ebic", ebic_gamma = 0.5)

results <- t(vapply(seq_along(cohorts), function(k) {
  joint <- combine_studies(cohorts[-k])
  union <- fit_graph(cohorts[-k], combine_graphs(selections[-k], "union"))
  c(
    joint = held_out_gain(joint, cohorts[[k]]), union = held_out_gain(union, cohorts[[k]]),
    unshrunk = held_out_gain(fit_graph(cohorts[-k], joint), cohorts[[k]]),
    shrinkage = joint$shrinkage,
    joint_edges = nrow(joint$graph$edges), union_edges = nrow(union$graph$edges)
  )
}, numeric(6)))
rownames(results) <- names(cohorts)
print(round(rbind(results, mean = colMeans(results)), 1))

stopifnot(results[, "joint"] > 0, results[, "joint"] > results[, "union"])
