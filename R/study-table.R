# From the tables that users hold to a matrix of doubles.

numeric_matrix <- function(x, arg) {
  if (isS4(x) && inherits(x, "Matrix")) x <- as.matrix(x)
  if (is.matrix(x) && is.numeric(x)) {
    if (is.object(x)) x <- unclass(x)
    if (!is.double(x)) storage.mode(x) <- "double"
    return(x)
  }
  if (is.matrix(x)) x <- as.data.frame(x)
  if (!is.data.frame(x)) abort_argument(x, arg, "a data frame or a numeric matrix")
  rows <- .row_names_info(x, 2L)
  columns <- unclass(x)
  usable <- vapply(columns, is.numeric, NA) & lengths(columns) == rows
  if (!all(usable)) columns[!usable] <- empty_columns(columns[!usable], rows)
  values <- vapply(columns, as.double, numeric(rows), USE.NAMES = FALSE)
  dim(values) <- c(rows, length(columns))
  dimnames(values) <- list(if (.row_names_info(x) > 0L) rownames(x), names(columns))
  values
}

# Readers give an empty column any type. Every other column that is not numeric is refused.
empty_columns <- function(columns, rows) {
  empty <- vapply(columns, function(column) is.atomic(column) && all(is_blank(column)), NA)
  if (!all(empty)) abort_not_numeric(columns[!empty])
  list(rep(NA_real_, rows))
}

is_blank <- function(values) {
  is.na(values) | !grepl("[^[:space:]]", values, useBytes = TRUE)
}

reads_as_number <- function(text) {
  grepl("^\\s*[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?\\s*$", text, useBytes = TRUE)
}

abort_not_numeric <- function(columns) {
  variables <- names(columns)
  abort_ggm("not_numeric", c(
    "Column{?s} {.val {few(variables)}} {?is/are} not numeric.",
    i = "{why_not_numeric(columns[[1]], variables[1])}"
  ), variables = variables)
}

why_not_numeric <- function(column, name) {
  if (!is.atomic(column) || !is.null(dim(column))) {
    return("It holds a list or a table: give each variable a plain column of its own.")
  }
  text <- as.character(column)
  filled <- !is_blank(text)
  odd <- which(filled & !reads_as_number(text))
  mostly <- function(pattern) mean(grepl(pattern, text[filled], useBytes = TRUE)) > 0.5
  if (mostly("[0-9][;\t]|[;\t][-0-9]")) {
    "Its cells hold semicolons or tabs: read the file with read.csv2() or read.delim()."
  } else if (mostly("^\\s*-?[0-9]*,[0-9]+\\s*$")) {
    sprintf("It holds \"%s\": for decimal commas, read the file with `dec = \",\"`.", text[odd[1]])
  } else if (length(odd) == 0L) {
    "Its numbers are stored as text or as a factor: convert it by as.numeric(as.character())."
  } else if (length(odd) < sum(filled)) {
    sprintf(
      "Row %d of \"%s\" holds \"%s\". %s", odd[1], name, text[odd[1]],
      "Correct it, or read the file with `na.strings` for a missing value or `skip` for a title."
    )
  } else {
    paste(
      "Pass a grouping as `by` in as_studies(), and an identifier as `id` there or as the row",
      "names (`row.names = 1` in read.csv()). Leave out any other such column."
    )
  }
}
