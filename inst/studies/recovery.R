# How many edges each selector gets wrong at its defaults, beside qgraph::EBICglasso().
#
#   Rscript inst/studies/recovery.R [design] [runs] [largest p]
#
# The defaults were chosen on the design "tuning". "fresh" has other seeds, shapes and sizes.
library(ggmcombine)

recovery_designs <- list(
  tuning = list(
    seed = 1000, shapes = c("chain", "triangles", "cycle", "hub"),
    p = c(20, 20, 50, 50, 100, 100, 200, 200), n = c(100, 500, 40, 500, 80, 400, 150, 600)
  ),
  fresh = list(
    seed = 5000, shapes = c("chain", "triangles", "cycle", "hub", "grid", "random", "decomposable"),
    p = c(30, 30, 80, 80, 160), n = c(150, 1000, 60, 320, 140)
  )
)

recovery_cases <- function(design, runs, largest = Inf) {
  cases <- expand.grid(
    shape = design$shapes, size = seq_along(design$p), run = seq_len(runs), stringsAsFactors = FALSE
  )
  cases$seed <- design$seed + seq_len(nrow(cases))
  cases$p <- design$p[cases$size]
  cases$n <- design$n[cases$size]
  cases[cases$p <= largest, ]
}

draw_case <- function(case) {
  set.seed(case$seed)
  truth <- simulate_graph(case$p, case$shape)
  sigma <- suppressMessages(simulate_covariance(truth, strength = c(0.3, 0.45)))
  rows <- simulate_studies(sigma, list(seq_len(case$p)), case$n)[[1]]
  list(truth = truth, rows = as.matrix(rows))
}

ebic_glasso <- function(rows) {
  quietly <- function(code) suppressMessages(suppressWarnings(code))
  # It refuses a singular matrix, so with fewer rows than variables it gets a slight ridge.
  correlation <- stats::cor(rows)
  if (nrow(rows) <= ncol(rows)) correlation <- stats::cov2cor(correlation + diag(1e-3, ncol(rows)))
  ggm_graph(quietly(qgraph::EBICglasso(correlation, nrow(rows))) != 0)
}

wrong_edges <- function(select, drawn) {
  sum(adjacency_matrix(select(drawn$rows)) != adjacency_matrix(drawn$truth)) / 2
}

run_case <- function(case) {
  drawn <- draw_case(case)
  selectors <- list(
    EBICglasso = ebic_glasso, glasso = select_glasso, adaptive = select_adaptive_glasso,
    neighbourhood = select_neighbourhood
  )
  fincs <- if (is_decomposable(drawn$truth)) wrong_edges(select_fincs, drawn) else NA
  c(vapply(selectors, wrong_edges, 0, drawn), fincs = fincs)
}

# The ratio of total wrong edges, over the cases that each method ran on.
share_of_peer <- function(wrong) {
  apply(wrong, 2, function(own) sum(own, na.rm = TRUE) / sum(wrong[!is.na(own), "EBICglasso"]))
}

report_recovery <- function(cases, wrong) {
  mean_by <- function(...) stats::aggregate(wrong, list(...), mean, na.rm = TRUE)
  print(mean_by(shape = cases$shape), digits = 3)
  print(mean_by(n = cases$n, p = cases$p), digits = 3)
  parts <- list(all = TRUE, "n > p" = cases$n > cases$p, "n < p" = cases$n < cases$p)
  print(round(t(sapply(parts, function(part) share_of_peer(wrong[part, , drop = FALSE]))), 2))
}

if (sys.nframe() == 0L) {
  arguments <- c("fresh", "5", "200")
  arguments[seq_along(commandArgs(TRUE))] <- commandArgs(TRUE)
  cases <- recovery_cases(
    recovery_designs[[arguments[1]]], as.integer(arguments[2]), as.integer(arguments[3])
  )
  report_recovery(cases, do.call(rbind, lapply(split(cases, seq_len(nrow(cases))), run_case)))
}
