# What an edge must take off the deviance to be kept. A test is a search with its quantile for this.
stepwise_penalty <- function(criterion, alpha, n, size, ebic_gamma) {
  if (criterion == "test") {
    stats::qchisq(alpha, 1, lower.tail = FALSE)
  } else {
    edge_penalty(criterion, n, size, ebic_gamma)
  }
}
