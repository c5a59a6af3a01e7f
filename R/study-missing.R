# Observations with missing values.

gap_variable_limit <- 10000L
gap_side_limit <- 2500L

gap_methods <- c(
  likelihood = "by maximum likelihood",
  ridge = "by ridge-penalised likelihood, as there are too few for maximum likelihood",
  similar_rows = "predicting each gap from similar rows"
)

summarise_gapped_rows <- function(data, variables, transform) {
  remedy <- "Leave out the columns that have gaps, or fill the gaps first."
  what <- "A study with missing values"
  check_size(ncol(data), gap_variable_limit, what, remedy)
  check_size(min(dim(data)), gap_side_limit, what, remedy, "rows or variables, whichever are fewer")
  estimate <- gap_moments(data)
  unobserved <- cpp_rare_pairs(data, fewest_rows, native_runtime())
  if (estimate$method != "similar_rows") {
    estimate$correlation <- complete_unobserved(estimate$correlation, unobserved)
  }
  n <- min(max(estimate$n, fewest_rows), nrow(data))
  gaps <- sum(is.na(data))
  note <- sprintf(
    "%s missing (%.2g%%). Used all %d rows, %s%s. The effective sample size is %.1f.",
    if (gaps == 1) "1 value is" else paste(gaps, "values are"), 100 * gaps / length(data),
    nrow(data), gap_methods[[estimate$method]],
    if (estimate$converged) "" else " (which did not fully converge)", n
  )
  x <- new_study(
    variables, n, estimate$correlation, estimate$sd, estimate$mean, data, nrow(data), unobserved,
    transform, notes = c(missing = note)
  )
  x$size_shares <- estimate$shares
  x
}

# Columns that don't vary are set aside, and get an `sd` of 0.
gap_moments <- function(data) {
  ranges <- cpp_column_extremes(data)
  # Squares, because a variance that underflows is as good as none.
  varies <- pmax(ranges[2L, ] - ranges[1L, ], 0)^2 > .Machine$double.xmin
  if (all(varies)) {
    return(cpp_gap_moments(data, fewest_rows, native_runtime()))
  }
  whole <- list(
    mean = ifelse(is.finite(ranges[1L, ]), ranges[1L, ], 0), sd = numeric(ncol(data)),
    correlation = diag(ncol(data)), n = nrow(data), shares = rep(1, ncol(data)),
    method = "likelihood", converged = TRUE
  )
  if (any(varies)) {
    part <- gap_moments(data[, varies, drop = FALSE])
    whole$mean[varies] <- part$mean
    whole$sd[varies] <- part$sd
    whole$shares[varies] <- part$shares
    whole$correlation[varies, varies] <- part$correlation
    whole[c("n", "method", "converged")] <- part[c("n", "method", "converged")]
  }
  whole
}
