# A study from a covariance or correlation matrix.

# `arg` is the argument that the user gave it as.
read_matrix <- function(cov, n, indefinite, triangle = "both", arg = "cov") {
  cov <- square_matrix(cov)
  if (triangle != "both") cov[if (triangle == "lower") upper.tri(cov) else lower.tri(cov)] <- NA
  names <- dimnames(cov)[[2L]]
  variables <- variable_names(names, ncol(cov))
  read <- cpp_read_matrix(cov, nearly_singular_variance, native_runtime())
  if (!is.null(read$fault)) abort_matrix(read$fault, cov, read$cell, variables, arg)
  if (length(read$measured) == 0L) abort_ggm("empty", "The matrix has no value off its diagonal.")
  x <- new_study(
    variables[read$measured], NA_real_, read$correlation, read$sd,
    unobserved = read$unreported, named = !is.null(names)
  )
  x <- with_sample_sizes(x, n, cov, read$measured)
  x$regular <- read$regular && may_have_inverse(x)
  warn_reliabilities(cov)
  if (!read$semidefinite) {
    return(mend_indefinite(x, cov, indefinite))
  }
  check_possible_size(x, cov)
  x
}

# Reliabilities lie between 0.5 and 1, and are printed to two or three decimals.
warn_reliabilities <- function(cov) {
  diagonal <- cov[seq.int(1, length(cov), nrow(cov) + 1)]
  diagonal <- diagonal[!is.na(diagonal)]
  varied <- any(abs(diagonal - diagonal[1L]) > 1e-6)
  if (varied && all(abs(diagonal - 0.75) <= 0.25 & abs(diagonal - round(diagonal, 3L)) < 1e-12)) {
    warn_ggm("reliabilities", c(
      "The diagonal was read as variances, but it looks like reliabilities: {few(diagonal)}.",
      i = "If the other cells are correlations, use {.code study(cor = , n = )}."
    ))
  }
}

check_no_transform <- function(transform) {
  if (transform != "none") {
    abort_ggm("needs_rows", "Normal scores need the observations, and this is only a matrix.")
  }
}

# A square matrix of doubles whose column names, if it has any, name both sides.
square_matrix <- function(cov) {
  if (is.data.frame(cov)) cov <- labelled_matrix(as.data.frame(cov))
  cov <- numeric_matrix(cov, "cov")
  size <- dim(cov)
  if (size[1L] != size[2L]) {
    abort_ggm("data_as_covariance", c(
      "{.arg cov} must be square, and has {size[1]} row{?s} and {size[2]} column{?s}.",
      i = "Give observations as {.code study(data)}, with no {.arg n}, and a journal's table as
           {.code study(cor = , n = )}."
    ))
  }
  names <- dimnames(cov)
  if (is.null(names[[1L]]) || identical(names[[1L]], names[[2L]])) cov else align_sides(cov)
}

# Takes the row names from a column, and drops the blank lines around a saved table.
labelled_matrix <- function(table) {
  text <- !vapply(table, is.numeric, NA)
  # Published tables have dashes on the diagonal.
  table[text] <- lapply(table[text], function(column) {
    recover_numbers(column, c("NA", "-", "--", "\u2013", "\u2014")) %||% column
  })
  label <- which(vapply(table, holds_labels, NA))
  if (length(table) == nrow(table) + 1L && names(table)[1L] %in% row_number_names) label <- 1L
  labelled <- length(label) > 0L && length(table) > 1L
  cells <- numeric_matrix(if (labelled) table_columns(table, -label[1L]) else table, "cov")
  first <- if (labelled) tidy_labels(table[[label[1L]]])
  labelled <- !all(is_blank(first))
  if (labelled) rownames(cells) <- first
  if (nrow(cells) == ncol(cells) && !labelled) {
    return(cells)
  }
  spare <- rowSums(!is.na(cells)) == 0 & (if (labelled) is_blank(first) else TRUE)
  cells <- cells[!spare, , drop = FALSE]
  cells[, seq_len(ncol(cells)) <= nrow(cells) | colSums(!is.na(cells)) > 0, drop = FALSE]
}

holds_labels <- function(column) {
  (is.character(column) || is.factor(column)) && !any(reads_as_number(column))
}

align_sides <- function(cov) {
  rows <- rownames(cov)
  columns <- as.character(colnames(cov))
  numbered <- identical(sub("^[XV]", "", columns), as.character(seq_along(columns)))
  order <- match_names(columns, rows)
  if (length(order) > 0L && !anyNA(order) && !anyDuplicated(order)) {
    cov <- cov[order, , drop = FALSE]
    colnames(cov) <- rownames(cov)
  } else if (numbered && !identical(rows, as.character(seq_along(rows)))) {
    colnames(cov) <- rows
  } else if (!all(grepl("^[0-9]+$", rows))) {
    variable_names(rows, length(rows))
    unmatched <- c(setdiff(rows, columns), setdiff(columns, rows))
    abort_ggm("names", c(
      "The rows and columns of {.arg cov} have different names: {.val {few(unmatched)}}.",
      i = "Name both sides alike, or only one. Give observations as {.code study(data)}, and a
           journal's table as {.code study(cor = , n = )}."
    ), variables = unmatched)
  }
  cov
}

abort_matrix <- function(fault, cov, cell, variables, arg) {
  variables <- variables[unique(cell)]
  values <- signif(c(cov[cell[1], cell[2]], cov[cell[2], cell[1]]), 4)
  correlation <- values[!is.na(values)][1] / sqrt(prod(diag(cov)[cell], na.rm = TRUE))
  switch(fault,
    infinite = abort_infinite(variables),
    zero_variance = abort_constant(variables),
    no_variance = abort_ggm("no_variance", c(
      "The variance of {.val {variables}} is missing.",
      i = "Only a correlation matrix may have a blank diagonal."
    ), variables = variables),
    negative_variance = abort_ggm("data_as_covariance", c(
      "{.arg cov} gives {.val {variables}} a negative variance, {values[1]}.",
      i = "Give observations as {.code study(data)}, with no {.arg n}."
    ), variables = variables),
    zero_triangle = abort_ggm("asymmetric", c(
      "{.arg {arg}} is not symmetric: one triangle holds only zeros.",
      i = 'Read the other by {.code triangle = "lower"} or {.code "upper"} in {.fn study}.'
    )),
    asymmetric = abort_ggm("asymmetric", c(
      "{.arg {arg}} is not symmetric: it has {values[1]} and {values[2]} for {.val {variables}}.",
      i = 'If the triangles hold different samples or statistics, read each by
           {.code triangle = "lower"} or {.code "upper"} in {.fn study}. Or correct one cell.'
    ), variables = variables),
    beyond_one = abort_ggm("beyond_one", c(
      "The correlation of {.val {variables}} is {signif(correlation, 4)}, beyond -1 to 1.",
      i = "Check that cell and the diagonal."
    ), variables = variables, correlation = correlation)
  )
}
