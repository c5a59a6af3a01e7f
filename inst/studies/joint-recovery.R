# Wrong edges of the joint search, beside every rule for joining graphs selected in each study.
# Usage: Rscript inst/studies/joint-recovery.R [runs]. Needs qgraph.
library(ggmcombine)

runs <- as.integer(c(commandArgs(trailingOnly = TRUE), 20)[1])
set.seed(20270102)

panels <- function(count, p, width) {
  function() replicate(count, sort(sample.int(p, width)), simplify = FALSE)
}

windows <- function(count, p, width) {
  function() lapply(round(seq(0, p - width, length.out = count)), `+`, seq_len(width))
}

# The truth has edges only between variables that some study measured together.
random_truth <- function(p, edges) {
  function(sets) {
    pairs <- unique(do.call(rbind, lapply(sets, function(set) t(combn(set, 2)))))
    ends <- pairs[sample.int(nrow(pairs), edges), ]
    ggm_graph(matrix(paste0("x", ends), ncol = 2), nodes = paste0("x", seq_len(p)))
  }
}

# Each variable joins the next, and perhaps the two after: windows then hide no path.
banded_truth <- function(p, edges) {
  function(sets) {
    far <- rbind(cbind(seq_len(p - 2), 3:p), cbind(seq_len(p - 3), 4:p))
    ends <- rbind(cbind(seq_len(p - 1), 2:p), far[sample.int(nrow(far), edges - p + 1), ])
    ggm_graph(matrix(paste0("x", ends), ncol = 2), nodes = paste0("x", seq_len(p)))
  }
}

shaped_truth <- function(...) function(sets) simulate_graph(...)

designs <- list(
  "6 panels of 21, n = 120" = list(panels(6, 30, 21), random_truth(30, 43), 120, 0),
  "4 windows of 15, n = 200" = list(windows(4, 30, 15), banded_truth(30, 43), 200, 0),
  "4 windows of 15, scattered edges" = list(windows(4, 30, 15), random_truth(30, 43), 200, 0),
  "hubs, 5 panels of 32, n = 150" =
    list(panels(5, 40, 32), shaped_truth(40, "hub", hub_size = 5), 150, 0),
  "grid, 12 panels of 15, n = 60" = list(panels(12, 25, 15), shaped_truth(25, "grid"), 60, 0),
  "cycle, 8 panels of 9, n = 40 to 2,000, scatter" =
    list(panels(8, 12, 9), shaped_truth(12, "cycle"), c(2:5, 8, 10, 25, 100) * 20, 1 / 60),
  "triangles, 2 windows of 5, n = 100" =
    list(windows(2, 7, 5), shaped_truth(7, "triangles"), 100, 0),
  "scale-free, 2 panels of 16, n = 500" =
    list(windows(2, 20, 16), shaped_truth(20, "scale-free", degree = 2), 500, 0)
)

ebic_glasso <- function(x) {
  correlation <- structure(x$correlation, dimnames = list(x$variables, x$variables))
  suppressWarnings(suppressMessages(qgraph::EBICglasso(correlation, x$n))) != 0
}

wrong_edges <- function(draw_sets, draw_truth, n, tau) {
  sets <- draw_sets()
  truth <- draw_truth(sets)
  sigma <- suppressMessages(simulate_covariance(truth, c(0.2, 0.35)))
  studies <- as_studies(simulate_studies(sigma, sets, n, tau, scale = "study"))
  composed <- withr::with_preserve_seed(combine_studies(studies, method = "compose"))
  rules <- c("union", "intersection", "majority")
  sizes <- rep_len(n, length(sets))
  graphs <- c(
    list(glasso_union = combine_graphs(lapply(studies, ebic_glasso), "union")),
    sapply(rules, combine_graphs, graphs = composed$selections, weights = sizes, simplify = FALSE),
    list(likelihood = composed, joint = combine_studies(studies))
  )
  vapply(graphs, function(graph) compare_graphs(graph, truth)$wrong_edges, 0)
}

means <- t(vapply(designs, function(design) {
  rowMeans(replicate(runs, do.call(wrong_edges, design)))
}, numeric(6)))
print(data.frame(
  round(means, 1),
  share_of_glasso_union = round(means[, "joint"] / means[, "glasso_union"], 2),
  beats_every_rule = means[, "joint"] <= apply(means[, 1:4], 1, min)
), width = 200)
