# The glasso, its relatives and their tuning. The glasso peers penalise the diagonal, so we do too.

# In `input`, `study` is ours and `correlation` the peers'.
as_input <- function(rows, ...) {
  x <- study(rows)
  list(rows = rows, study = x, correlation = x$correlation, ...)
}

# Penalties from the largest correlation down to `ratio` of it. The first is a little above, where
# rounding would decide whether there is an edge.
with_path <- function(input, count, ratio) {
  largest <- 1.0001 * max(abs(input$correlation[upper.tri(input$correlation)]))
  c(input, list(lambda = largest * ratio^seq(0, 1, length.out = count)))
}

optimality_residual <- function(precision, correlation, lambda) {
  precision <- Matrix::Matrix(unname(as.matrix(precision)), sparse = TRUE)
  precision <- (precision + Matrix::t(precision)) / 2
  gradient <- as.matrix(Matrix::solve(precision, diag(ncol(precision)))) - correlation
  signs <- sign(as.matrix(precision))
  max(abs(gradient - lambda * signs) - lambda * (signs == 0))
}

fast_glasso <- function(input, lambda = input$lambda, ...) {
  glassoFast::glassoFast(input$correlation, lambda, ...)
}

# Our tolerance is the default, or glassoFast's residual where that is smaller.
with_tolerance <- function(input) {
  theirs <- optimality_residual(fast_glasso(input)$wi, input$correlation, input$lambda)
  c(input, list(tol = min(max(theirs, 1e-12), 1e-4)))
}

same_precision <- function(ours, theirs, input) {
  scaled <- precision_matrix(ours) * tcrossprod(input$study$sd)
  all.equal(unname(scaled), unname(as.matrix(theirs)), tolerance = 0.01)
}

same_last_precision <- function(ours, theirs, input) {
  same_precision(path_estimate(ours, step = nrow(ours$path)), theirs, input)
}

same_edge_counts <- function(ours, theirs) all.equal(ours, theirs, tolerance = 0.02)

run_huge <- function(x, input, method) huge::huge(x, input$lambda, method = method, verbose = FALSE)

residual_note <- function(answer, input, seconds) {
  residual <- max(answer$residual, answer$path$residual)
  sprintf("%d edges, residual %.0e", nrow(answer$graph$edges), residual)
}

is_converged <- function(answer, input) answer$converged || "did not converge"

glasso_fast <- peer("glassoFast", function(input) fast_glasso(input)$wi, same_precision)
huge_glasso <- function(agree) {
  peer("huge (>= 2.0.0)", agree = agree, function(input) {
    run_huge(input$correlation, input, "glasso")$icov[[length(input$lambda)]]
  })
}

our_glasso <- function(input) {
  select_glasso(input$study, input$lambda, "ebic", penalize_diagonal = TRUE, tol = input$tol)
}

one_penalty <- benchmark_group("glasso at one penalty", target = 10)

one_penalty_case <- function(name, rows, lambda, group = one_penalty, needs = character()) {
  force(lambda)
  benchmark_case(
    sprintf("one penalty, %s, lambda = %.2f", name, lambda),
    input = function() with_tolerance(as_input(rows(), lambda = lambda)),
    ours = our_glasso, peers = list(glasso_fast, huge_glasso(same_precision)),
    target = 3, group = group, needs = needs, check = is_converged, note = residual_note
  )
}

for (lambda in c(0.3, 0.1, 0.05)) one_penalty_case("452 stocks", stock_returns, lambda)

# At the penalty that the largest of a variable's chance correlations just reaches.
simulated_case <- function(shape, p) {
  force(shape)
  rows <- function() simulated_rows(p / 2, p, shape)
  one_penalty_case(paste(shape, "of", p), rows, sqrt(2 * log(p) / (p / 2)))
}

for (shape in c("chain", "random")) for (p in c(1000, 2000)) simulated_case(shape, p)

# Real data that had no part in setting the solver's constants.
held_out <- benchmark_group("glasso at one penalty, on other real data", target = 10)
some_genes <- function(name, p) {
  genes <- package_data(name, "sda")$x
  unname(genes[, sample.int(ncol(genes), p)])
}
one_penalty_case("240 items", function() package_data("big5", "qgraph"), 0.1, held_out, "qgraph")
one_penalty_case("1000 tumour genes", function() some_genes("khan2001", 1000), 0.4, held_out, "sda")
one_penalty_case(
  "2000 prostate genes", function() some_genes("singh2002", 2000), 0.3, held_out, "sda"
)

glasso_fast_path <- peer("glassoFast", agree = same_last_precision, function(input) {
  for (lambda in input$lambda) fit <- fast_glasso(input, lambda)
  fit$wi
})

