# Shrinkage of a selected graph's estimate, for wide studies that disagree. There the strongest of
# very many correlations are often peculiar to a few studies, and their maximum-likelihood values
# predict a new study worse than independence does.

# A study needs this many strong pairs to say how well they carry over to it.
fewest_checked_pairs <- 10L

# `fit` with `shrinkage`, the `size` of an imaginary study without correlations that it now
# includes, and the precision matrix that it had `unshrunk`.
shrink_joint <- function(model, fit, size) {
  if (size < 1 || fit$status != "converged") {
    return(fit)
  }
  wider <- given_factors(model, fit)
  wider$weights <- c(model$weights, size)
  uncorrelated <- uncorrelated_block(fit$precision)
  uncorrelated$sd <- sqrt(1 - rowSums(fit$loadings^2) / fit$variances)
  wider$blocks <- c(wider$blocks, list(uncorrelated))
  shrunk <- fit_joint(wider, fit$precision$edges)
  if (shrunk$status != "converged") {
    return(shrunk)
  }
  shrunk <- evaluate_factors(model, list(precision = shrunk$precision, loadings = fit$loadings))
  c(shrunk, fit[c("ebic_gamma", "ratios")], list(shrinkage = size, unshrunk = fit$precision))
}

# A study of every variable enters the likelihood only through its variances and its correlations on
# the edges. So one row for each colour of the graph stands in for the whole identity matrix.
uncorrelated_block <- function(precision) {
  size <- length(precision$diagonal)
  colours <- igraph::greedy_vertex_coloring(plain_igraph(precision$edges, size))
  imaginary_block(seq_len(size), 1 * outer(unique(colours), colours, "=="))
}

needs_shrinkage <- function(model) {
  wide <- vapply(model$independent, function(x) x$rows <= length(x$variables), NA)
  any(wide) && model$effects == "random" && isTRUE(model$heterogeneity$p_value < 0.05)
}

# Each study in turn checks the search's pairs that the others would select. Too little shrinkage
# costs far more likelihood than too much, so the answer is the most that any study asks for.
shrinkage_size <- function(model, fit) {
  if (!needs_shrinkage(model)) {
    return(0)
  }
  reports <- lapply(model$independent, reported_correlations, model$variables, fit$pairs)
  correlations <- do.call(cbind, lapply(reports, `[[`, "correlation"))
  sizes <- do.call(cbind, Map(function(own, share) own$n * share, reports, model$shares))
  others <- rowSums(sizes) - sizes
  pooled <- (rowSums(sizes * correlations) - sizes * correlations) / others
  penalties <- edge_penalty("ebic", pmax(others, 3), length(model$variables), fit$ebic_gamma)
  strong <- which(sizes > 0 & others > 0 & pooled^2 > -expm1(-penalties / others))
  checks <- split(strong, col(sizes)[strong])
  checks <- checks[lengths(checks) >= fewest_checked_pairs]
  max(0, vapply(checks, function(k) best_shrinkage(pooled[k], others[k], correlations[k]), 0))
}

# One study's correlation and individuals for each of `pairs`; both 0 where it has none.
reported_correlations <- function(x, variables, pairs) {
  n <- own_pair_sizes(x, variables, pairs)
  ends <- matrix(match(variables, x$variables)[pairs[n > 0, ]], ncol = 2L)
  own <- if (is.null(x$correlation)) {
    cpp_edge_products(cpp_standardized_columns(x$data, native_runtime()), ends)
  } else {
    x$correlation[ends]
  }
  list(n = n, correlation = replace(numeric(length(n)), n > 0, own))
}

# The size that maximises the bivariate likelihoods of the `observed` correlations.
best_shrinkage <- function(pooled, sizes, observed) {
  loss <- function(size) {
    predicted <- pooled * sizes / (sizes + size)
    sum(log(1 - predicted^2) + 2 * (1 - predicted * observed) / (1 - predicted^2))
  }
  stats::optimize(loss, c(0, 2 * mean(sizes)))$minimum
}
