# What a criterion charges for one edge, on the scale of the deviance. Vectorised in `n`.
edge_penalty <- function(criterion, n, p, ebic_gamma = 0) {
  switch(criterion,
    aic = rep(2, length(n)),
    bic = log(n),
    ebic = log(n) + 4 * ebic_gamma * log(p)
  )
}

criterion_labels <- c(test = "deviance tests", bic = "BIC", aic = "AIC", ebic = "EBIC", tic = "TIC")

# What an edge must take off the deviance to be kept. A test is a search with its quantile for this.
stepwise_penalty <- function(criterion, alpha, n, size, ebic_gamma) {
  if (criterion == "test") {
    stats::qchisq(alpha, 1, lower.tail = FALSE)
  } else {
    edge_penalty(criterion, n, size, ebic_gamma)
  }
}
