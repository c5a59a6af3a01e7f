# Each study's own value of some pairs, and regressions of those on what describes the studies.

# For observed `pairs`, in the graph of `fit` with those pairs added.
graph_effects <- function(fit, pairs, model = estimate_model(fit)) {
  size <- length(fit$graph$nodes)
  check_size(size, joint_variable_limit, "Each study's value of an edge", "Use edge_table().")
  precision <- unshrunk_precision(model, fit)
  free <- union_edges(precision$edges, pairs, size)
  # Any other estimate is a step short of the studies' mean.
  at_maximum <- !fit$penalised && nrow(free) == nrow(precision$edges) &&
    model$effects == (fit$effects %||% "random")
  pair_effects(
    model, list(precision = precision, free = graph_pairs(free), whole = at_maximum), pairs
  )
}

# For every observed pair. `...` go to all_pairs_fit().
all_pairs_effects <- function(model, ...) {
  whole <- all_pairs_fit(model, ...)
  pair_effects(model, whole, all_edges_except(whole$free$listed, length(model$variables)))
}

# `fit` is as from all_pairs_fit(). Beside the `pooled` value of each pair, there are matrices with
# a row for each study and a column for each pair:
# sizes:    the individuals; 0 where the study lacks the pair, and the others then mean nothing.
# values:   the pooled value, plus the study's influence over its share.
# shares:   of the information.
# weights:  those over the pair's variance.
# sampling: the value's sampling variance, which is inflated for an outlying study.
pair_effects <- function(model, fit, pairs) {
  terms <- pair_terms(model, fit$precision, fit$free, pairs)
  sizes <- lapply(model$independent, own_pair_sizes, model$variables, pairs)
  sizes <- matrix(unlist(sizes), nrow(pairs), length(sizes))
  shares <- terms$information
  pooled <- pair_partial_correlations(fit$precision, pairs) + if (fit$whole) 0 else terms$step
  list(
    model = model, pairs = pairs, pooled = pooled, sizes = t(sizes), shares = t(shares),
    values = t(pooled + terms$influence / shares), sampling = t(terms$sampling / shares^2),
    weights = t(shares * (sizes > 0) / rowSums(terms$variance))
  )
}

# What a regression reads: the `studies` and `pairs` at those positions.
effect_table <- function(effects, studies = seq_len(nrow(effects$sizes)),
                         pairs = seq_along(effects$pooled)) {
  table <- lapply(effects[c("values", "weights", "sampling")], `[`, studies, pairs, drop = FALSE)
  c(table, list(
    clusters = study_clusters(effects$model$independent[studies]),
    # A variance on Fisher's z, times this, is one on the pair's own scale.
    spread = pmax.int(1 - effects$pooled[pairs]^2, nearly_singular_variance)^2,
    model = effects$model[c("effects", "heterogeneity")]
  ))
}

# The variance between clusters that `design` leaves: each pair's `own`, and the `common` one on
# Fisher's z.
residual_variances <- function(table, design) {
  scatter <- cpp_residual_scatter(table, design, native_runtime())
  list(
    own = ifelse(scatter$unit > 0, pmax.int(scatter$excess, 0) / scatter$unit, NA_real_),
    common = max(sum(scatter$excess) / sum(scatter$unit * table$spread), 0, na.rm = TRUE)
  )
}

# For each column of `contrasts` in turn, and each pair: `estimate`, `std_error` and `df`. The
# variance is found as that of an edge is, and is NA where the pair's studies can't tell.
regress_effects <- function(table, design, contrasts,
                            common = residual_variances(table, design)$common) {
  found <- cpp_estimate_contrasts(table, design, contrasts, common * table$spread, native_runtime())
  known <- which(!is.nan(found$estimate))
  evidence <- with_variances(lapply(found, `[`, known), table$model)
  padded <- function(values) replace(rep(NA_real_, length(found$estimate)), known, values)
  list(
    estimate = padded(evidence$estimate), std_error = padded(sqrt(evidence$variance)),
    df = padded(evidence$df)
  )
}

# The columns of a table of estimates that have a t distribution.
t_columns <- function(found, level) {
  margin <- stats::qt((1 + level) / 2, found$df) * found$std_error
  list(
    estimate = found$estimate, std_error = found$std_error, lower = found$estimate - margin,
    upper = found$estimate + margin,
    p_value = two_sided_p(found$estimate / found$std_error, found$df)
  )
}

# Whether the columns `tested` of a design add to those `held`. `least` is the smallest p-value that
# the permutations could have given.
permutation_test <- function(table, held, tested, permutations) {
  statistics <- cpp_moderator_statistics(
    table, held, qr.resid(qr(held), tested),
    list(prior_degrees = own_scatter_degrees, permutations = permutations, seed = draw_seed()),
    native_runtime()
  )
  reaching <- function(value) mean(statistics >= value - 1e-8 * (1 + abs(value)))
  list(
    statistic = statistics[1L], p_value = reaching(statistics[1L]),
    least = reaching(max(statistics))
  )
}
