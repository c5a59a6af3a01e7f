#' Do the studies agree?
#'
#' Tests whether the studies sample one population, and measures how far they scatter. Neither
#' depends on the graph.
#'
#' The statistic is the likelihood ratio of one shared correlation matrix against one for each
#' study. Its degrees of freedom understate its mean unless the studies have many more rows than
#' variables, so the p-value comes from a scaled chi-squared distribution with the mean and the
#' variance that the Wishart distribution implies.
#'
#' That statistic needs more rows than variables in every study, a shared matrix that fits, and at
#' most 1,500 variables and observed pairs together. Otherwise the statistic is Cochran's Q on
#' Fisher's z of each correlation, summed over the pairs, with a variance that allows for their
#' dependence. Q reads at most 500,000 correlations, among the variables that most studies have.
#'
#' \eqn{\tau} is the variance between studies of a correlation, on Fisher's z scale. It is the value
#' at which the statistic, with each study's size \eqn{n} replaced by \eqn{1 / (1/n + \tau)}, falls
#' to its mean. No study can then count as more than \eqn{1 / \tau} individuals.
#'
#' @param fit An estimate, from [combine_studies()] or [fit_graph()].
#' @param ... Must be empty.
#' @return A list of class `ggm_heterogeneity`: `statistic`, `df`, `p_value`, `tau`, `method`, and
#'   `share`, each study's share of the statistic. Where no two independent studies share a pair of
#'   variables, `df` and `tau` are 0 and `p_value` is `NA`.
#' @examples
#' fit <- combine_studies(split(iris[1:4], iris$Species))
#' heterogeneity(fit)
#' @export
heterogeneity <- function(fit, ...) {
  check_no_dots(...)
  check_estimate(fit, "fit")
  fit$heterogeneity %||% untestable_heterogeneity(fit$studies)
}

#' @export
print.ggm_heterogeneity <- function(x, ...) {
  if (is.na(x$p_value)) {
    cat("Heterogeneity can't be tested: no two independent studies share a pair of variables.\n")
    return(invisible(x))
  }
  largest <- utils::head(sort(x$share, decreasing = TRUE), 3L)
  shares <- sprintf("%s %.0f%%", clip_studies(names(largest), 28L), 100 * largest)
  cap <- if (x$tau > 0) paste(": no study counts as more than", count_of(1 / x$tau, "individual"))
  writeLines(c("Heterogeneity between studies", format_fields(c(
    Test = sprintf(
      "%s %s on %s df, %s", x$method, format(round(x$statistic, 1L), big.mark = ","),
      format_count(x$df), format_p_value(x$p_value)
    ),
    Tau = paste0(format(signif(x$tau, 3L)), cap),
    `Largest shares` = toString(shares)
  ))))
  invisible(x)
}

new_heterogeneity <- function(parts, df, p_value, tau, method) {
  structure(list(
    statistic = sum(parts), df = df, p_value = p_value, tau = tau,
    share = if (sum(parts) > 0) parts / sum(parts) else parts, method = method
  ), class = "ggm_heterogeneity")
}

untestable_heterogeneity <- function(studies) {
  parts <- stats::setNames(numeric(length(studies)), names(studies))
  new_heterogeneity(parts, df = 0, p_value = NA_real_, tau = 0, method = "none")
}

# A test is a list of:
# sizes:         each study's size.
# discrepancies: function(sizes), each study's part of the statistic per unit of size.
# df, variance:  of the statistic.
# excess:        by how much each study lifts its mean above `df`.
assess_heterogeneity <- function(model) {
  test <- if (length(model$panels) > 1L) likelihood_ratio_test(model) %||% cochran_test(model)
  if (is.null(test) || test$df == 0) {
    return(untestable_heterogeneity(model$studies))
  }
  discrepancies <- test$discrepancies(test$sizes)
  parts <- stats::setNames(test$sizes * discrepancies, names(model$studies))
  mean <- test$df + sum(test$excess)
  p_value <- stats::pgamma(
    sum(parts), mean^2 / test$variance, mean / test$variance, lower.tail = FALSE
  )
  new_heterogeneity(parts, test$df, p_value, estimate_tau(test, discrepancies), test$method)
}

# The discrepancies barely move with tau, so a few rounds of solving and refitting settle it.
estimate_tau <- function(test, discrepancies) {
  surplus <- function(tau) {
    sizes <- effective_sizes(test$sizes, tau)
    sum(sizes * (discrepancies - test$excess / test$sizes)) - test$df
  }
  tau <- 0
  for (round in seq_len(20L)) {
    if (surplus(0) <= 0) break
    previous <- tau
    upper <- sum(discrepancies + abs(test$excess) / test$sizes) / test$df
    tau <- stats::uniroot(surplus, c(0, upper), tol = 1e-9 * upper)$root
    if (abs(tau - previous) < 0.01 * tau) break
    discrepancies <- test$discrepancies(effective_sizes(test$sizes, tau))
  }
  tau
}
