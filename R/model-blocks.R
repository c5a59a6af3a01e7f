# Every study as blocks: sets of variables with their moments and a number of individuals.
#
# variables:  positions in the model, in increasing order.
# columns:    the same variables' positions in the study.
# n:          the individuals.
# rows:       which rows of the study's observations they are; NULL for a matrix.
# root:       a matrix whose cross-product is the moments of the standardised variables.
# log_det:    of those moments; NaN if they are singular.
# unreported: the pairs with no value, by position in `variables`.
# sd:         the study's deviations in the units of the model.
# free_scale: whether those are fitted.

# Sizes of pairs within this ratio share a block, which moves a standard error by under 5%.
shared_size_ratio <- 1.1

# Unreported cells are profiled out, which needs a regular matrix: a singular one is shrunk by this.
unreported_shrinkage <- 0.01

# `place` is the position in the model of each of the study's variables. Scales are free only in a
# regular matrix: several singular ones could line up their null vectors, without bound.
study_blocks <- function(x, place, units, free_scale, runtime) {
  order <- if (is.unsorted(place)) order(place) else seq_along(place)
  blocks <- if (anyNA(x$data)) pattern_blocks(x, order, runtime) else size_blocks(x, order, runtime)
  sd <- if (is.null(units)) rep(1, length(place)) else study_ml_sd(x) / units[place]
  lapply(blocks, function(block) {
    c(block, list(
      variables = place[block$columns], sd = sd[block$columns],
      free_scale = free_scale && !is.nan(block$log_det) && !anyNA(x$data)
    ))
  })
}

model_block <- function(columns, n, root, unreported = no_edges, rows = NULL) {
  list(
    columns = columns, n = n, rows = rows, root = root$rows, log_det = root$log_det,
    unreported = unreported
  )
}

# One that belongs to no study.
imaginary_block <- function(variables, root) {
  list(
    variables = variables, root = root, log_det = NaN, unreported = no_edges,
    sd = rep(1, length(variables)), free_scale = FALSE
  )
}

# A block for each pattern of gaps in the rows.
pattern_blocks <- function(x, order, runtime) {
  lapply(unname(split(seq_len(nrow(x$data)), gap_patterns(is.na(x$data)))), function(rows) {
    columns <- order[!is.na(x$data[rows[1L], order])]
    root <- rows_root(standard_rows(x, rows, columns), runtime)
    model_block(columns, length(rows) * unspent_share(x), root, rows = rows)
  })
}

standard_rows <- function(x, rows, columns) {
  by_column <- function(values) rep(values[columns], each = length(rows))
  sd <- study_ml_sd(x) * sqrt(unspent_share(x))
  unname(x$data[rows, columns, drop = FALSE] - by_column(x$mean)) / by_column(sd)
}

# As cpp_correlation_root(), for the mean of the rows' products.
rows_root <- function(rows, runtime) {
  rows <- rows / sqrt(nrow(rows))
  if (nrow(rows) <= ncol(rows)) {
    return(list(rows = rows, log_det = NaN))
  }
  cpp_correlation_root(cpp_tcrossprod(t(rows), t(rows), runtime), runtime)
}

# A block for each size: the cells that reach it, with the individuals that it adds to the size
# below.
size_blocks <- function(x, order, runtime) {
  if (is.null(x$pair_n) && nrow(x$unobserved) == 0L) {
    rows <- if (!is.null(x$data)) seq_len(nrow(x$data))
    return(list(model_block(order, x$rows, whole_root(x, order, runtime), rows = rows)))
  }
  sizes <- study_size_matrix(x)[order, order]
  diag(sizes) <- 0
  levels <- size_levels(sizes[sizes > 0])
  Map(function(least, n) {
    kept <- which(colSums(sizes >= least) > 0)
    pairs <- all_edges(length(kept))
    unreported <- pairs[sizes[kept, kept][pairs] < least, , drop = FALSE]
    root <- profiled_root(x$correlation[order[kept], order[kept]], unreported, runtime)
    model_block(order[kept], n, root, unreported)
  }, levels$least, diff(c(0, levels$mean)))
}

whole_root <- function(x, order, runtime) {
  if (x$rows > length(order)) {
    return(cpp_correlation_root(study_correlation(x)[order, order, drop = FALSE], runtime))
  }
  rows <- if (is.null(x$data)) {
    cpp_correlation_root(x$correlation, runtime)$rows
  } else {
    cpp_standardized_columns(x$data, runtime)
  }
  list(rows = rows[, order, drop = FALSE], log_det = NaN)
}

profiled_root <- function(moments, unreported, runtime) {
  root <- cpp_correlation_root(moments, runtime)
  if (nrow(unreported) == 0L || !is.nan(root$log_det)) {
    return(root)
  }
  ridge <- unreported_shrinkage * diag(diag(moments))
  cpp_correlation_root((1 - unreported_shrinkage) * moments + ridge, runtime)
}

# The least size and the harmonic mean of each run of similar sizes, in increasing order.
size_levels <- function(sizes) {
  least <- min(sizes)
  while (max(sizes) > shared_size_ratio * max(least)) {
    least <- c(least, min(sizes[sizes > shared_size_ratio * max(least)]))
  }
  runs <- split(sizes, findInterval(sizes, least))
  list(least = least, mean = vapply(runs, harmonic_mean, 0, USE.NAMES = FALSE))
}

harmonic_mean <- function(values) {
  if (all(values == values[1L])) values[1L] else 1 / mean(1 / values)
}

block_field <- function(model, field) {
  vapply(model$blocks, `[[`, 0, field)
}
