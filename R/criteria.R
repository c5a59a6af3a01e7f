# What a criterion charges for one edge, on the scale of the deviance. Vectorised in `n`.
edge_penalty <- function(criterion, n, p, ebic_gamma = 0) {
  switch(criterion,
    aic = rep(2, length(n)),
    bic = log(n),
    ebic = log(n) + 4 * ebic_gamma * log(p)
  )
}

criterion_labels <- c(test = "deviance tests", bic = "BIC", aic = "AIC", ebic = "EBIC", tic = "TIC")
