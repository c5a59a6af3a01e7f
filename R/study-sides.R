# Which variable each row and each column of a printed table stands for.

# variables:     the names.
# rows, columns: their positions among those.
# kept:          the rows of `body` that are variables.
match_sides <- function(body, names, numbers) {
  headers <- body$headers
  sides <- function(columns, variables = names, rows = seq_along(names), how = NULL) {
    list(
      variables = variable_names(variables, length(variables)), rows = rows, columns = columns,
      kept = TRUE, read_as = if (!is.null(how)) paste("columns matched to rows by", how)
    )
  }
  for (labels in list(body$labels, names)) {
    columns <- match_names(headers, labels)
    if (is_one_to_one(columns)) {
      return(sides(columns))
    }
  }
  if (identical(names, as.character(seq_along(headers)))) {
    return(sides(seq_along(headers), headers))
  }
  columns <- header_numbers(headers)
  if (is_one_to_one(columns)) {
    kept <- if (is.null(numbers)) !is_heading(body, columns) else TRUE
    names <- names[kept]
    columns <- match(columns, numbers %||% seq_along(names))
    if (anyNA(columns) || length(names) > length(columns) + 1L) abort_sides(body)
    return(replace(sides(columns, how = "number"), "kept", list(kept)))
  }
  aligned <- aligned_sides(body, names) %||% abort_sides(body)
  sides(aligned$columns, aligned$variables, aligned$rows, "position")
}

is_one_to_one <- function(positions) !anyNA(positions) && !anyDuplicated(positions)

# The position of each of `names` in `table`, allowing for what read.csv() does to a header.
match_names <- function(names, table) {
  found <- match(names, table)
  names <- trimws(encode_text(names))
  for (key in list(make.names, spelling_key, loose_key)) {
    if (!anyNA(found)) break
    keys <- key(encode_text(table))
    if (!anyDuplicated(keys)) found[is.na(found)] <- match(key(names[is.na(found)]), keys)
  }
  found
}

header_numbers <- function(headers) {
  pattern <- "^[XV]?[.(]?([0-9]{1,4})([.)]*|[.]0|[.)][. ].*)$"
  as.integer(ifelse(grepl(pattern, headers), sub(pattern, "\\1", headers), NA))
}

# An empty row would shift the numbers of those below. A triangle with no diagonal starts or ends
# with one, but then its next cell is a correlation.
is_heading <- function(body, columns) {
  empty <- rowSums(!matrix(is_blank(body$text), nrow(body$text))) == 0L
  if (length(empty) == length(columns)) {
    return(logical(length(empty)))
  }
  filled <- which(!empty)
  ranks <- seq_len(min(length(filled), length(columns)))
  beside <- body$values[cbind(filled[ranks], ranks)]
  if (length(filled) <= length(columns) && any(abs(beside) < 1, na.rm = TRUE)) {
    empty[if (columns[1L] == 1L) max(filled[1L] - 1L, 0L) else length(empty)] <- FALSE
  }
  empty
}

# For headers that shorten the labels, or a triangle whose sides each lack one variable.
aligned_sides <- function(body, names) {
  headers <- body$headers
  alike <- function(short, long) length(short) == length(long) && all(abbreviates(short, long))
  rows <- seq_along(names)
  columns <- seq_along(headers)
  last <- function(items) items[length(items)]
  if (alike(headers, names) || alike(headers, utils::head(names, -1L)) || has_own_diagonal(body)) {
    list(variables = names, rows = rows, columns = columns)
  } else if (alike(headers, names[-1L])) {
    list(variables = names, rows = rows, columns = columns + 1L)
  } else if (alike(headers[-1L], utils::head(names, -1L))) {
    list(variables = c(headers[1L], names), rows = rows + 1L, columns = columns)
  } else if (alike(utils::head(headers, -1L), names[-1L])) {
    list(variables = c(names, last(headers)), rows = rows, columns = columns + 1L)
  }
}

# Whether a square table's diagonal shows that its rows and columns are in one order.
has_own_diagonal <- function(body) {
  values <- body$values
  nrow(values) == ncol(values) && all(is.na(diag(values)) | diag(values) == 1)
}

# Whether `short` starts as `long` does, and has some of its letters in order.
abbreviates <- function(short, long) {
  as.logical(Map(function(short, long) {
    reached <- 0L
    for (letter in short) reached <- reached + match(letter, long[seq_along(long) > reached])
    !is.na(reached) && identical(short[1L], long[1L])
  }, strsplit(loose_key(short), ""), strsplit(loose_key(long), "")))
}

abort_sides <- function(body) {
  abort_ggm("names", c(
    "Can't match the columns {.val {few(body$headers)}} to the rows {.val {few(body$labels)}}.",
    i = "Give each variable a row, and name or number the columns as the rows are. Give observations
         as {.code study(data)}."
  ))
}
