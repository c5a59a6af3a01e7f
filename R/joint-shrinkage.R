# Shrinkage of a selected graph's estimate, for wide studies that disagree. There the strongest of
# very many correlations are often peculiar to a few studies, and their maximum-likelihood values
# predict a new study worse than independence does.

# A study needs this many strong pairs to say how well they carry over to it.
fewest_checked_pairs <- 10L

# `fit` with `shrinkage`: the size of an imaginary study without correlations that it now includes.
shrink_joint <- function(model, fit) {
  size <- if (needs_shrinkage(model) && !is.null(fit)) shrinkage_size(model, fit$ebic_gamma) else 0
  if (size < 1) {
    return(fit)
  }
  real <- seq_along(model$panels)
  model$sizes <- c(model$sizes, size)
  model$panels <- c(model$panels, list(uncorrelated_panel(fit$precision)))
  shrunk <- fit_joint(model, fit$precision$edges)
  if (is.null(shrunk)) {
    return(NULL)
  }
  shrunk[c("misfits", "sample_sd")] <- list(shrunk$misfits[real], shrunk$sample_sd[real])
  c(shrunk, ebic_gamma = fit$ebic_gamma, shrinkage = size)
}

# A study of every variable enters the likelihood only through its variances and its correlations on
# the edges. So one row for each colour of the graph stands in for the whole identity matrix.
uncorrelated_panel <- function(precision) {
  size <- length(precision$diagonal)
  colours <- igraph::greedy_vertex_coloring(plain_igraph(precision$edges, size))
  list(
    design = new_design(seq_len(size)), root = 1 * outer(unique(colours), colours, "=="),
    log_det = 0, sd = rep(1, size)
  )
}

needs_shrinkage <- function(model) {
  wide <- vapply(model$independent, function(x) x$rows <= length(x$variables), NA)
  any(wide) && model$effects == "random" && isTRUE(model$heterogeneity$p_value < 0.05)
}

# Each study in turn checks the pairs that the others would select. Too little shrinkage costs far
# more likelihood than too much, so the answer is the most that any study asks for.
shrinkage_size <- function(model, ebic_gamma) {
  cells <- shared_cells(model$independent, widely_measured(model))
  by_pair <- group_summer(cells$pair, cells$pairs)
  sizes <- model$sizes[cells$study]
  others <- by_pair(sizes)[cells$pair] - sizes
  pooled <- (by_pair(sizes * cells$correlation)[cells$pair] - sizes * cells$correlation) / others
  penalties <- edge_penalty("ebic", others, length(model$variables), ebic_gamma)
  strong <- which(pooled^2 > -expm1(-penalties / others))
  checks <- split(strong, cells$study[strong])
  checks <- checks[lengths(checks) >= fewest_checked_pairs]
  max(0, vapply(checks, function(k) best_shrinkage(pooled[k], others[k], cells$correlation[k]), 0))
}

# The size that maximises the bivariate likelihoods of the `observed` correlations.
best_shrinkage <- function(pooled, sizes, observed) {
  loss <- function(size) {
    predicted <- pooled * sizes / (sizes + size)
    sum(log(1 - predicted^2) + 2 * (1 - predicted * observed) / (1 - predicted^2))
  }
  stats::optimize(loss, c(0, 2 * mean(sizes)))$minimum
}
