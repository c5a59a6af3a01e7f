# The exact posterior over decomposable graphs, from the normalising constants of the Wishart.

# The log fractional marginal likelihood of the complete graph on the columns of `rows`.
complete_set_score <- function(rows) {
  size <- ncol(rows)
  nu <- nrow(rows) - 1
  log_phi <- function(b, scale) {
    shape <- (b + size - 1) / 2
    shape * determinant(scale / 2)$modulus[[1]] - sum(lgamma(shape - (seq_len(size) - 1) / 2))
  }
  products <- crossprod(scale(rows, scale = FALSE))
  log_phi(1, products / nu) - log_phi(nu, products) - nu * size / 2 * log(2 * pi)
}

# Scores all graphs at once: on each set of nodes, a decomposable graph is one on a smaller set
# plus a node whose neighbours are all joined. Sets go by their bits, plus one.
exact_posterior <- function(rows, log_prior = function(k, m) -lchoose(m, k), allowed = NULL) {
  p <- ncol(rows)
  pairs <- t(utils::combn(p, 2))
  has <- as.matrix(expand.grid(rep(list(c(FALSE, TRUE)), nrow(pairs))))
  sets <- lapply(seq_len(2^p) - 1, function(code) which(bitwAnd(code, 2^(seq_len(p) - 1)) > 0))
  terms <- c(0, vapply(sets[-1], function(set) complete_set_score(rows[, set, drop = FALSE]), 0))
  inside <- vapply(sets, function(set) pairs[, 1] %in% set & pairs[, 2] %in% set, has[1, ])
  complete <- (!has) %*% inside == 0
  neighbours <- has %*% outer(seq_len(nrow(pairs)), seq_len(p), function(k, v) {
    (pairs[k, 1] == v) * 2^(pairs[k, 2] - 1) + (pairs[k, 2] == v) * 2^(pairs[k, 1] - 1)
  })
  scores <- cbind(0, matrix(NA_real_, nrow(has), 2^p - 1))
  for (set in 2:2^p) {
    for (node in sets[[set]]) {
      open <- which(is.na(scores[, set]))
      family <- bitwAnd(neighbours[open, node], set - 1) + 1
      score <- scores[open, set - 2^(node - 1)] + terms[family + 2^(node - 1)] - terms[family]
      scores[open, set] <- ifelse(complete[cbind(open, family)], score, NA)
    }
  }
  kept <- !is.na(scores[, 2^p]) & (if (is.null(allowed)) TRUE else allowed(has))
  has <- has[kept, , drop = FALSE]
  log_posterior <- scores[kept, 2^p] + log_prior(rowSums(has), nrow(pairs))
  probability <- proportions(exp(log_posterior - max(log_posterior)))
  list(
    pairs = pairs, log_posterior = log_posterior, probability = probability,
    best = pairs[has[which.max(probability), ], , drop = FALSE],
    inclusion = unname(colSums(has * probability))
  )
}
