# Selection on the likelihood of all studies at once.

# Up to this many variables, every pair seen together is a candidate.
every_pair_limit <- 600L

# Adds and deletes among `pairs`, keeping the edges in `fixed`. The fit also has the `ebic_gamma`
# used: where that is NULL, a first sketch of the graph gives the density that sets it.
search_joint <- function(model, fixed, pairs, constraints, ebic_gamma) {
  size <- length(model$variables)
  support <- pair_support(model$independent, model$sizes, model$variables, pairs)
  search <- function(start, gamma, sketch) {
    penalties <- edge_penalty("ebic", pmax(support$size, 3), size, gamma)
    candidates <- list(
      edges = pairs, penalties = penalties * support$inflation * support$bartlett,
      sizes = support$size, degree_limits = support$rows - 3
    )
    cpp_search_joint(model, start, candidates, sketch, native_runtime())
  }
  start <- independence_start(model, fixed)
  if (is.null(ebic_gamma)) {
    allowed <- choose(size, 2) - nrow(constraints$forbid)
    guess <- gamma_for_density(2 * size, allowed, size)
    start <- search(start, guess, sketch = TRUE)$precision %||% start
    ebic_gamma <- gamma_for_density(nrow(start$edges), allowed, size)
  }
  fit <- search(start, ebic_gamma, sketch = FALSE)
  if (!is.null(fit)) c(fit, ebic_gamma = ebic_gamma)
}

# The gamma whose charge is twice the log odds against an edge. Any one value would either miss the
# edges of a small dense graph, or let false edges swamp a large sparse one.
gamma_for_density <- function(edges, pairs, size) {
  odds <- max((pairs - edges + 1) / (edges + 1), 1)
  log(odds) / (2 * log(max(size, 2)))
}

select_jointly <- function(model, constraints, ebic_gamma) {
  size <- length(model$variables)
  pairs <- if (size <= every_pair_limit) {
    all_edges_except(constraints$forbid, size)
  } else {
    screened_pairs(model, constraints$forbid)
  }
  pairs <- setdiff_edges(pairs, constraints$force, size)
  search_joint(model, constraints$force, pairs, constraints, ebic_gamma)
}

# The edges of a glasso on the pooled correlations, at a penalty of three standard errors: well
# below the evidence that an edge needs. An indefinite matrix may have no solution there, but has
# one from a penalty of 1 on.
screened_pairs <- function(model, forbid) {
  pooled <- cpp_pool_correlations(model, native_runtime())
  lambda <- 3 / sqrt(max(pooled$size, 9))
  pairs <- NULL
  while (is.null(pairs) && lambda < 1) {
    pairs <- glasso_candidates(pooled$correlation, lambda, forbid)
    lambda <- 1.3 * lambda
  }
  pairs %||% no_edges
}

# The edges of a rough glasso on a correlation matrix that may be indefinite, or NULL where it has
# no solution at `lambda`, or only a nearly singular one. The penalty falls to `lambda` in steps,
# since no positive definite start is known there.
glasso_candidates <- function(correlation, lambda, forbid = no_edges) {
  penalty <- new_penalty(list(force = no_edges, forbid = forbid), ncol(correlation))
  largest <- cpp_largest_lambda(correlation, penalty, native_runtime())
  steps <- lambda * 1.5^seq(max(floor(log(largest / lambda, 1.5)), 0), 0)
  has_failed <- function(fit) !fit$exists
  fits <- cpp_glasso_path(correlation, penalty, steps, 0.01, TRUE, has_failed, native_runtime())
  last <- fits[[length(fits)]]
  if (last$exists) last$edges
}