path_case <- function(name, rows, ratio) {
  benchmark_case(
    paste("20 penalties,", name),
    input = function() with_path(as_input(rows(), tol = 1e-4), 20, ratio),
    ours = our_glasso, peers = list(huge_glasso(same_last_precision), glasso_fast_path),
    target = 10, note = residual_note
  )
}

path_case("452 stocks", stock_returns, 0.1)
path_case("random of 2000", function() simulated_rows(1000, 2000), 0.25)

benchmark_case(
  "residual 1e-7, 452 stocks",
  input = function() as_input(stock_returns(), lambda = 0.1, tol = 1e-7),
  ours = our_glasso,
  peers = list(
    peer("glassoFast", function(input) fast_glasso(input, thr = 1e-8)$wi, same_precision)
  ),
  target = 20, needs = "huge", check = is_converged, note = residual_note
)

benchmark_case(
  "one penalty, 7 variables",
  input = function() as_input(simulated_rows(100, 7), lambda = 0.1),
  ours = function(input) select_glasso(input$study, 0.1, penalize_diagonal = TRUE),
  peers = list(glasso_fast), target = 1
)

benchmark_case(
  "tuned by EBIC, 100 stocks",
  input = function() as_input(stock_returns(100)),
  ours = function(input) select_glasso(input$study, tune = "ebic", n_lambda = 100),
  peers = list(peer(
    "qgraph",
    run = function(input) suppressWarnings(qgraph::EBICglasso(input$correlation, input$study$n)),
    agree = function(ours, theirs, input) {
      all.equal(nrow(ours$graph$edges), sum(theirs != 0) / 2, tolerance = 0.1)
    }
  )),
  target = 20, needs = "huge", note = residual_note
)

neighbourhood_case <- function(name, rows, ratio) {
  benchmark_case(
    paste("neighbourhood path,", name),
    input = function() with_path(as_input(rows()), 10, ratio),
    ours = function(input) select_neighbourhood(input$rows, input$lambda, "ebic"),
    peers = list(peer(
      "huge (>= 2.0.0)",
      run = function(input) run_huge(input$rows, input, "mb"),
      agree = function(ours, theirs, input) {
        same_edge_counts(ours$path$edges, vapply(theirs$path, Matrix::nnzero, 0) / 2)
      }
    )),
    target = 5, note = residual_note
  )
}

neighbourhood_case("452 stocks", stock_returns, 0.1)
neighbourhood_case("random of 2000", function() simulated_rows(1000, 2000), 0.25)

benchmark_case(
  "neighbourhood by StARS, 452 stocks",
  input = function() with_path(as_input(stock_returns()), 10, 0.1),
  ours = function(input) select_neighbourhood(input$rows, input$lambda, "stars"),
  peers = list(peer(
    "huge (>= 2.0.0)",
    run = function(input) {
      huge::huge.select(run_huge(input$rows, input, "mb"), "stars", verbose = FALSE)
    },
    # huge's variability is twice the instability.
    agree = function(ours, theirs, input) {
      all.equal(2 * ours$path$score, theirs$variability, tolerance = 0.1)
    }
  )),
  target = 5, note = residual_note
)

default_case <- function(name, select, n, p) {
  force(select)
  force(n)
  benchmark_case(
    sprintf("%s(), %d rows of %d variables", name, n, p),
    input = function() simulated_rows(n, p),
    ours = function(rows) select(rows), check = is_converged, note = residual_note
  )
}

for (name in c("select_glasso", "select_adaptive_glasso", "select_neighbourhood")) {
  default_case(name, getExportedValue("ggmcombine", name), 200, 20)
  default_case(name, getExportedValue("ggmcombine", name), 300, 1000)
}

for (size in c(20, 1000)) {
  local({
    p <- size
    benchmark_case(
      sprintf("path_estimate(), %d variables", p),
      input = function() select_glasso(simulated_rows(300, p)),
      ours = function(fit) path_estimate(fit, step = nrow(fit$path)), check = is_converged
    )
  })
}

# Independent random graphs of 100 variables each, so that no large covariance is ever made.
block_rows <- function(n, p) {
  unname(do.call(cbind, replicate(p / 100, simulated_rows(n, 100), simplify = FALSE)))
}

benchmark_case(
  "one penalty, 300 rows of 20,000 variables",
  input = function() block_rows(300, 20000),
  ours = function(rows) select_glasso(rows, 0.28),
  check = is_converged, note = residual_note, memory = 2000
)

benchmark_case(
  "tuned, 300 rows of 10,000 variables",
  input = function() block_rows(300, 10000),
  ours = function(rows) select_glasso(rows),
  check = is_converged, note = residual_note, memory = 4000
)
