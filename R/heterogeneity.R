# Printing names at most this many edges or studies.
most_named <- 3L

#' Do the studies agree?
#'
#' Tests whether the studies sample one population, and measures how far they scatter: overall, for
#' each study and for each edge.
#'
#' # The test
#' The statistic is Cochran's Q on Fisher's z of each correlation, summed over the pairs. Under
#' `scale = "common"` it includes the log standard deviations. The correlations of one study are
#' dependent, so the p-value comes from a scaled chi-squared distribution whose variance allows for
#' that. A study given as rows has the variance that its rows show, and one given as a matrix is
#' taken to be normal. The test takes no account of clusters.
#'
#' # The weights
#' On Fisher's z scale, a correlation from \eqn{n} individuals in study \eqn{k} has a variance of
#' about \eqn{a_k (g_k/n + \tau)}, whose inverse is the study's weight. \eqn{g_k} is 1 for normal
#' data, and otherwise the mean of the ratios in [confint.ggm_estimate()]. \eqn{\tau} is a
#' *variance* between studies, which metafor calls \eqn{\tau^2}. With clusters it is the variance
#' between them, and \eqn{n} is the size of the cluster, whose weight its samples share.
#'
#' It is first estimated from the correlations by restricted maximum likelihood, in which a tiny
#' study has a tiny say. Studies often differ in the overall level of their correlations, which
#' barely moves a partial correlation. So where the partial correlations among up to 16 of the
#' variables scatter clearly less or more than that estimate implies, it is rescaled to match them.
#'
#' A study's misfit is its mean squared distance from the other studies, over the expected value.
#' \eqn{a_k} is 1 unless that misfit, relative to the median study's, is over three times what
#' chance gives one study in a thousand. From there to twice as far, \eqn{a_k} rises until the study
#' has the variance that it shows. It takes at least three studies to tell which is at fault.
#' Neither the test nor the weights depend on the graph.
#'
#' @param fit An estimate, from [combine_studies()] or [fit_graph()].
#' @param ... Must be empty.
#' @return A list of class `ggm_heterogeneity`:
#'
#'   * `statistic`, `df`, `p_value`, `method`: the test. Where no two independent studies share a
#'     pair of variables, `df` is 0 and `p_value` is `NA`.
#'   * `tau`: the variance between studies, and `tau_correlations`: the same before rescaling.
#'   * `share`: each study's share of the statistic.
#'   * `studies`: a data frame with each `study`, its individuals `n`, the `weight` in individuals
#'     that it has in `fit`, its `misfit`, and whether it is `outlying`, with \eqn{a_k \ge 2}.
#'   * `edges`: a data frame with each edge's `from`, `to` and number of `studies`; `sd`, the
#'     standard deviation of its partial correlation between studies; `i2`, the share of its
#'     variance that is due to that, from 0 to 1; and `prediction_lower` and `prediction_upper`, the
#'     95% interval for its value in a new study's population. They come from the edge's own
#'     variance under random effects: see [confint.ggm_estimate()]. They are `NA` for an edge that
#'     fewer than two independent studies measured.
#' @seealso [study_estimates()] for each study's value of each edge.
#' @examples
#' fit <- combine_studies(split(iris[1:4], iris$Species))
#' heterogeneity(fit)
#' heterogeneity(fit)$edges
#' @export
heterogeneity <- function(fit, ...) {
  check_no_dots(...)
  check_estimate(fit, "fit")
  fit <- in_current_format(fit)
  result <- fit$heterogeneity %||% untestable_heterogeneity(fit$studies)
  result$studies <- study_heterogeneity(fit, result)
  result$edges <- edge_heterogeneity(fit)
  result[c("misfit", "inflation", "tau_degrees", "sampling")] <- NULL
  result
}

study_heterogeneity <- function(fit, scatter) {
  n <- unname(study_field(fit$studies, "rows"))
  data.frame(
    study = names(fit$studies) %||% "study_1", n = n, weight = unname(fit$sizes %||% n),
    misfit = scatter$misfit, outlying = scatter$inflation >= outlying_inflation
  )
}

