# Rows whose sample covariance is exactly `sigma`, so that results do not depend on the draw.
exact_rows <- function(n, sigma) {
  basis <- qr.Q(qr(scale(matrix(rnorm(n * ncol(sigma)), n), scale = FALSE)))
  sqrt(n - 1) * basis %*% chol(sigma)
}

chain_graph_on <- function(nodes) {
  ggm_graph(cbind(utils::head(nodes, -1), nodes[-1]), nodes = nodes)
}

# Two studies of a chain, in different units. x1 and x2 are never measured with x5.
overlapping_studies <- function() {
  sigma <- chain_covariance(5)
  list(
    north = exact_rows(200, sigma[1:4, 1:4]) * 3 + 10,
    south = exact_rows(100, sigma[5:3, 5:3]) / 2 - 1
  )
}

# A chain too large to be worth fitting, for the tests of size.
long_chain_estimate <- function(nodes) {
  size <- length(nodes)
  precision <- list(
    diagonal = rep(1, size), edges = cbind(seq_len(size - 1L), seq_len(size)[-1L]),
    values = seq(-0.4, 0.4, length.out = size - 1L)
  )
  source <- new_study(nodes, 300, NULL, rep(1, size))
  new_estimate(precision, nodes, source$sd, list(source), "a given graph", NULL)
}
