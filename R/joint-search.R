# Selection on the likelihood of all studies at once.

# Up to this many variables, every pair seen together is a candidate.
every_pair_limit <- 600L

# With a fixed gamma, false edges would grow with the number of pairs and swamp the true ones.
search_gamma <- function(args, constraints) {
  size <- max(length(args$force$nodes), 2L)
  pairs <- choose(size, 2) - nrow(constraints$forbid)
  args$ebic_gamma %||% max(0.25, log(pairs / (2 * size)) / (2 * log(size)))
}

# Adds and deletes among `pairs`, keeping the edges in `fixed`.
search_joint <- function(model, fixed, pairs, ebic_gamma) {
  support <- pair_support(model$independent, model$sizes, model$variables, pairs)
  penalties <- edge_penalty("ebic", pmax(support$size, 3), length(model$variables), ebic_gamma)
  candidates <- list(
    edges = pairs, penalties = penalties * support$inflation * support$bartlett,
    sizes = support$size, degree_limits = support$rows - 3
  )
  cpp_search_joint(model, independence_start(model, fixed), candidates, native_runtime())
}

select_jointly <- function(model, constraints, ebic_gamma) {
  size <- length(model$variables)
  pairs <- if (size <= every_pair_limit) {
    setdiff_edges(all_edges(size), constraints$forbid, size)
  } else {
    screened_pairs(model, constraints$forbid)
  }
  search_joint(model, constraints$force, setdiff_edges(pairs, constraints$force, size), ebic_gamma)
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
