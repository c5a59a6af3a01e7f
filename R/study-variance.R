# How far a study's estimates vary from sample to sample. Each figure is a ratio to the variance of
# Pearson's estimate from as many normal rows.

# More rows, or more pairs, would not improve a mean ratio enough to pay for reading them.
most_variance_rows <- 20000L
most_variance_pairs <- 20000L

# The same for the dependence between correlations, whose cost is this number cubed.
most_dependence_terms <- 400L

# The observations behind a study, whatever its correlations were then made from.
variance_rows <- function(x, columns = seq_along(x$variables), most = most_variance_rows) {
  rows <- x$data %||% x$raw
  if (nrow(rows) > most) rows <- rows[round(seq(1, nrow(rows), length.out = most)), , drop = FALSE]
  if (identical(columns, seq_along(x$variables))) rows else rows[, columns, drop = FALSE]
}

has_pearson_rows <- function(x) {
  !is.null(x$data %||% x$raw) && is.null(x$ordinal) && length(x$variables) > 1L
}

# ratio:     the mean over the correlations of the rows, and `error`, its deviation in normal data.
# departure: the mean over the variables of Jarque and Bera's statistic.
survey_tails <- function(x) {
  rows <- variance_rows(x)
  size <- ncol(rows)
  pairs <- spread_pairs(x$variables, most_variance_pairs)
  found <- cpp_correlation_ratios(rows, pairs, native_runtime())
  dependence <- 1 + sum(x$correlation[pairs]^2)
  c(
    ratio = mean(found$ratios), error = sqrt(4 * dependence / nrow(pairs) / x$n),
    departure = mean(found$departures), variables = size, n = x$n
  )
}

# By how much the dependence among `cells` of the rows' correlations multiplies the variance of Q.
rows_dependence <- function(x, cells) {
  pairs <- spread_pairs(x$variables, most_dependence_terms)
  rows <- variance_rows(x, most = most_dependence_terms)
  found <- cpp_correlation_dependence(rows, pairs, native_runtime())
  1 + (found - 1) * min(cells, choose(ncol(rows), 2)) / nrow(pairs)
}

# All pairs, or about the `most`: each variable with a few others, whatever the order of the
# columns.
spread_pairs <- function(variables, most) {
  size <- length(variables)
  if (choose(size, 2) <= most) {
    return(all_edges(size))
  }
  count <- ceiling(most / size)
  offsets <- ceiling((seq_len(count) - 0.5) / count * (size - 1) / 2)
  ranked <- order(variables, method = "radix")
  from <- rep(seq_len(size), count)
  oriented_pairs(ranked[from], ranked[(from + rep(offsets, each = size) - 1L) %% size + 1L])
}

# Whether the correlations are latent or corrected, and so less precise than Pearson's.
is_indirect <- function(x) {
  !is.null(x$ordinal) || !is.null(x$reliability)
}

# A matrix for the correlations of an indirect study.
indirect_correlation_ratios <- function(x) {
  ratios <- 1
  if (!is.null(x$ordinal)) ratios <- pmax(latent_ratios(x)$correlation, 1)
  if (!is.null(x$reliability)) {
    kept <- tcrossprod(x$reliability)
    squares <- pmin(x$correlation^2, 0.99)
    ratios <- ratios * ((1 - kept * squares) / (1 - squares))^2 / kept
  }
  ratios
}

latent_ratios <- function(x, columns = seq_along(x$variables), precision = diag(0)) {
  cpp_latent_ratios(variance_rows(x, columns), x$ordinal[columns], precision, native_runtime())
}

# For the partial correlations among `columns`, where those have the matrix `correlation`. `pairs`
# are by position in `columns`.
indirect_partial_ratios <- function(x, columns, correlation, pairs) {
  precision <- cpp_inverse(correlation, native_runtime())
  ratios <- 1
  if (!is.null(x$ordinal)) ratios <- pmax(latent_ratios(x, columns, precision)$partial[pairs], 1)
  if (!is.null(x$reliability)) {
    runs <- split(seq_len(nrow(pairs)), seq_len(nrow(pairs)) %/% (1e6 / length(columns)))
    ratios <- ratios * unlist(lapply(runs, function(run) {
      attenuation_ratios(correlation, precision, x$reliability[columns], pairs[run, , drop = FALSE])
    }), use.names = FALSE)
  }
  ratios
}

# A corrected partial correlation moves by tr(B dS), where S is the covariance of the standardised
# observations and R its mean. So its variance is 2 tr(B R B R) / n. Here B is
# (a b' + b a') / 2 + rho (a a' + b b') / 2, less the diagonal that standardising takes away.
attenuation_ratios <- function(correlation, precision, reliability, pairs) {
  observed <- `diag<-`(correlation * sqrt(tcrossprod(reliability)), 1)
  slopes <- precision / sqrt(outer(reliability, diag(precision)))
  moved <- observed %*% slopes
  by_pair <- function(columns, end) t(columns)[pairs[, end], , drop = FALSE]
  a <- by_pair(slopes, 1L)
  b <- by_pair(slopes, 2L)
  ra <- by_pair(moved, 1L)
  rb <- by_pair(moved, 2L)
  rho <- -stats::cov2cor(precision)[pairs]
  aa <- rowSums(a * ra)
  ab <- rowSums(a * rb)
  bb <- rowSums(b * rb)
  whole <- ((rho * aa + ab)^2 + (rho * bb + ab)^2 + 2 * (rho * ab + bb) * (rho * ab + aa)) / 4
  taken <- (a * rb + b * ra + rho * (a * ra + b * rb)) / 2
  crossed <- rowSums(taken * (ra * rb + rho * (ra^2 + rb^2) / 2))
  own <- rowSums(taken * cpp_tcrossprod(taken, observed^2, native_runtime()))
  2 * (whole - 2 * crossed + own) / (1 - rho^2)^2
}

# The share of its `n` that an indirect study is worth to a selector.
indirect_efficiency <- function(x) {
  size <- length(x$variables)
  ratios <- if (is_regular(x)) {
    indirect_partial_ratios(x, seq_len(size), x$correlation, all_edges(size))
  } else {
    indirect_correlation_ratios(x)[all_edges(size)]
  }
  1 / max(mean(ratios), 1, na.rm = TRUE)
}
