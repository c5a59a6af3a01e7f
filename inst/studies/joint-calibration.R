# Error rates of the joint likelihood: coverage of intervals, false edges, and the homogeneity test.
# Usage: Rscript inst/studies/joint-calibration.R [runs]
library(ggmcombine)

runs <- as.integer(c(commandArgs(trailingOnly = TRUE), 1000)[1])
set.seed(20270102)

random_sets <- function(count, p, width) {
  repeat {
    sets <- replicate(count, sort(sample.int(p, width)), simplify = FALSE)
    measured <- vapply(sets, function(set) seq_len(p) %in% set, logical(p))
    if (all(rowSums(measured) > 0)) {
      return(sets)
    }
  }
}

draw_population <- function(p) {
  suppressMessages(simulate_covariance(simulate_graph(p, "random", degree = 2.5), c(0.2, 0.35)))
}

# Coverage for the true graph, on the pairs seen together, and the default search's false edges.
interval_run <- function(p, width, n, tau) {
  truth <- simulate_graph(p, "random", degree = 2.5)
  sigma <- suppressMessages(simulate_covariance(truth, c(0.2, 0.35)))
  sets <- c(list(seq_len(p)), random_sets(length(n) - 1, p, width))
  studies <- as_studies(simulate_studies(sigma, sample(sets), n, tau, scale = "study"))
  given <- fit_graph(studies, truth)
  limits <- confint(given)
  true_values <- -cov2cor(solve(sigma))[as.matrix(edge_table(given)[1:2])]
  errors <- compare_graphs(combine_studies(studies), truth)
  c(
    coverage = mean(limits[, 1] <= true_values & true_values <= limits[, 2]),
    false_edges = errors$false_positives / (errors$false_positives + errors$true_negatives)
  )
}

interval_designs <- list(
  "8 studies of 200" = list(p = 8, width = 6, n = rep(200, 8)),
  "8 studies of 30 to 5,000" = list(p = 8, width = 6, n = c(30, 40, 50, 80, 100, 200, 1000, 5000)),
  "3 studies of 40, 60 and 10,000" = list(p = 6, width = 5, n = c(40, 60, 10000)),
  "6 studies of 15, p = 20" = list(p = 20, width = 16, n = rep(15, 6))
)
intervals <- do.call(rbind, lapply(names(interval_designs), function(name) {
  do.call(rbind, lapply(c(0, 1 / 60), function(tau) {
    rates <- rowMeans(replicate(runs / 2, do.call(interval_run, c(interval_designs[[name]], tau))))
    data.frame(design = name, tau = round(tau, 4), t(round(rates, 3)))
  }))
}))
intervals$met <- with(intervals, coverage >= 0.92 & coverage <= 0.98 & false_edges <= 0.05)
print(intervals, row.names = FALSE)

homogeneity_run <- function(p, width, n) {
  sets <- random_sets(length(n), p, width)
  studies <- simulate_studies(draw_population(p), sets, n, scale = "study")
  heterogeneity(fit_graph(studies, NULL))$p_value < 0.05
}

homogeneity_designs <- list(
  "6 studies of 120, p = 20" = list(p = 20, width = 20, n = rep(120, 6)),
  "6 studies of 30, p = 20" = list(p = 20, width = 20, n = rep(30, 6)),
  "2 studies of 30, p = 20" = list(p = 20, width = 20, n = rep(30, 2)),
  "6 studies of 30, 14 of 20 variables" = list(p = 20, width = 14, n = rep(30, 6)),
  "4 studies of 25 to 2,000, 8 of 10 variables" = list(p = 10, width = 8, n = c(25, 50, 300, 2000)),
  "20 studies of 50, 3 of 5 variables" = list(p = 5, width = 3, n = rep(50, 20)),
  "6 studies of 15, p = 20" = list(p = 20, width = 20, n = rep(15, 6))
)
rejections <- vapply(homogeneity_designs, function(design) {
  mean(replicate(runs, do.call(homogeneity_run, design)))
}, 0)
print(data.frame(rejected = round(rejections, 3), met = rejections >= 0.03 & rejections <= 0.08))
