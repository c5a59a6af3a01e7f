#' Why do the studies differ?
#'
#' Tests whether characteristics of the studies, such as their year or their kind of sample, go with
#' differences in the network, and estimates how each edge changes with them.
#'
#' # The slopes
#' Each edge's values in [study_estimates()] are regressed on the moderators, with the studies'
#' weights under random effects. A slope is the change in the partial correlation for one unit of a
#' numeric moderator, or from the first level of a factor. Its variance starts from sampling and the
#' residual variance between clusters, and is corrected by how far the clusters' own influences on
#' it scatter, as in [confint.ggm_estimate()]. It is `NA` for an edge whose studies don't vary in
#' the moderator.
#'
#' An edge that is positive in some studies and negative in others may be missing from a selected
#' graph. `all = TRUE` examines those pairs too.
#'
#' # The tests
#' The tests over all edges permute the moderators among the studies, so they hold with few studies,
#' and `set.seed()` fixes their p-values. The statistic is
#' \eqn{\sum_e \log(0.8 + 0.2 \exp(t_e / 2))}, where \eqn{t_e} is an edge's likelihood ratio. It
#' responds to a large change in one edge, and to small changes in many. In \eqn{t_e} each study's
#' weight is divided by its mean squared residual on the other edges, so that a kind of study that
#' merely scatters more is seldom taken to differ.
#'
#' A term is tested given all the terms that don't contain it, by permuting its residuals from
#' those. With clusters, the clusters' means are permuted, and the departures within each cluster
#' change sign together. Few studies have few permutations: three against three can't give a p-value
#' below 0.1.
#'
#' # The share explained
#' This is one minus the variance between studies with the moderators, over that without them, both
#' by the method of moments. With under 20 studies it is very uncertain.
#'
#' @param fit A combination of independent studies.
#' @param formula A one-sided formula, such as `~ year + clinical`. It names columns that
#'   [as_studies()] kept, columns of `data`, or `n`, the size of the study. Put unusual names in
#'   backquotes. A study with a missing value is left out, with a message.
#' @param data `NULL`, or a data frame with a row for each study. Rows are matched by a column or
#'   row names with the studies' names, and otherwise taken in order.
#' @param all `TRUE` for every observed pair, and `FALSE` for the edges of `fit`.
#' @param level A number between 0 and 1: the confidence level.
#' @param p_adjust A string: the method of [p.adjust()], applied over the edges for each slope.
#' @param permutations A whole number: how many to draw for each test.
#' @param ... Must be empty.
#' @return A `ggm_moderation`, which has methods for [predict()][predict.ggm_moderation()] and
#'   [plot()][plot.ggm_moderation()].
#'
#'   * `test`: a data frame with one row: the slopes for each edge `df`, the `statistic` and the
#'     `p_value` of all moderators together.
#'   * `terms`: the same for each `term`.
#'   * `explained`: the share of the variance between studies that the moderators explain, or `NA`
#'     if there is none to explain.
#'   * `edges`: a data frame with each edge's `from`, `to`, number of `studies`, `sd` between them,
#'     `residual_sd`, and share `explained`.
#'   * `studies`: the names of the studies used.
#'
#'   Its [edge_table()] has a row for each edge and slope: `from`, `to`, `term`, `estimate`,
#'   `std_error`, `lower`, `upper`, `p_value` and `p_adjusted`.
#' @seealso [compare_networks()] for groups of individuals, [small_study_test()].
#' @examples
#' fit <- combine_studies(as_studies(cooke16, indefinite = "drop"))
#' by_size <- moderate(fit, ~ log(n))
#' by_size
#' edge_table(by_size)
#' @export
moderate <- function(fit, formula, data = NULL, all = FALSE, level = 0.95, p_adjust = "holm",
                     permutations = 1999, ...) {
  check_no_dots(...)
  check_several_studies(fit, "A test of moderators")
  if (missing(formula)) formula <- NULL
  check_flag(all)
  check_number(level, 0, 1, open = TRUE)
  match_choice(p_adjust, stats::p.adjust.methods)
  check_count(permutations)
  coding <- moderator_design(formula, independent_studies(fit$studies), data)
  effects <- moderated_effects(fit, all)
  table <- effect_table(effects, coding$kept)
  design <- coding$design
  before <- residual_variances(table, design[, 1L, drop = FALSE])
  after <- residual_variances(table, design)
  x <- list(
    graph = new_graph(fit$graph$nodes, effects$pairs), studies = names(fit$studies)[coding$kept],
    coding = coding, table = table, variance = after$common, level = level,
    permutations = permutations, explained = share_explained(before$common, after$common),
    format_version = format_version
  )
  x$edges <- edge_frame(
    effects$pairs, fit$graph$nodes,
    studies = colSums(table$weights > 0), sd = sqrt(before$own), residual_sd = sqrt(after$own),
    explained = share_explained(before$own, after$own)
  )
  x$slopes <- slope_table(x, p_adjust)
  structure(c(moderator_tests(table, coding, permutations), x), class = "ggm_moderation")
}

