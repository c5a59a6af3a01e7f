# Every way from one study to an estimate, for the tests that span all methods. A new method joins
# them by a line here.
#
# inverse: it needs the inverse of the correlation matrix.
# rows:    it needs observations.
# wide:    it fits when there are no more rows than variables.
method_entry <- function(run, ..., inverse = FALSE, rows = FALSE, wide = !inverse) {
  args <- list(...)
  seeded <- function(x, ...) withr::with_seed(1, do.call(run, c(list(x), args, list(...))))
  list(run = seeded, inverse = inverse, rows = rows, wide = wide)
}

combine_one <- function(x, ...) combine_studies(list(only = x), ...)

single_methods <- list(
  backward = method_entry("select_stepwise", inverse = TRUE),
  forward = method_entry("select_stepwise", direction = "forward", criterion = "ebic"),
  decomposable = method_entry(
    "select_stepwise", direction = "both", criterion = "bic", decomposable = TRUE
  ),
  exhaustive = method_entry("select_exhaustive", inverse = TRUE),
  exact_decomposable = method_entry("select_exhaustive", decomposable = TRUE, inverse = TRUE),
  sin = method_entry("select_sin", inverse = TRUE),
  edwards_havranek = method_entry("select_edwards_havranek", inverse = TRUE),
  glasso = method_entry("select_glasso"),
  one_penalty = method_entry("select_glasso", lambda = 0.2),
  cross_validation = method_entry("select_glasso", tune = "cv", rows = TRUE),
  # Among a few variables, true edges alone pass the usual instability as they enter.
  stars = method_entry("select_glasso", tune = "stars", instability = 0.3, rows = TRUE),
  adaptive = method_entry("select_adaptive_glasso"),
  neighbourhood = method_entry("select_neighbourhood"),
  fincs = method_entry("select_fincs", iterations = 2000),
  joint = method_entry(combine_one)
)

# Every way from several studies to an estimate.
combining_methods <- list(
  joint = function(x, ...) combine_studies(x, ...),
  fixed = function(x, ...) combine_studies(x, effects = "fixed", ...),
  likelihood = function(x, ...) combine_studies(x, method = "compose", ...),
  majority = function(x, ...) combine_studies(x, select = select_glasso, conflict = "majority", ...)
)

methods_where <- function(field, value = TRUE) {
  Filter(function(method) method[[field]] == value, single_methods)
}

# The same graph and partial correlations. `variables` names those of `fit`, in order.
expect_same_fit <- function(fit, reference, info, variables = reference$graph$nodes,
                            tolerance = 1e-5) {
  ours <- unname(partial_correlations(fit)[variables, variables])
  theirs <- unname(partial_correlations(reference))
  expect_identical(ours != 0, theirs != 0, info = info)
  expect_equal(ours, theirs, tolerance = tolerance, info = info)
}

expect_valid_fit <- function(fit, info) {
  precision <- precision_matrix(fit)
  expect_true(isSymmetric(precision) && smallest_eigenvalue(cov2cor(precision)) > 0, info = info)
}

edge_names <- function(fit) {
  table <- edge_table(fit)
  sort(paste(pmin(table$from, table$to), pmax(table$from, table$to)))
}

chain_edge_names <- function(p) sort(paste(paste0("x", 1:(p - 1)), paste0("x", 2:p)))
