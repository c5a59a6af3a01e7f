# The largest violation of the glasso's optimality conditions, from the precision matrix alone.
glasso_violation <- function(precision, covariance, penalty) {
  penalty <- array(penalty, dim(covariance))
  diag(penalty) <- 0
  gradient <- solve(precision) - covariance
  max(ifelse(precision != 0, abs(gradient - penalty * sign(precision)), abs(gradient) - penalty))
}

# Rows with a common factor, which makes every pair correlated and the solver work hard.
factor_rows <- function(n, p, loading = 0.6) {
  chain <- chain_rows(n, p, 0.4) # nolint: object_usage_linter.
  chain + outer(rnorm(n), runif(p, 0, 2 * loading))
}
