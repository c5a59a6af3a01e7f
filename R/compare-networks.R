# Every pair is tested, and 500 variables have 125,000.
compared_variable_limit <- 500L
# Every two groups are compared, and 30 groups make 435 comparisons.
compared_group_limit <- 30L

#' Do the networks of groups differ?
#'
#' One test that two or more groups have the same network, and each pair's difference in partial
#' correlation. No graph is selected, so a difference can't come from an edge that one group only
#' just missed. The groups must consist of different individuals, and may differ in their means and
#' units.
#'
#' A partial correlation depends on what is held fixed, so each two groups are compared on the
#' variables that both have.
#'
#' # Groups that are one sample each
#' Each group has the estimates and variances of [pair_table()], which allow for skewed rows and
#' missing values, and take a matrix to be normal. A difference is tested on Fisher's z scale.
#'
#' The overall p-value joins three tests by Simes's rule. Two are Simes's tests over the pairs, of
#' the differences in partial correlation and of those in correlation, which find a large difference
#' in a few. The third is the test of [heterogeneity()], which finds small differences in many. So
#' networks may differ when no one edge clearly does.
#'
#' # Groups of studies
#' Where any group has several studies, the groups must differ by more than their studies do. The
#' differences are then those of [moderate()], with the group as the moderator, and the overall
#' p-value joins Simes's test of them to its permutation test.
#'
#' @param x The groups, in one of three forms.
#'   * A list with an element for each: a data frame of observations, a [study()], a fit, or a list
#'     of studies.
#'   * A data frame or matrix of observations, with `by`.
#'   * A combination, or anything else that [as_studies()] takes, with `by`.
#' @param by `NULL`, the name of the column that gives the group, or a vector with a value for each
#'   row or study. Those with no group are left out, with a message.
#' @inheritParams moderate
#' @param p_adjust A string: the method of [p.adjust()], applied over all the differences.
#' @param ... Passed to [as_studies()], such as `n`, `cluster` or `adjust`.
#' @return A `ggm_difference`, with a [plot()][plot.ggm_moderation()] method. It takes at most 500
#'   variables and 30 groups.
#'
#'   * `p_value`: for the hypothesis that all the networks are equal.
#'   * `tests`: the p-values of its parts: `edges`, `spread` and, for single samples,
#'     `correlations`.
#'   * `groups`: a data frame with each `group`, and its numbers of `studies`, individuals `n` and
#'     `variables`.
#'
#'   Its [edge_table()] has a row for each two groups and each pair that both measured: `from`,
#'   `to`, `group1`, `group2`, their partial correlations `estimate1` and `estimate2`, the
#'   `difference` of the first less the second, its `std_error`, `lower` and `upper` limits,
#'   `p_value` and `p_adjusted`.
#' @references Simes, R. J. (1986). An improved Bonferroni procedure for multiple tests of
#'   significance. *Biometrika*, 73, 751-754.
#' @seealso [compare_graphs()] to count the edges that two graphs share.
#' @examples
#' species <- compare_networks(iris, by = "Species")
#' species
#' head(edge_table(species))
#' @export
compare_networks <- function(x, by = NULL, level = 0.95, p_adjust = "holm", ...) {
  check_number(level, 0, 1, open = TRUE)
  match_choice(p_adjust, stats::p.adjust.methods)
  found <- grouped_studies(x, by, ...)
  studies <- found$studies
  groups <- found$groups
  variables <- studies_variables(studies)
  check_size(length(variables), compared_variable_limit, "A comparison", "Keep fewer variables.")
  check_size(nlevels(groups), compared_group_limit, "A comparison", "Use moderate().", "groups")
  measured <- t(rowsum(t(studies_incidence(studies) + 0), groups) > 0)
  several <- length(studies) > nlevels(groups)
  parts <- lapply(group_pairs(measured), function(part) {
    compare <- if (several) differences_between_studies else differences_between_samples
    compare(
      studies_among(studies, variables[part$variables]), stats::setNames(groups, names(studies)),
      part$pairs, level
    )
  })
  table <- do.call(rbind, lapply(parts, `[[`, "table"))
  if (NROW(table) == 0L) {
    abort_ggm("no_overlap", c(
      "No two groups measured the same pair of variables.",
      i = "Check that the variables have the same names in each group."
    ))
  }
  table$p_adjusted <- stats::p.adjust(table$p_value, p_adjust)
  tests <- c(
    edges = simes_p(table$p_value),
    correlations = if (!several) simes_p(unlist(lapply(parts, `[[`, "correlations"))),
    spread = spread_p(studies, groups, several)
  )
  structure(class = "ggm_difference", list(
    p_value = simes_p(tests), tests = tests, differences = table, variables = variables,
    groups = list2DF(list(
      group = levels(groups), studies = tabulate(groups), variables = unname(colSums(measured)),
      n = as.vector(rowsum(vapply(studies, study_individuals, 0), groups))
    )),
    level = level, format_version = format_version
  ))
}

simes_p <- function(p_values) {
  min(stats::p.adjust(p_values, "BH"), na.rm = TRUE)
}

# The pairs of groups, gathered by the `variables` that both have, where there are two or more.
group_pairs <- function(measured) {
  pairs <- all_edges(ncol(measured))
  shared <- lapply(seq_len(nrow(pairs)), function(k) {
    which(measured[, pairs[k, 1L]] & measured[, pairs[k, 2L]])
  })
  keys <- vapply(shared, toString, "")
  lapply(unique(keys[lengths(shared) > 1L]), function(key) {
    list(variables = shared[[match(key, keys)]], pairs = pairs[keys == key, , drop = FALSE])
  })
}

spread_p <- function(studies, groups, several) {
  model <- joint_model(studies, "random", "study")
  if (!several) {
    return(model$heterogeneity$p_value)
  }
  table <- effect_table(all_pairs_effects(model))
  design <- group_design(groups)
  permutations <- formals(moderate)$permutations
  permutation_test(table, cbind(rowSums(design)), design[, -1L, drop = FALSE], permutations)$p_value
}

#' @export
print.ggm_difference <- function(x, n = 8, ...) {
  check_count(n, min = 0)
  groups <- x$groups
  sizes <- paste("n =", format_count(groups$n))
  if (any(groups$studies > 1L)) sizes <- paste0("k = ", groups$studies, ", ", sizes)
  table <- x$differences
  shown <- table_in_order(table, utils::head(order(table$p_value), n))
  between <- if (nrow(groups) > 2L) {
    list(Groups = paste(strtrim(shown$group1, 8L), "-", strtrim(shown$group2, 8L)))
  }
  writeLines(c(
    sprintf(
      "Comparison of %d networks of %s", nrow(groups), count_of(length(x$variables), "variable")
    ),
    format_fields(c(
      Groups = list_some(sprintf("%s (%s)", clip_names(groups$group), sizes), width = 200L),
      Test = paste0(
        if (x$p_value < 0.05) "the networks differ" else "no sign that the networks differ",
        " (", format_p_value(x$p_value), ")"
      ),
      Edges = sprintf(
        "%s of %s with an adjusted p under 0.05", format_count(sum(table$p_adjusted < 0.05)),
        count_of(nrow(table), "difference")
      )
    )),
    format_tests(shown, between, "Difference", shown$difference, nrow(table))
  ))
  invisible(x)
}