# Each edge's variation between studies. It is that under random effects, whatever the fit assumed.
edge_scatter <- function(fit, edges = fit$graph$edges) {
  studies <- studies_pair_counts(fit$studies, edges)
  sd <- i2 <- rep(NA_real_, nrow(edges))
  if (any(studies > 1L) && fit$heterogeneity$tau_degrees > 0) {
    own <- judge_edges(fit, estimate_model(fit, "random"), edges)
    sd[studies > 1L] <- sqrt((own$variance - own$sampling) / own$concentration)[studies > 1L]
    i2[studies > 1L] <- (1 - own$sampling / own$variance)[studies > 1L]
  }
  edge_frame(edges, fit$graph$nodes, studies = studies, sd = sd, i2 = i2)
}

edge_heterogeneity <- function(fit) {
  table <- edge_scatter(fit)
  limits <- matrix(NA_real_, nrow(table), 2L)
  if (!all(is.na(table$sd))) {
    fit$effects <- "random"
    centre <- edge_inference(fit)
    limits <- evidence_limits(centre, c(0.025, 0.975), centre$variance + table$sd^2)
  }
  cbind(table, prediction_lower = limits[, 1L], prediction_upper = limits[, 2L])
}

#' @export
print.ggm_heterogeneity <- function(x, ...) {
  if (is.na(x$p_value)) {
    cat("Heterogeneity can't be tested: no two independent studies share a pair of variables.\n")
    return(invisible(x))
  }
  largest <- utils::head(sort(x$share, decreasing = TRUE), most_named)
  shares <- sprintf("%s %.0f%%", clip_studies(names(largest), 28L), 100 * largest)
  cap <- if (x$tau > 0) paste("; no study counts as more than", count_of(1 / x$tau, "individual"))
  writeLines(c("Heterogeneity between studies", format_fields(c(
    Test = sprintf(
      "%s %s on %s df, %s", x$method, format(round(x$statistic, 1L), big.mark = ","),
      format_count(x$df), format_p_value(x$p_value)
    ),
    Scatter = paste0(
      describe_scatter(x$tau), ", whose square is tau = ", format(signif(x$tau, 3L)), cap
    ),
    `Largest shares` = toString(shares), Outlying = describe_outlying(x$studies),
    `Vary most` = describe_varying(x$edges)
  ))))
  invisible(x)
}

describe_scatter <- function(tau) {
  sprintf("SD %s on Fisher's z", format(signif(sqrt(tau), 2L)))
}

# From the table of studies.
describe_outlying <- function(studies) {
  worst <- which(as.logical(studies$outlying))
  if (length(worst) == 0L) {
    return(NULL)
  }
  shown <- utils::head(worst[order(-studies$misfit[worst])], most_named)
  list_some(sprintf(
    "%s (%s count as %s)", clip_studies(studies$study[shown], 28L), format_count(studies$n[shown]),
    prettyNum(signif(studies$weight[shown], 2L), big.mark = ",")
  ), length(worst), 120L)
}

# From a table of edges with their `sd`.
describe_varying <- function(edges) {
  varying <- which(edges$sd > 0)
  shown <- utils::head(varying[order(-as.numeric(edges$sd[varying]))], most_named)
  if (length(shown) > 0L) {
    names <- pair_names(edges$from[shown], edges$to[shown], 16L)
    toString(sprintf("%s (SD %s)", names, format_fixed(edges$sd[shown], 2L)))
  }
}

# `scatter` is from cpp_assess_scatter(), and `sampling` from assess_sampling().
new_heterogeneity <- function(studies, scatter, df, p_value, method, sampling) {
  parts <- stats::setNames(scatter$statistic, names(studies))
  structure(list(
    statistic = sum(parts), df = df, p_value = p_value, tau = scatter$tau,
    share = if (sum(parts) > 0) parts / sum(parts) else parts, method = method,
    misfit = replace(scatter$misfit, is.nan(scatter$misfit), NA), inflation = scatter$inflation,
    tau_degrees = scatter$tau_degrees, tau_correlations = scatter$tau, sampling = sampling
  ), class = "ggm_heterogeneity")
}

untestable_heterogeneity <- function(studies, sampling = NULL) {
  none <- numeric(length(studies))
  scatter <- list(
    statistic = none, misfit = none + NA, inflation = none + 1, tau = 0, tau_degrees = 0
  )
  new_heterogeneity(studies, scatter, df = 0, p_value = NA_real_, method = "none", sampling)
}
