# Held-out likelihood on dense real data, and the recovery of graphs under hidden factors.
# Usage, from the package root: Rscript inst/studies/dense.R [runs] [pattern of checks]
# The ovarian cohorts (curatedOvarianData) are read from the folder GGMCOMBINE_TEST_DATA.
library(ggmcombine)
source("inst/setup.R")
source("inst/studies/joint-designs.R")

arguments <- commandArgs(trailingOnly = TRUE)
runs <- as.integer(c(arguments, 5)[1])
pattern <- c(arguments[-1], "")[1]

# Log-likelihood for each row, above that of independence, on the variables that the fit has.
held_out_gain <- function(fit, rows) {
  sigma <- cov2cor(covariance_matrix(fit))
  known <- intersect(colnames(rows), colnames(sigma))
  factor <- chol(sigma[known, known])
  (length(known) - 2 * sum(log(diag(factor))) - sum(chol2inv(factor) * cor(rows[, known]))) / 2
}

# The glasso on the studies' mean correlations, made positive semidefinite, at the penalty and ridge
# that score best on the held-out rows themselves.
best_pooled_glasso <- function(studies, rows) {
  variables <- unique(unlist(lapply(studies, colnames)))
  sums <- sizes <- matrix(
    0, length(variables), length(variables), FALSE, list(variables, variables)
  )
  for (x in studies) {
    own <- colnames(x)
    sums[own, own] <- sums[own, own] + nrow(x) * cor(x)
    sizes[own, own] <- sizes[own, own] + nrow(x)
  }
  parts <- eigen(sums / pmax(sizes, 1), symmetric = TRUE)
  sums[] <- cov2cor(parts$vectors %*% (pmax(parts$values, 1e-6) * t(parts$vectors)))
  max(vapply(c(0.01, 0.1, 0.25, 0.5, 1), function(ridge) {
    pooled <- study(cov = sums + diag(ridge, ncol(sums)), n = 1e5)
    path <- select_glasso(pooled, 0.3 * 0.7^(0:6) / (1 + ridge), "ebic", tol = 1e-3)
    max(vapply(1:7, function(step) held_out_gain(path_estimate(path, step = step), rows), 0))
  }, 0))
}

compare_methods <- function(studies, rows) {
  gain <- function(...) held_out_gain(combine_studies(studies, ...), rows)
  c(
    search = gain(), penalised = gain(method = "penalised"),
    peer = best_pooled_glasso(studies, rows)
  )
}

# `count` studies of `n` rows each, and the other rows to score on. `sets` draws their variables.
sampled <- function(table, count, n, sets) {
  function() {
    table <- as.matrix(na.omit(table()))
    function() {
      rows <- split(sample(nrow(table)), pmin((seq_len(nrow(table)) - 1) %/% n, count))
      studies <- Map(function(own, set) table[own, set], rows[1:count], sets(count, ncol(table)))
      held <- table[rows[[count + 1]], ]
      complete <- best_pooled_glasso(list(table[unlist(rows[1:count]), ]), held)
      c(compare_methods(studies, held), complete = complete)
    }
  }
}

windows <- function(count, p) lapply(round(seq(0, p / 2, length.out = count)), `+`, seq_len(p / 2))

panels <- function(count, p) {
  sets <- replicate(count, sample.int(p, round(0.7 * p)), simplify = FALSE)
  replace(sets, 1, list(union(sets[[1]], setdiff(seq_len(p), unlist(sets)))))
}

stocks <- function(p) {
  function() {
    prices <- cran_data("stockdata", "huge")
    structure(diff(log(prices$data)), dimnames = list(NULL, prices$info[, 1]))[, sample(452, p)]
  }
}

ovarian <- function() {
  files <- list.files(real_data_path("ovarian"), "^GSE", full.names = TRUE)
  cohorts <- lapply(files[basename(files) != "GSE30009.csv"], function(file) {
    genes <- read.csv(file, check.names = FALSE)[-(1:2)]
    genes[colSums(is.na(genes)) == 0]
  })
  without <- function(k) compare_methods(cohorts[-k], cohorts[[k]])
  function() rowMeans(sapply(seq_along(cohorts), without))
}

report_checks(list(
  "held out, ovarian cohorts" = ovarian, "held out, 452 stocks" = sampled(
    stocks(452), 4, 250, windows
  )
), 1, pattern)

report_checks(list(
  "held out, 100 stocks" = sampled(stocks(100), 4, 250, windows),
  "held out, bfi" = sampled(function() cran_data("bfi", "psych")[1:25], 4, 60, panels),
  "held out, fresh: spi" = sampled(
    function() cran_data("spi", "psychTools")[11:145], 5, 80, panels
  ),
  "held out, fresh: msq" = sampled(function() cran_data("msq", "psychTools")[1:40], 4, 100, panels),
  "held out, fresh: big5" = sampled(
    function() cran_data("big5", "qgraph")[, 1:120], 3, 100, windows
  )
), runs, pattern)

# Overlapping samples from a graph of `type`, with `count` factors laid over it.
recovery <- function(type, p, count, n = 300) {
  function() {
    function() {
      truth <- simulate_graph(p, type)
      residual <- cov2cor(simulate_covariance(truth, c(0.25, 0.4)))
      signs <- cbind(1, sample(c(-1, 1), p, TRUE))[, seq_len(count), drop = FALSE]
      loadings <- signs * runif(p * count, 0.5, 1.1)
      studies <- simulate_studies(
        residual + tcrossprod(loadings), covering_panels(5, p, 0.9 * p), n
      )
      fit <- combine_studies(studies, factors = "auto")
      errors <- compare_graphs(fit, truth)
      penalised <- compare_graphs(update(fit, method = "penalised", factors = fit$factors), truth)
      c(
        right_count = fit$factors == count, found = errors$recall, false = 1 - errors$precision,
        coverage = mean(covers(edge_limits(fit), partials_of(residual))),
        penalised_found = penalised$recall, penalised_false = 1 - penalised$precision
      )
    }
  }
}

report_checks(list(
  "factors, chain of 90, one" = recovery("chain", 90, 1),
  "factors, chain of 90, none" = recovery("chain", 90, 0),
  "factors, fresh: chain of 20, one" = recovery("chain", 20, 1),
  "factors, fresh: random 60, two" = recovery("random", 60, 2),
  "factors, fresh: hubs of 40, none" = recovery("hub", 40, 0),
  "factors, fresh: grid of 30, none" = recovery("grid", 30, 0, 2000)
), 8 * runs, pattern)
