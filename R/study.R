# Above this many variables, a study of complete rows computes correlations only when asked.
stored_correlation_limit <- 2500L

# variables:   the names.
# n:           the sample size for tests and criteria; below `rows` when values are missing.
# rows:        the number of individuals.
# correlation: complete and positive semidefinite, with no names; read it by study_correlation().
# sd, mean:    in the user's units, with divisor n - 1. `mean` is NULL without observations.
# data:        the observations as a numeric matrix, or NULL.
# unobserved:  the pairs with no data, as edges. Their correlations are filled in, not measured.
new_study <- function(variables, n, correlation, sd, mean = NULL, data = NULL, rows = n,
                      unobserved = no_edges) {
  x <- list(
    variables = variables, n = n, rows = rows, correlation = correlation, sd = sd, mean = mean,
    data = data, unobserved = unobserved, format_version = format_version
  )
  class(x) <- "ggm_study"
  x
}

#' One study
#'
#' @param data A data frame or matrix of observations.
#' @param cov A covariance or correlation matrix.
#' @param n A number: the sample size behind `cov`.
#' @return A `ggm_study`.
#' @export
study <- function(data = NULL, cov = NULL, n = NULL) {
  if (is.null(data)) {
    variables <- colnames(cov) %||% paste0("V", seq_len(ncol(cov)))
    return(new_study(variables, n, unname(stats::cov2cor(cov)), unname(sqrt(diag(cov)))))
  }
  data <- as.matrix(data)
  storage.mode(data) <- "double"
  moments <- cpp_moments(data, ncol(data) <= stored_correlation_limit, native_runtime())
  variables <- colnames(data) %||% paste0("V", seq_len(ncol(data)))
  new_study(variables, nrow(data), moments$correlation, moments$sd, moments$mean, data)
}

as_study <- function(x) {
  if (inherits(x, "ggm_study")) x else study(x)
}
