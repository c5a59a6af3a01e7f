# The simulation engine, with the paper's stepwise rows beside the same loop on gRim.

our_runs <- 2000
grim_runs <- 20

# gRim's own backward search retests every edge, so the coherent one is made from its edge tests.
grim_cliques <- function(rows) {
  model <- gRim::cmod(~ .^., data = rows)
  open <- t(utils::combn(names(rows), 2))
  while (nrow(open) > 0) {
    p_values <- gRim::testInEdges(model, open, criterion = "test")$p.value
    weakest <- which.max(p_values)
    if (p_values[weakest] <= 0.05) break
    model <- stats::update(model, list(drop.edge = open[weakest, ]))
    open <- open[setdiff(which(p_values > 0.05), weakest), , drop = FALSE]
  }
  model$modelinfo$glist
}

# Each run gives the rows of the whole and of the sets, each with the cliques that gRim selects.
grim_loop <- function(design) {
  factor <- chol(design$sigma)
  lapply(seq_len(grim_runs), function(run) {
    rows <- matrix(stats::rnorm(sum(design$n) * ncol(factor)), ncol = ncol(factor)) %*% factor
    rows <- as.data.frame(rows)
    blocks <- split(rows, rep(seq_along(design$n), design$n))
    samples <- c(list(rows), Map(`[`, rep_len(blocks, 2), design$sets))
    lapply(samples, function(rows) list(rows = rows, cliques = grim_cliques(rows)))
  })
}

selects_as_grim <- function(ours, theirs, design) {
  same <- vapply(unlist(theirs, recursive = FALSE), function(selection) {
    found <- adjacency_matrix(select_stepwise(selection$rows, coherent = TRUE))
    joined <- 0 * found
    for (clique in selection$cliques) joined[clique, clique] <- 1
    all((found == joined)[upper.tri(found)])
  }, NA)
  if (all(same)) TRUE else paste(sum(!same), "of", length(same), "graphs")
}

paper_row_case <- function(name, scenario, n) {
  benchmark_case(
    paste0(name, ", ", our_runs, " runs"),
    input = function() utils::modifyList(paper_scenario(scenario), list(n = n)),
    ours = function(design) {
      simulate_combination(
        design$sigma, design$sets, design$n,
        runs = our_runs, select_args = list(coherent = TRUE)
      )
    },
    peers = list(peer("gRim", grim_loop, selects_as_grim, scale = our_runs / grim_runs)),
    target = 100, group = benchmark_group("the paper's stepwise rows", 100),
    note = function(...) paste("gRim's time is scaled from", grim_runs, "runs")
  )
}

paper_row_case("Table 1, stepwise", "four_1", 100)
paper_row_case("Table 2, stepwise", "seven", 200)
paper_row_case("Table 3, stepwise", "four_1", c(50, 50))
paper_row_case("Table 4, stepwise", "six_1", c(50, 50))

# Windows of half the variables, each starting a sixth further on.
window_design <- function(p) {
  sigma <- suppressMessages(simulate_covariance(simulate_graph(p, "random")))
  list(sigma = sigma, sets = lapply(0:3, function(k) k * p / 6 + seq_len(p / 2)))
}

sized_cases <- function(name, sizes, input, ours) {
  lapply(sizes, function(size) {
    benchmark_case(sprintf(name, size), function() input(size), ours)
  })
}

sized_cases(
  "simulate_graph(), scale-free, %d nodes", c(30, 100000), identity,
  function(p) simulate_graph(p, "scale-free")
)
sized_cases(
  "simulate_covariance(), %d variables", c(30, 3000), function(p) simulate_graph(p, "grid"),
  function(graph) suppressMessages(simulate_covariance(graph))
)
sized_cases(
  "simulate_studies(), 4 studies of %d variables", c(30, 3000), window_design,
  function(design) simulate_studies(design$sigma, design$sets, 300)
)
sized_cases(
  "simulate_combination(), joint, 10 runs of %d variables", c(12, 120), window_design,
  function(design) {
    simulate_combination(design$sigma, design$sets, rep(200, 4), select_glasso, 10, joint = TRUE)
  }
)
sized_cases(
  "best_penalty(), 10 runs of %d variables", c(12, 120), window_design,
  function(design) best_penalty(design$sigma, design$sets, 500, runs = 10)
)
benchmark_case("paper_scenario()", function() "seven", function(name) paper_scenario(name))
sized_cases(
  "paper_tables(), Table 2, %d runs", c(10, 1000), identity, function(runs) paper_tables(2, runs)
)
