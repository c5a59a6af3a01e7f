# Selection on the likelihood of all studies at once.

# A screening adds this many pairs for each variable to those that the search climbs among, and at
# least `fewest_screened`.
screened_per_variable <- 8L
fewest_screened <- 600L
most_search_rounds <- 20L

# Each pair's variance over that which its likelihood ratio assumes. A pair not listed has the
# model's mean or, if greater, the `typical` ratio of those rated first: else it would join at too
# low a charge, only to leave once it is rated.
no_variance_ratios <- list(keys = numeric(), values = numeric())

# Adds and deletes among the `disputed` pairs, or among all that are allowed, keeping the edges in
# `fixed`. The fit also has the `ebic_gamma`, the `ratios` of variance and the `pairs` that it used.
#
# Each round screens for pairs to consider, finds the variances of those that matter, and climbs.
# The first is a sketch, whose density sets `ebic_gamma` if that is NULL. A pair is charged in
# proportion to its variance, so one that varies about zero does not stay. Given `ratios`, none is
# added. With the factors of `start`, it climbs on what they leave, and refits them in each round.
search_joint <- function(model, constraints, ebic_gamma, fixed = constraints$force,
                         disputed = NULL, ratios = NULL, start = NULL,
                         rounds = most_search_rounds) {
  size <- length(model$variables)
  allowed <- choose(size, 2) - nrow(constraints$forbid)
  gamma_at <- function(edges) ebic_gamma %||% gamma_for_density(edges, allowed, size)
  unrated <- unrated_rounds(model, ratios)
  state <- list(ebic_gamma = gamma_at(2 * size), ratios = ratios %||% no_variance_ratios)
  state$mean_ratio <- unweighted_ratio(model)
  fit <- start %||% no_factors(size)
  fit <- keep_forced(c(fit, list(edges = fit$precision$edges)), fixed, size)
  state$pairs <- disputed %||% setdiff_edges(fit$precision$edges, fixed, size)
  for (round in seq_len(rounds)) {
    left <- given_factors(model, fit)
    if (round == 2L) state$ebic_gamma <- gamma_at(nrow(fit$precision$edges))
    before <- state
    absent <- absent_pairs(left, fit$precision, constraints$forbid, disputed)
    state$pairs <- union_edges(state$pairs, absent$pairs, size)
    if (round > unrated) state$ratios <- add_variance_ratios(left, state, fit$precision, absent)
    if (round > 2L && !could_move(model, before, state, fit, absent)) break
    fit <- climb(model, left, fit, candidate_pairs(model, state$pairs, state), round == 2L)
    if (fit$status != "converged") break
  }
  c(fit, state)
}

# The sketch needs no variances, and nor does any round where all pairs have the same.
unrated_rounds <- function(model, ratios) {
  if (is.null(ratios) && (measures_scatter(model) || !has_normal_sampling(model))) 1L else Inf
}

# `left` is the model given the factors of `fit`. They are `unsettled` if the graph has changed.
climb <- function(model, left, fit, candidates, thorough) {
  found <- cpp_search_joint(left, fit$precision, candidates, thorough, native_runtime())
  found$loadings <- fit$loadings
  if (found$status != "converged" || ncol(fit$loadings) == 0L) {
    return(found)
  }
  unsettled <- !identical(found$precision$edges, fit$precision$edges)
  c(evaluate_factors(model, refit_factors(model, found)), list(unsettled = unsettled))
}

# The pairs that might join the graph, each with a bound on its score statistic.
absent_pairs <- function(model, precision, forbid, disputed) {
  size <- length(model$variables)
  if (!is.null(disputed)) {
    pairs <- setdiff_edges(disputed, precision$edges, size)
    return(list(pairs = pairs, statistics = rep(Inf, nrow(pairs))))
  }
  count <- max(fewest_screened, screened_per_variable * size)
  excluded <- union_edges(precision$edges, forbid, size)
  cpp_screen_pairs(model, precision, excluded, count, native_runtime())
}

# Whether a graph that was a local optimum `before` may be none `now`.
could_move <- function(model, before, now, fit, absent) {
  size <- length(model$variables)
  rise <- function(pairs) variance_ratios(now, pairs, size) - variance_ratios(before, pairs, size)
  opened <- !edges_in(absent$pairs, before$pairs, size) | rise(absent$pairs) < 0
  pairs <- absent$pairs[opened, , drop = FALSE]
  isTRUE(fit$unsettled) || any(rise(fit$precision$edges) > 0) ||
    (any(opened) && any(absent$statistics[opened] > candidate_pairs(model, pairs, now)$penalties))
}

variance_ratios <- function(state, pairs, size) {
  known <- state$ratios
  listed <- match(edge_keys(pairs, size), known$keys, length(known$keys) + 1L)
  c(known$values, known$typical %||% state$mean_ratio)[listed]
}

candidate_pairs <- function(model, pairs, state) {
  size <- length(model$variables)
  support <- pair_support(model, pairs)
  penalties <- edge_penalty("ebic", pmax(support$size, 3), size, state$ebic_gamma) *
    support$bartlett * variance_ratios(state, pairs, size)
  list(edges = pairs, penalties = penalties, sizes = support$size, degree_limits = support$rows - 3)
}

# For each of `edges`, over the studies that saw it:
# size:     their effective size.
# rows:     the most individuals in any one of them.
# bartlett: how far a small sample lifts the mean of its likelihood ratio above 1.
pair_support <- function(model, edges) {
  size <- rows <- total <- means <- numeric(nrow(edges))
  for (k in seq_along(model$independent)) {
    counts <- own_pair_sizes(model$independent[[k]], model$variables, edges)
    size <- size + model$shares[k] * counts
    rows <- pmax.int(rows, counts)
    total <- total + counts
    means <- means + (counts > 0)
  }
  list(size = size, rows = rows, bartlett = total / (total - means - 1.5))
}

# For the edges, and for the absent pairs that a smaller variance could let in: the strongest of
# those, up to one for each variable.
add_variance_ratios <- function(model, state, precision, absent) {
  size <- length(model$variables)
  best <- utils::head(order(-absent$statistics), size)
  near <- absent$pairs[best, , drop = FALSE]
  charges <- candidate_pairs(model, near, state)$penalties
  least_ratio <- min(model$shares * model$inflation * model$assumed_ratios)
  within_reach <- absent$statistics[best] > least_ratio * charges
  free <- union_edges(precision$edges, near[within_reach, , drop = FALSE], size)
  known <- state$ratios
  new <- free[!edge_keys(free, size) %in% known$keys, , drop = FALSE]
  if (nrow(new) == 0L) {
    return(known)
  }
  evidence <- pair_evidence(model, precision, graph_pairs(free), new)$partial
  share <- known$own_share %||% if (measures_scatter(model)) own_scatter_share(evidence, model)
  values <- with_variances(evidence, model, share)$variance / evidence$assumed
  values <- c(known$values, replace(values, is.na(values), state$mean_ratio))
  list(
    own_share = share, keys = c(known$keys, edge_keys(new, size)), values = values,
    typical = known$typical %||% max(mean(values), state$mean_ratio)
  )
}

# The gamma whose charge is twice the log odds against an edge. Any one value would either miss the
# edges of a small dense graph, or let false edges swamp a large sparse one.
gamma_for_density <- function(edges, pairs, size) {
  odds <- max((pairs - edges + 1) / (edges + 1), 1)
  log(odds) / (2 * log(max(size, 2)))
}
