# FINCS, and the posterior for a decomposable graph.

decomposable_truth <- function(n, p) {
  graph <- simulate_graph(p, "decomposable")
  sigma <- suppressMessages(simulate_covariance(graph))
  list(graph = graph, rows = as.matrix(simulate_studies(sigma, list(seq_len(p)), n)[[1]]))
}

wrong_edges <- function(estimate, input) {
  compare_graphs(estimate, input$graph)$wrong_edges
}

benchmark_case(
  "select_fincs(), 100 variables",
  input = function() decomposable_truth(n = 500, p = 100),
  ours = function(input) select_fincs(input$rows),
  peers = list(peer(
    "BDgraph",
    run = function(input) BDgraph::bdgraph(scale(input$rows), verbose = FALSE),
    agree = function(ours, theirs, input) {
      wrong <- c(wrong_edges(ours, input), wrong_edges(BDgraph::select(theirs) != 0, input))
      if (wrong[1] <= wrong[2]) TRUE else sprintf("%d wrong edges against %d", wrong[1], wrong[2])
    }
  )),
  target = 20,
  note = function(answer, input, seconds) sprintf("%d wrong edges", wrong_edges(answer, input))
)

lapply(list(c(100, 5), c(500, 1000)), function(shape) {
  input <- function() decomposable_truth(shape[1], shape[2])
  label <- sprintf("%d rows of %d variables", shape[1], shape[2])
  benchmark_case(
    paste("select_fincs(),", label),
    input = input, ours = function(input) select_fincs(input$rows),
    note = function(answer, input, seconds) sprintf("agreement %.2f", answer$agreement)
  )
  lapply(c("log_marginal_likelihood", "posterior_mean"), function(name) {
    benchmark_case(
      sprintf("%s(), %s", name, label),
      input = input, ours = function(input) match.fun(name)(input$rows, input$graph)
    )
  })
  benchmark_case(
    paste("posterior_draws(), 20 draws,", label),
    input = input, ours = function(input) posterior_draws(input$rows, input$graph, draws = 20)
  )
  lapply(c("top_graphs", "inclusion_probabilities", "averaged_precision"), function(name) {
    benchmark_case(
      sprintf("%s(), %s", name, label),
      input = function() select_fincs(input()$rows, iterations = 2000),
      ours = function(fit) match.fun(name)(fit)
    )
  })
})

# Nine iterations in ten are local moves. The time of one should grow no faster than p.
lapply(c(25, 100, 452), function(p) {
  benchmark_case(
    sprintf("select_fincs(), 100,000 plain moves on %d stocks", p),
    input = function() study(stock_returns(p)),
    ours = function(x) select_fincs(x, iterations = 1e5, chains = 1, climb = FALSE),
    needs = "huge",
    note = function(answer, x, seconds) sprintf("%.0f moves a second", 1e5 / seconds)
  )
})
