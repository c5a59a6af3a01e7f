# False edges with 10% of values missing at random, beside those from the same rows complete.
# Usage: Rscript inst/studies/missing-values.R [runs]
library(ggmcombine)

runs <- as.integer(c(commandArgs(TRUE), 100)[1])
set.seed(1)

methods <- list(
  test = function(x) select_stepwise(x),
  bic = function(x) select_stepwise(x, direction = "both", criterion = "bic"),
  glasso = function(x) select_glasso(x),
  joint = function(x) combine_studies(list(x))
)

designs <- list(
  list(n = 200, p = 6, methods = names(methods), runs = 5 * runs),
  list(n = 50, p = 10, methods = names(methods), runs = runs),
  list(n = 200, p = 20, methods = names(methods), runs = runs),
  list(n = 60, p = 20, methods = names(methods), runs = runs / 2),
  list(n = 200, p = 50, methods = c("bic", "glasso", "joint"), runs = runs / 4),
  list(n = 80, p = 100, methods = c("glasso", "joint"), runs = runs / 4)
)

count_edges <- function(x, method, truth) {
  found <- adjacency_matrix(method(x)) != 0
  c(false = sum(found & !truth), true = sum(found & truth)) / 2
}

# Each value but those of the first variable is missing with probability 0.1 on average: at twice
# that rate where the first variable is positive if `depends`, and evenly otherwise.
hide_values <- function(rows, depends) {
  chance <- if (depends) 0.2 * (rows[, 1] > 0) else 0.1
  hidden <- matrix(stats::runif(length(rows)) < chance, nrow(rows))
  if (depends) hidden[, 1] <- FALSE
  replace(rows, hidden, NA)
}

one_run <- function(run, design) {
  graph <- simulate_graph(design$p, "random", degree = 2)
  sigma <- simulate_covariance(graph, strength = c(0.25, 0.45))
  rows <- matrix(stats::rnorm(design$n * design$p), design$n) %*% chol(sigma)
  inputs <- list(study(rows), suppressMessages(study(hide_values(rows, run %% 2 == 0))))
  truth <- adjacency_matrix(graph) != 0
  t(vapply(methods[design$methods], function(method) {
    unlist(lapply(inputs, count_edges, method, truth))
  }, numeric(4)))
}

results <- do.call(rbind, lapply(designs, function(design) {
  counts <- lapply(seq_len(design$runs), one_run, design)
  means <- Reduce(`+`, counts) / length(counts)
  data.frame(
    n = design$n, p = design$p, method = design$methods, runs = length(counts),
    false_complete = means[, 1], false_missing = means[, 3], ratio = means[, 3] / means[, 1],
    true_complete = means[, 2], true_missing = means[, 4]
  )
}))
options(width = 120)
print(results, digits = 2, row.names = FALSE)
