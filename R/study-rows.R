# A study from observations.

read_rows <- function(data, transform, adjust = NULL) {
  if (is.data.frame(data) && length(data) == nrow(data) + 1L) check_not_labelled_matrix(data)
  covariates <- if (!is.null(adjust)) split_covariates(data, adjust)
  table <- usable_rows(covariates$data %||% data)
  regressors <- covariates$regressors[table$rows, , drop = FALSE]
  x <- summarise_table(table, transform, if (length(regressors) > 0L) regressors)
  x$named <- table$named
  x$notes <- c(covariates$notes, table$notes, x$notes)
  x$read_as <- c(x$read_as, if (!is.null(adjust)) describe_adjustment(adjust))
  audit_rows(x, table$data)
  x
}

summarise_table <- function(table, transform, regressors) {
  data <- table$data
  variables <- table$variables
  plain <- transform == "none" & is.null(regressors) & is.null(table$ordinal)
  if (!plain || anyNA(data)) check_finite(data, variables)
  if (!is.null(table$ordinal)) {
    return(summarise_ordinal_rows(data, variables, table$ordinal, transform, regressors))
  }
  x <- if (is.null(regressors)) {
    summarise_rows(data, variables, transform)
  } else {
    scores <- if (transform == "none") data else normal_scores(data)
    residuals <- summarise_rows(regress_out(scores, regressors, variables), variables, "none")
    with_spent_rows(replace(residuals, "transform", transform), ncol(regressors))
  }
  check_spread(x)
  x
}

# The observations as a matrix, without what is empty: list(data, variables, named, notes), with the
# `rows` that were kept and which columns are `ordinal`.
usable_rows <- function(data) {
  ordinal <- ordinal_columns(data)
  if (!is.null(ordinal)) data <- coded_categories(data, ordinal)
  data <- numeric_matrix(data, "data")
  if (nrow(data) == ncol(data)) check_not_covariance(data)
  notes <- character()
  if (ncol(data) > 1L && starts_with_row_numbers(dimnames(data)[[2L]], data[, 1L])) {
    notes["row_numbers"] <- "Left out the first column, which holds row numbers."
    data <- data[, -1L, drop = FALSE]
    ordinal <- ordinal[-1L]
  }
  names <- dimnames(data)[[2L]]
  variables <- variable_names(names, ncol(data))
  rows <- TRUE
  if (anyNA(data)) {
    present <- !is.na(data)
    kept <- colSums(present) >= fewest_rows
    if (!all(kept)) {
      check_row_count(sum(rowSums(present) > 0), ncol(data))
      notes["left_out"] <- sprintf(
        "Left out %s: empty, or fewer than %d values.",
        list_some(dQuote(variables[!kept], FALSE)), fewest_rows
      )
    }
    rows <- drop(present %*% kept) > 0
    data <- data[rows, kept, drop = FALSE]
    variables <- variables[kept]
    ordinal <- ordinal[kept]
  }
  check_row_count(nrow(data), ncol(data))
  list(
    data = data, variables = variables, named = !is.null(names), notes = notes, rows = rows,
    ordinal = if (any(ordinal)) ordinal
  )
}

# The study of a matrix of observations, with no checks: a constant column gets an `sd` of 0.
summarise_rows <- function(data, variables, transform) {
  if (transform == "normal_scores") data <- normal_scores(data)
  if (anyNA(data)) {
    return(summarise_gapped_rows(data, variables, transform))
  }
  moments <- cpp_moments(data, ncol(data) <= stored_correlation_limit, native_runtime())
  new_study(
    variables, nrow(data), moments$correlation, moments$sd, moments$mean, data,
    transform = transform
  )
}

normal_scores <- function(data) {
  for (j in seq_len(ncol(data))) {
    ranks <- rank(data[, j], na.last = "keep")
    data[, j] <- stats::qnorm(ranks / (sum(!is.na(ranks)) + 1))
  }
  data
}

check_row_count <- function(rows, columns) {
  if (rows == 0L || columns == 0L) abort_ggm("empty", "The observations are empty.")
  if (rows < fewest_rows) {
    abort_ggm("too_few_rows", "A study needs at least {fewest_rows} rows, and this has {rows}.")
  }
}

check_finite <- function(data, variables) {
  # The square of anything larger would overflow in a sum.
  infinite <- variables[colSums(cpp_column_extremes(data) * c(-1, 1) > 1e150) > 0]
  if (length(infinite) > 0) abort_infinite(infinite)
}

abort_infinite <- function(variables) {
  abort_ggm("infinite", c(
    "{.val {few(variables)}} {?has/have} infinite values.",
    i = "Correct them, or set them to NA. The logarithm of zero is a common cause."
  ), variables = variables)
}

check_spread <- function(x) {
  if (!all(is.finite(x$sd))) check_finite(x$data, x$variables)
  constant <- is_constant(x)
  if (any(constant)) abort_constant(x$variables[constant])
}

# Allows for values that differ only by the error of arithmetic.
is_constant <- function(x) {
  x$sd <= 2 * .Machine$double.eps * abs(x$mean)
}

abort_constant <- function(variables) {
  abort_ggm("constant", c(
    "{.val {few(variables)}} {?is/are} constant.",
    i = "A variable with no variance has no correlations. Leave it out."
  ), variables = variables)
}
