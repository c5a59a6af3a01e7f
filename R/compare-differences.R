# Each pair's difference between groups.

group_design <- function(groups) {
  diag(nlevels(groups))[as.integer(groups), , drop = FALSE]
}

# Both kinds of comparison give list(table, correlations): the differences in partial correlation
# and, where they test them, the p-values of those in correlation. `groups` is named by the studies,
# and `compared` has a row for each two of its levels.
differences_between_studies <- function(studies, groups, compared, level) {
  if (length(studies) < 2L) {
    return(NULL)
  }
  effects <- all_pairs_effects(joint_model(studies, "random", "study"))
  table <- effect_table(effects)
  design <- group_design(groups[names(studies)])
  means <- diag(nlevels(groups))
  estimates <- matrix(regress_effects(table, design, means)$estimate, ncol = nlevels(groups))
  contrasts <- means[, compared[, 1L], drop = FALSE] - means[, compared[, 2L], drop = FALSE]
  found <- t_columns(regress_effects(table, design, contrasts), level)
  variables <- effects$model$variables
  list(
    table = difference_table(effects$pairs, variables, levels(groups), compared, estimates, found)
  )
}

# A pair that any of the samples lacks has no edge in all of them, so that the rest mean the same.
differences_between_samples <- function(studies, groups, compared, level) {
  variables <- studies_variables(studies)
  members <- sort(unique(c(compared)))
  own <- lapply(names(groups)[match(members, as.integer(groups))], function(name) studies[name])
  unobserved <- Reduce(
    function(a, b) union_edges(a, b, length(variables)), lapply(own, studies_unobserved)
  )
  pairs <- all_edges_except(unobserved, length(variables))
  judged <- lapply(own, function(sample) {
    model <- joint_model(sample, "random", "study")
    free <- list(listed = unobserved, all_but_listed = TRUE)
    whole <- all_pairs_fit(model, searched_precision(model, unobserved), free)
    judge_free_pairs(model, whole, pairs, correlations = TRUE)
  })
  gather <- function(measure, field) {
    values <- matrix(NA_real_, nrow(pairs), nlevels(groups))
    values[, members] <- unlist(lapply(judged, `[[`, c(measure, field)))
    values
  }
  tested <- function(measure) {
    variances <- gather(measure, "variance") / (1 - gather(measure, "fitted")^2)^2
    z_differences(gather(measure, "estimate"), variances, compared, level)
  }
  estimates <- gather("partial", "estimate")
  list(
    table = difference_table(
      pairs, variables, levels(groups), compared, estimates, tested("partial")
    ),
    correlations = tested("correlation")$p_value
  )
}

# As t_columns(), from `variances` on Fisher's z scale. The limits are those of Zou (2007), who
# carries over the asymmetry of each estimate's own interval.
z_differences <- function(estimates, variances, compared, level) {
  side <- function(values, k) c(values[, compared[, k]])
  margins <- stats::qnorm((1 + level) / 2) * sqrt(variances)
  below <- estimates - tanh(atanh(estimates) - margins)
  above <- tanh(atanh(estimates) + margins) - estimates
  errors <- sqrt(variances) * (1 - estimates^2)
  joined <- function(first, second) sqrt(side(first, 1L)^2 + side(second, 2L)^2)
  difference <- side(estimates, 1L) - side(estimates, 2L)
  distance <- atanh(side(estimates, 1L)) - atanh(side(estimates, 2L))
  list(
    estimate = difference, std_error = joined(errors, errors),
    lower = difference - joined(below, above), upper = difference + joined(above, below),
    p_value = two_sided_p(distance / joined(sqrt(variances), sqrt(variances)), Inf)
  )
}

# `estimates` has a column for each group, and `found` the pairs for each row of `compared` in turn.
difference_table <- function(pairs, variables, groups, compared, estimates, found) {
  named <- function(k) rep(groups[compared[, k]], each = nrow(pairs))
  table <- list2DF(c(
    edge_frame(pairs[rep(seq_len(nrow(pairs)), nrow(compared)), , drop = FALSE], variables),
    list(
      group1 = named(1L), group2 = named(2L), estimate1 = c(estimates[, compared[, 1L]]),
      estimate2 = c(estimates[, compared[, 2L]]), difference = found$estimate
    ),
    found[-1L]
  ))
  table_in_order(table, which(!is.na(table$difference)))
}
