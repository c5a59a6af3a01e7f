# What one study says about an edge. Under the model, holding the neighbours of a pair fixed gives
# the same partial correlation as holding every variable fixed, and needs far fewer rows.

pair_neighbours <- function(neighbours, pair) {
  setdiff(c(neighbours[[pair[1L]]], neighbours[[pair[2L]]]), pair)
}

# Those of `candidates` that a study can hold fixed: each was measured with the pair and with the
# others, adds something to them, and leaves at least half of the rows for the estimate.
usable_controls <- function(study, correlation, pair, candidates) {
  if (nrow(study$unobserved) > 0L) {
    among <- matrix(study$unobserved %in% c(pair, candidates), ncol = 2L)
    candidates <- setdiff(candidates, study$unobserved[among[, 1L] & among[, 2L], ])
  }
  kept <- c(pair, utils::head(candidates, max(0, (study$n - 4) %/% 2)))
  rank <- cpp_leading_rank(correlation[kept, kept], singular_variance, native_runtime())
  kept[seq_len(rank)][-(1:2)]
}

# Of the first two variables of a covariance matrix, given the others.
leading_partial_correlation <- function(covariance) {
  pair <- covariance[1:2, 1:2]
  if (nrow(covariance) > 2L) {
    links <- covariance[-(1:2), 1:2, drop = FALSE]
    pair <- pair - crossprod(links, solve(covariance[-(1:2), -(1:2)], links))
  }
  pair[1L, 2L] / sqrt(pair[1L, 1L] * pair[2L, 2L])
}

# One for each of `edges`, which are by position among the study's variables.
study_partial_correlations <- function(study, edges) {
  correlation <- study_correlation(study)
  neighbours <- neighbour_lists(edges, length(study$variables))
  vapply(seq_len(nrow(edges)), function(k) {
    pair <- edges[k, ]
    kept <- c(pair, usable_controls(study, correlation, pair, pair_neighbours(neighbours, pair)))
    leading_partial_correlation(correlation[kept, kept])
  }, 0)
}
