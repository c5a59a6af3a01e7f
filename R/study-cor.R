# A study from a table of correlations, in the forms that papers and other programs give it.

read_correlations <- function(cor, n, triangle, indefinite) {
  table <- correlation_table(cor)
  cells <- table$cells
  diagonal <- diag(cells)
  diag(cells) <- 1
  check_within_one(cells)
  x <- read_matrix(cells, n %||% table$n, indefinite, triangle, "cor")
  sd <- table$sd[match(x$variables, colnames(cells))]
  if (length(sd) > 0L && all(is.finite(sd) & sd > 0)) x$sd <- unname(sd)
  x$read_as <- c(
    table$form %||% describe_triangle(cells, triangle), table$read_as,
    if (any(abs(diagonal - 1) > 1e-8, na.rm = TRUE)) "the diagonal was not used",
    if (is.null(n)) "n is from the table"
  )
  x
}

# cells:   a square matrix, named on both sides if the input has names.
# n, sd:   where the input gives them.
# form:    what it is, unless a plain table.
# read_as: more phrases that say how it was read.
correlation_table <- function(cor) {
  if (is.list(cor) && !is.data.frame(cor)) {
    return(package_table(cor))
  }
  printed <- is.data.frame(cor) || (is.matrix(cor) && is.character(cor))
  if (!printed) cor <- numeric_matrix(cor, "cor")
  if (is_plain_square(cor)) {
    return(list(cells = square_matrix(cor)))
  }
  table <- if (is.matrix(cor)) matrix_as_table(cor) else as.data.frame(cor)
  check_header(table)
  if (is_long_table(table)) {
    listed_pairs_table(table)
  } else {
    spss_table(table) %||% journal_table(table)
  }
}

# Numbers, with one set of names or none.
is_plain_square <- function(cells) {
  names <- Filter(Negate(is.null), dimnames(cells))
  is.matrix(cells) && is.numeric(cells) && nrow(cells) == ncol(cells) && length(unique(names)) < 2L
}

# With the row names as a first column, where they may repeat or be blank.
matrix_as_table <- function(cells) {
  columns <- lapply(seq_len(ncol(cells)), function(j) unname(cells[, j]))
  names(columns) <- colnames(cells) %||% seq_along(columns)
  list2DF(c(if (!is.null(rownames(cells))) list(Variable = rownames(cells)), columns))
}

# The results of psych, Hmisc, polycor, apaTables and stats::cov.wt().
package_table <- function(result) {
  field <- intersect(c("r", "rho", "correlations", "cor", "table.body"), names(result))[1L]
  if (is.na(field)) abort_argument(result, "cor", "a table of correlations")
  table <- correlation_table(result[[field]])
  table$n <- result[["n"]] %||% result[["n.obs"]]
  table$form <- sprintf("the element `%s` of a list", field)
  table
}

listed_pairs_table <- function(table) {
  pairs <- long_pairs(table, long_roles(table, NULL), needs_n = FALSE)
  sources <- pair_sources(pairs, list(seq_len(nrow(table))), NULL, "one_study")
  cells <- sources$inputs[[1L]]
  list(cells = cells, n = sources$n[[1L]], form = "a row for each pair")
}

check_within_one <- function(cells) {
  cell <- which(abs(cells) > 1 + 1e-8 & is.finite(cells), arr.ind = TRUE)
  if (nrow(cell) > 0L) {
    pair <- variable_names(colnames(cells), ncol(cells))[cell[1L, ]]
    value <- cells[cell[1L, , drop = FALSE]]
    abort_ggm("beyond_one", c(
      "The correlation of {.val {pair}} is {signif(value, 4)}, beyond -1 to 1.",
      i = "Correct that cell. Give covariances as {.arg cov}, and put back any decimal points that
           the table leaves out."
    ), variables = pair, correlation = value)
  }
}

describe_triangle <- function(cells, triangle) {
  known <- !is.na(cells)
  filled <- c(lower = any(known & lower.tri(cells)), upper = any(known & upper.tri(cells)))
  if (sum(filled) == 1L) triangle <- names(which(filled))
  if (triangle == "both") "a whole table" else paste("the", triangle, "triangle of a table")
}
