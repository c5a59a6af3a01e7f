# Rows from the normal distribution with mean 0 and covariance `sigma`.
normal_rows <- function(n, sigma) {
  matrix(rnorm(n * ncol(sigma)), n) %*% chol(sigma)
}

chain_covariance <- function(p, correlation = 0.5) {
  names <- paste0("x", seq_len(p))
  structure(correlation^abs(outer(seq_len(p), seq_len(p), "-")), dimnames = list(names, names))
}

chain_rows <- function(n = 200, p = 6, correlation = 0.5) {
  normal_rows(n, chain_covariance(p, correlation))
}

# Real data that the package may not ship lies in the folder that GGMCOMBINE_TEST_DATA names.
real_data_path <- function(...) {
  path <- file.path(Sys.getenv("GGMCOMBINE_TEST_DATA"), ...)
  skip_if_not(file.exists(path), "GGMCOMBINE_TEST_DATA does not hold the real data")
  path
}