moderated_effects <- function(fit, all) {
  model <- estimate_model(fit, "random")
  if (!all) {
    if (nrow(fit$graph$edges) == 0L) {
      abort_ggm("no_edges", c(
        "The fit has no edge to examine.",
        i = "Examine every observed pair, with {.code all = TRUE}."
      ))
    }
    return(graph_effects(fit, fit$graph$edges, model))
  }
  size <- length(model$variables)
  check_size(size, compared_variable_limit, "`all = TRUE`", "Examine the edges alone.")
  all_pairs_effects(model, unshrunk_precision(model, fit))
}

share_explained <- function(before, after) {
  ifelse(before > 0, pmax(1 - after / before, 0), NA_real_)
}

slope_table <- function(x, p_adjust) {
  design <- x$coding$design
  slopes <- diag(ncol(design))[, -1L, drop = FALSE]
  columns <- t_columns(regress_effects(x$table, design, slopes, x$variance), x$level)
  edges <- x$graph$edges
  slope <- rep(seq_len(ncol(slopes)), each = nrow(edges))
  adjusted <- stats::ave(columns$p_value, slope, FUN = function(p) stats::p.adjust(p, p_adjust))
  ends <- edge_frame(edges[rep(seq_len(nrow(edges)), ncol(slopes)), , drop = FALSE], x$graph$nodes)
  list2DF(c(ends, list(term = colnames(design)[slope + 1L]), columns, list(p_adjusted = adjusted)))
}

# The `test` of all terms together, that of each of the `terms`, and the `least` p-value possible.
moderator_tests <- function(table, coding, permutations) {
  owners <- attr(coding$design, "assign")
  test <- function(tested, held) {
    columns <- function(terms) coding$design[, owners %in% terms, drop = FALSE]
    found <- permutation_test(table, columns(c(0L, held)), columns(tested), permutations)
    c(list(df = sum(owners %in% tested)), found)
  }
  labels <- without_backquotes(attr(coding$terms, "term.labels"), names(coding$values))
  members <- attr(coding$terms, "factors") > 0
  overall <- test(seq_along(labels), NULL)
  each <- lapply(seq_along(labels), function(term) {
    containing <- colSums(members[, term] & !members) == 0
    if (length(labels) == 1L) overall else test(term, which(!containing))
  })
  columns <- c("df", "statistic", "p_value")
  gathered <- lapply(stats::setNames(nm = columns), function(name) vapply(each, `[[`, 0, name))
  list(
    test = list2DF(overall[columns]), terms = list2DF(c(list(term = labels), gathered)),
    least = overall$least
  )
}

#' @export
print.ggm_moderation <- function(x, n = 8, ...) {
  check_count(n, min = 0)
  clusters <- length(x$table$clusters)
  tests <- vapply(x$terms$p_value, format_p_value, "")
  slopes <- table_in_order(x$slopes, utils::head(order(x$slopes$p_value), n))
  writeLines(c(
    paste("Moderators of", describe_size(x$graph)),
    format_fields(c(
      Studies = paste0(
        format_count(length(x$studies)),
        if (clusters < length(x$studies)) paste(" in", count_of(clusters, "cluster"))
      ),
      `All terms` = paste0(
        format_p_value(x$test$p_value), ", from ", count_of(x$permutations, "permutation"),
        if (x$least > 0.05) sprintf("; none could give under %s", signif(x$least, 1L))
      ),
      `Each term` = if (length(tests) > 1L) toString(sprintf("%s (%s)", x$terms$term, tests)),
      Explained = if (is.na(x$explained)) {
        "the studies vary no more than chance"
      } else {
        sprintf("%.0f%% of the variance between studies", 100 * x$explained)
      }
    )),
    format_tests(slopes, list(Term = slopes$term), "Slope", slopes$estimate, nrow(x$slopes))
  ))
  invisible(x)
}
