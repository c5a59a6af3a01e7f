# The sample size of a matrix: one number, or one for each pair.

# `x` with the sizes `n` of the matrix `cov`, of which it has the variables at `measured`.
with_sample_sizes <- function(x, n, cov, measured) {
  if (is.null(n)) {
    abort_ggm("argument", "A covariance or correlation matrix needs its sample size, {.arg n}.")
  }
  if (length(dim(n)) != 2L || all(dim(n) == 1L)) {
    check_number(n, min = fewest_rows)
    x$n <- x$rows <- as.double(n)
    return(x)
  }
  pairs <- all_edges_except(x$unobserved, length(measured))
  sizes <- pair_sizes_from(aligned_sizes(n, cov)[measured, measured], pairs, x$variables)
  with_pair_sizes(x, pairs, sizes)
}

with_pair_sizes <- function(x, pairs, sizes) {
  x$n <- x$rows <- max(sizes)
  if (any(sizes < x$rows)) {
    x$pair_n <- symmetric_matrix(pairs, sizes, length(x$variables))
    x[c("n", "size_shares")] <- cpp_common_size(x$pair_n)
    diag(x$pair_n) <- apply(x$pair_n, 1L, max)
  }
  x
}

aligned_sizes <- function(n, cov) {
  if (is.data.frame(n)) n <- labelled_matrix(as.data.frame(n))
  n <- numeric_matrix(n, "n")
  if (!identical(dim(n), dim(cov))) {
    abort_ggm("argument", c(
      "{.arg n} has {nrow(n)} row{?s} and {ncol(n)} column{?s}, for {ncol(cov)} variable{?s}.",
      i = "Give one number, or a matrix of the same size as {.arg cov}."
    ))
  }
  n <- square_matrix(n)
  if (is.null(colnames(n)) || is.null(colnames(cov))) {
    return(n)
  }
  order <- match_variables(colnames(cov), colnames(n), "cov")
  n[order, order]
}

# The size of each of `pairs`, from either triangle.
pair_sizes_from <- function(n, pairs, variables) {
  above <- n[pairs]
  below <- n[pairs[, 2:1, drop = FALSE]]
  sizes <- ifelse(is.na(above), below, above)
  wrong <- which(!is.finite(sizes) | sizes < fewest_rows | (!is.na(below) & below != sizes))
  if (length(wrong) > 0L) {
    pair <- variables[pairs[wrong[1L], ]]
    given <- unique(stats::na.omit(c(above[wrong[1L]], below[wrong[1L]])))
    abort_ggm("argument", c(
      "{.arg n} must have one size of at least {fewest_rows} for {.val {pair}}, and has
       {if (length(given) == 0L) 'none' else given}.",
      i = "Correct the size, or set that correlation to NA."
    ), variables = pair, sizes = given)
  }
  sizes
}

symmetric_matrix <- function(pairs, values, size) {
  result <- matrix(0, size, size)
  result[pairs] <- result[pairs[, 2:1, drop = FALSE]] <- values
  result
}

# A selector takes one matrix and one size: that of normal rows with errors like the study's.
study_for_selection <- function(x) {
  x <- as_study(x)
  if (!is.null(x$as_given) || (all(x$size_shares == 1) && !is_indirect(x))) {
    return(x)
  }
  even <- if (all(x$size_shares == 1)) x else weaken_sparse_variables(x)
  if (is_indirect(x)) even$n <- max(x$n * indirect_efficiency(x), fewest_rows)
  even[c("size_shares", "as_given")] <- list(NULL, x)
  even
}

# The pairs of a variable with few values are weakened
# until their errors are those of that size, so that it neither draws false edges nor costs the rest
# power.
#
# Weakening its partial correlations keeps every zero. But the errors of its regression enter the
# other pairs, so its correlations are weakened first, until those errors are half of their own.
weaken_sparse_variables <- function(x) {
  shares <- x$size_shares
  weaken <- function(entries, by) {
    `diag<-`(entries * sqrt(outer(by, by, pmin)), diag(entries))
  }
  invert <- function(entries) cpp_inverse(entries, native_runtime())
  even <- x
  if (is_regular(x)) {
    spare_rows <- shares * x$n - length(shares)
    first <- ifelse(shares < 1, pmin(pmax(spare_rows / (2 * sqrt(x$n)), shares), 1), 1)
    covariance <- invert(weaken(invert(weaken(x$correlation, first)), shares / first))
    even$correlation <- `diag<-`(covariance / tcrossprod(sqrt(diag(covariance))), 1)
  } else {
    even$correlation <- weaken(x$correlation, shares)
  }
  even
}

study_as_given <- function(x) {
  x$as_given %||% x
}

# Whether every observed pair has all of the study's individuals.
has_one_size <- function(x) {
  is.null(x$pair_n) && !anyNA(x$data)
}

# How many individuals have both variables of each edge.
study_pair_sizes <- function(x, edges) {
  sizes <- x$pair_n[edges] %||% x$rows
  if (anyNA(x$data)) sizes <- cpp_joint_rows(x$data, edges) * unspent_share(x)
  sizes * !edges_in(edges, x$unobserved, length(x$variables))
}

# The same for all pairs, with each variable's own on the diagonal.
study_size_matrix <- function(x) {
  size <- length(x$variables)
  pairs <- all_edges(size)
  sizes <- symmetric_matrix(pairs, study_pair_sizes(x, pairs), size)
  own <- if (is.null(x$pair_n)) x$rows else diag(x$pair_n)
  diag(sizes) <- if (anyNA(x$data)) colSums(!is.na(x$data)) else own
  sizes
}

# Of the rows of observations, the share that covariates have not used up.
unspent_share <- function(x) {
  x$rows / nrow(x$data)
}
