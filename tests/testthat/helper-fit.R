dense_precision <- function(precision) {
  dense <- diag(precision$diagonal, length(precision$diagonal))
  dense[precision$edges] <- dense[precision$edges[, 2:1, drop = FALSE]] <- precision$values
  dense
}

# Plain Newton iteration for the fit of a graph: an oracle that shares no code with the package.
# Returns the precision matrix, or NULL where the likelihood has no maximum.
newton_precision <- function(r, edges) {
  p <- nrow(r)
  i <- c(seq_len(p), edges[, 1])
  j <- c(seq_len(p), edges[, 2])
  k <- diag(p)
  for (step in 1:2000) {
    sigma <- chol2inv(chol(k))
    gap <- (sigma - r)[cbind(i, j)]
    hessian <- sigma[i, i] * sigma[j, j] + sigma[i, j] * sigma[j, i]
    half <- matrix(0, p, p)
    half[cbind(i, j)] <- tryCatch(solve(hessian, gap, tol = 0), error = function(e) NA)
    decrement <- sqrt(abs(2 * sum(half[cbind(i, j)] * gap)))
    if (is.na(decrement) || max(k) > 1e7) break
    k <- k + (half + t(half)) / (1 + decrement)
    if (decrement < 1e-7) {
      return(k)
    }
  }
  NULL
}

# Twice the negative log-likelihood of a graph, up to a constant; Inf where it has no fit.
naive_misfit <- function(x, edges) {
  k <- newton_precision(x$correlation, edges)
  if (is.null(k)) Inf else -x$n * determinant(k)$modulus[[1]]
}

random_edges <- function(p, share) {
  edges <- all_edges(p)
  edges[runif(nrow(edges)) < share, , drop = FALSE]
}

# A study with dependence of every strength, whose names are in alphabetical order.
mixed_study <- function(n, p, strength = 0.5) {
  mixing <- diag(p) + matrix(rnorm(p^2, sd = strength) * (runif(p^2) < 0.4), p)
  study(structure(matrix(rnorm(n * p), n) %*% mixing, dimnames = list(NULL, letters[seq_len(p)])))
}
