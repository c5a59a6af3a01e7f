# The fit of a given graph in one study, and the searches built on it.

# Fit for a graph ---------------------------------------------------------------------------------

# `penalty` makes the glasso fit the graph: nothing on its edges, and far too much elsewhere.
graph_input <- function(graph, rows) {
  present <- adjacency_matrix(graph) + diag(ncol(rows))
  list(graph = graph, r = stats::cor(rows), study = study(rows), penalty = 1e6 * (present == 0))
}

simulated_graph_input <- function(p, shape, n = 1000, ...) {
  graph <- simulate_graph(p, shape, ...)
  sigma <- suppressMessages(simulate_covariance(graph))
  graph_input(graph, as.matrix(simulate_studies(sigma, list(seq_len(p)), n)[[1]]))
}

margin_error <- function(precision, input) {
  max(abs(stats::cov2cor(solve(precision)) - input$r)[input$penalty == 0])
}

glasso_with_zeros <- peer(
  "glassoFast",
  run = function(input) glassoFast::glassoFast(input$r, input$penalty, thr = 1e-8),
  agree = function(ours, theirs, input) {
    all.equal(unname(stats::cov2cor(covariance_matrix(ours))), theirs$w, tolerance = 1e-5)
  }
)

fit_case <- function(name, input, ...) {
  benchmark_case(
    paste("fit_graph(),", name), input,
    ours = function(input) fit_graph(input$study, input$graph),
    peers = list(glasso_with_zeros), target = 5,
    check = function(answer, input) {
      margin_error(precision_matrix(answer), input) < 1e-8 || "off the correlations by over 1e-8"
    },
    ...
  )
}

fit_case("30 by 30 grid", function() simulated_graph_input(900, "grid"))
fit_case("random graph on 452", function() simulated_graph_input(452, "random", degree = 6))
fit_case("452 stocks, a glasso graph", needs = "huge", function() {
  rows <- stock_returns()
  graph_input(select_glasso(rows, 0.45), rows)
})

# Stepwise ----------------------------------------------------------------------------------------

no_worse <- function(ours, theirs, rows, ebic_gamma = 0) {
  score <- function(fit) {
    stats::BIC(fit) + 4 * ebic_gamma * log(ncol(rows)) * nrow(edge_table(fit))
  }
  excess <- score(ours) - score(fit_graph(rows, theirs))
  excess < 1e-4 || sprintf("our criterion is higher by %.2f", excess)
}

grim_backward <- function(type) {
  peer(
    "gRim",
    run = function(rows) {
      complete <- gRim::cmod(~ .^., data = as.data.frame(rows))
      gRbase::stepwise(complete, type = type, k = log(nrow(rows)), details = 0)
    },
    agree = function(ours, theirs, rows) {
      cliques <- Filter(function(clique) length(clique) > 1, stats::terms(theirs))
      edges <- unique(do.call(rbind, lapply(cliques, function(set) t(utils::combn(set, 2)))))
      no_worse(ours, ggm_graph(edges, colnames(rows)), rows)
    }
  )
}

benchmark_case(
  "backward stepwise, 15 items",
  input = function() bfi_items(15),
  ours = function(rows) select_stepwise(rows, criterion = "bic"),
  peers = list(grim_backward("unrestricted")), target = 1000, needs = "psychTools"
)

benchmark_case(
  "backward stepwise, decomposable, 25 items",
  input = function() bfi_items(25),
  ours = function(rows) select_stepwise(rows, criterion = "bic", decomposable = TRUE),
  peers = list(grim_backward("decomposable")), target = 1000, needs = "psychTools"
)

model_select <- peer(
  "qgraph",
  label = "ggmModSelect",
  run = function(rows) {
    qgraph::ggmModSelect(stats::cor(rows), nrow(rows), gamma = 0.5, verbose = FALSE, nCores = 1)
  },
  agree = function(ours, theirs, rows) no_worse(ours, unname(theirs$graph != 0), rows, 0.5)
)

benchmark_case(
  "EBIC search, 25 items",
  input = function() bfi_items(25),
  ours = function(rows) select_stepwise(rows, "both", "ebic"),
  peers = list(model_select), target = 100, needs = "psychTools"
)

# Exhaustive --------------------------------------------------------------------------------------

# No package enumerates graphs, so the peer is enumerate.cpp. It is compiled into `cache` before
# the clock starts, and only loaded afterwards.
load_enumeration <- function(cache) {
  compiled <- new.env()
  source <- system.file("benchmarks", "enumerate.cpp", package = "ggmcombine", mustWork = TRUE)
  Rcpp::sourceCpp(source, env = compiled, cacheDir = cache)
  compiled$enumerate_graphs
}

enumeration_input <- function(p) {
  cache <- tempfile()
  load_enumeration(cache)
  list(rows = bfi_items(p), cache = cache)
}

enumeration_of_seven <- peer(
  "Rcpp",
  label = "enumeration of 7",
  run = function(input) {
    load_enumeration(input$cache)(stats::cor(input$rows[, 1:7]), nrow(input$rows))
  },
  agree = function(ours, theirs, input) {
    if (ncol(input$rows) > 7) ours <- select_exhaustive(input$rows[, 1:7])
    all.equal(unname(adjacency_matrix(ours) != 0), theirs)
  }
)

exhaustive_case <- function(p, target) {
  benchmark_case(
    sprintf("exhaustive BIC, %d items", p),
    input = function() enumeration_input(p),
    ours = function(input) select_exhaustive(input$rows),
    peers = list(enumeration_of_seven), target = target, needs = "psychTools"
  )
}

exhaustive_case(7, target = 2000)
exhaustive_case(12, target = 1)

# Without a peer ----------------------------------------------------------------------------------

lone_case <- function(name, n, p, ours) {
  benchmark_case(
    sprintf("%s, %d rows of %d variables", name, n, p),
    input = function() study(simulated_rows(n, p)), ours = ours
  )
}

lone_case("backward tests", 200, 7, function(x) select_stepwise(x))
lone_case("backward tests", 500, 50, function(x) select_stepwise(x))
lone_case("two-way EBIC search", 100, 300, function(x) select_stepwise(x, "both", "ebic"))
lone_case("exhaustive, decomposable", 200, 14, function(x) select_exhaustive(x, "bic", TRUE))
lone_case("exhaustive TIC", 200, 7, function(x) select_exhaustive(x, "tic"))
lone_case("SIN", 200, 7, function(x) select_sin(x))
lone_case("SIN", 2000, 1000, function(x) select_sin(x))
lone_case("Edwards-Havranek", 200, 5, function(x) accepted_graphs(select_edwards_havranek(x)))
lone_case("Edwards-Havranek", 200, 9, function(x) accepted_graphs(select_edwards_havranek(x)))
