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
  if (!all(usable)) columns[!usable] <- text_columns(columns[!usable])
  values <- vapply(columns, declared_values, numeric(rows), USE.NAMES = FALSE)
  dim(values) <- c(rows, length(columns))
  dimnames(values) <- list(if (.row_names_info(x) > 0L) rownames(x), names(columns))
  values
}

# A column as plain numbers, with NA for what haven marks as SPSS's declared missing values.
declared_values <- function(column) {
  if (is.null(attributes(column))) {
    return(as.double(column))
  }
  values <- as.double(if (inherits(column, "haven_labelled")) unclass(column) else column)
  range <- attr(column, "na_range") %||% c(Inf, Inf)
  declared <- values %in% attr(column, "na_values") | (values >= range[1L] & values <= range[2L])
  replace(values, declared & is.finite(values), NA)
}

text_columns <- function(columns) {
  numbers <- lapply(columns, recover_numbers)
  refused <- vapply(numbers, is.null, NA)
  if (any(refused)) abort_not_numeric(columns[refused])
  numbers
}

# The numbers of a column that is not numeric only because it is empty, spells out a missing value
# or has a typeset minus sign. NULL for any other column.
recover_numbers <- function(column, missing = c("NA", "N/A", "n/a", "#N/A")) {
  if (!is.atomic(column) || !is.null(dim(column))) {
    return(NULL)
  }
  if (all(is_blank(column))) {
    return(rep(NA_real_, length(column)))
  }
  if (!is.character(column) || !all(validEnc(column))) {
    return(NULL)
  }
  text <- trimws(column)
  mended <- gsub("\u2212", "-", replace(text, text %in% missing, ""), fixed = TRUE)
  if (!identical(mended, text) && all(is_blank(mended) | reads_as_number(mended))) as.double(mended)
}

is_blank <- function(values) {
  if (is.numeric(values)) {
    return(is.na(values))
  }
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
  } else if (any(grepl("[0-9][*]|^\\([.0-9]+\\)$", text, useBytes = TRUE))) {
    "For a journal's table of correlations, use study(cor = , n = )."
  } else if (length(odd) == 0L) {
    "Its numbers are stored as text or as a factor: convert it by as.numeric(as.character())."
  } else if (length(odd) < sum(filled)) {
    sprintf(
      "Row %d of \"%s\" holds \"%s\". %s", odd[1], name, text[odd[1]],
      "Correct it, or read the file with `na.strings` for a missing value or `skip` for a title."
    )
  } else {
    paste(
      "Make a rating an ordered factor, by ordered(x, levels = ). Pass a covariate as `adjust`, a",
      "grouping as `by` in as_studies(), and an identifier as `id` there or as the row names",
      "(`row.names = 1` in read.csv()). Leave out any other such column."
    )
  }
}

# table[columns], without the renaming that would hide duplicate names.
table_columns <- function(table, columns) {
  stats::setNames(table[columns], names(table)[columns])
}

# table[rows, ], keeping SPSS's declared missing values whether or not haven is loaded.
table_rows <- function(table, rows) {
  labelled <- vapply(table, function(x) is.numeric(x) && inherits(x, "haven_labelled"), NA)
  if (any(labelled)) table[labelled] <- lapply(table[labelled], declared_values)
  stats::setNames(table[rows, , drop = FALSE], names(table))
}
