# Numbers as they are printed in papers and typed into sheets.

unreported_marks <- c(
  "", "-", "--", "---", ".", "?", "na", "n/a", "n.a.", "#n/a", "nan", "nr", "n/r", "n.r.", "ns",
  "n.s.", "not reported", "missing"
)

# A number, then any marks of significance or footnotes, then any interval in brackets.
reported_pattern <- paste0(
  "^([-+]?) ?([0-9]*[.,]?[0-9]+(?:e[-+]?[0-9]+)?)",
  "(?:[ ,*+^\u2020\u2021\u00a7\u2217\u204e\u1d43\u1d47\u1d9c]|[a-d]|ns)*(?:[[(][^])]*[])])?$"
)

# Lower case, with plain minus signs and spaces.
plain_text <- function(column) {
  labels <- tidy_labels(column)
  distinct <- unique(labels)
  text <- tolower(distinct)
  text <- gsub("[\u2010-\u2015\u2212]", "-", gsub("[\\h\\v]+", " ", text, perl = TRUE))
  replace(text, is.na(text), "")[match(labels, distinct)]
}

# NA where a cell reports nothing, and NaN where it holds something other than a number.
reported_numbers <- function(column) {
  if (is.numeric(column)) {
    values <- declared_values(column)
    return(replace(values, is.na(values), NA))
  }
  text <- plain_text(column)
  readable <- grepl(reported_pattern, text, perl = TRUE)
  values <- ifelse(text %in% unreported_marks, NA_real_, NaN)
  digits <- sub(reported_pattern, "\\1\\2", text[readable], perl = TRUE)
  replace(values, readable, as.double(chartr(",", ".", digits)))
}

# In a number of individuals, a comma before three digits marks thousands.
reported_counts <- function(column) {
  if (!is.numeric(column)) {
    column <- gsub("(?<=[0-9])[, '](?=[0-9]{3}(?![0-9]))", "", plain_text(column), perl = TRUE)
  }
  reported_numbers(column)
}

# The numbers of the column at `position`, which must all be readable.
column_numbers <- function(table, position, read = reported_numbers) {
  values <- read(table[[position]])
  row <- which(is.nan(values))[1L]
  if (!is.na(row)) abort_unreadable(table[[position]][row], row, names(table)[position])
  values
}

abort_unreadable <- function(cell, row, column) {
  abort_ggm("not_numeric", c(
    "Row {.val {row}} of column {.val {column}} holds {.val {encode_text(as.character(cell))}},
     which is not one number.",
    i = "Correct it, or leave it blank if nothing was reported.",
    i = if (grepl("<..>", encode_text(as.character(cell)))) {
      "It is not UTF-8: read the file with {.arg fileEncoding}."
    }
  ), variables = column)
}

# A file that was read with the wrong separator, or below a title, has no usable header.
check_header <- function(table) {
  if (length(table) == 1L && is.character(table[[1L]])) abort_not_numeric(table)
  unnamed <- is_unnamed(names(table))
  titled <- length(table) > 2L && !unnamed[1L] && all(unnamed[-1L])
  if (titled || (mean(unnamed) > 0.5 && !any(vapply(table, is.numeric, NA)))) {
    abort_ggm("header", c(
      "The columns have no names, so the file seems to start with a title or an empty row.",
      i = "Read it with {.arg skip}, to start at its header."
    ))
  }
}

# What read.csv() and readxl make of a blank header.
is_unnamed <- function(names) {
  grepl("^(X([.][0-9]+)?|[.]{3}[0-9]+)?$", names, useBytes = TRUE)
}
