# A table of correlations as a journal prints it.

summary_keys <- list(
  n = "n", sd = c("sd", "sds", "stddev", "stdev", "std", "stddeviation", "standarddeviation"),
  other = c(
    "m", "mean", "means", "median", "mdn", "min", "max", "range", "skew", "skewness", "kurtosis",
    "alpha", "\u03b1", "cronbachsalpha", "cronbachs\u03b1", "omega", "\u03c9", "reliability", "cr",
    "ave", "items", "se", "variance"
  )
)

# As correlation_table() describes it.
journal_table <- function(table, read = reported_numbers) {
  grid <- labelled_grid(table, read)
  grid <- grid_part(grid, !is_remark(grid))
  numbered <- number_rows(grid$labels)
  rows <- is_summary_row(grid, numbered)
  columns <- is_summary_column(grid, numbered, rows)
  body <- grid_part(grid, !rows, !columns)
  sides <- match_sides(body, numbered$names[!rows], numbered$numbers[!rows])
  size <- length(sides$variables)
  cells <- matrix(NA_real_, size, size, dimnames = rep(list(sides$variables), 2L))
  cells[sides$rows, sides$columns] <- checked_cells(grid_part(body, sides$kept), sides)
  # A column that was left out under no known name may be the one that a variable lacks.
  unknown <- columns & !loose_key(grid$headers) %in% unlist(summary_keys)
  reported <- `diag<-`(!is.na(cells), FALSE)
  if (any(unknown) && any(rowSums(reported) + colSums(reported) == 0L)) abort_sides(grid)
  summary <- function(role, read) {
    row <- which(rows & loose_key(grid$labels) %in% summary_keys[[role]])[1L]
    column <- which(columns & loose_key(grid$headers) %in% summary_keys[[role]])[1L]
    if (!is.na(column)) {
      read(grid$text[!rows, column][sides$kept])[match(seq_len(size), sides$rows)]
    } else if (!is.na(row)) {
      read(grid$text[row, !columns])[match(seq_len(size), sides$columns)]
    }
  }
  others <- c(grid$labels[rows], grid$headers[columns])
  list(
    cells = cells, sd = summary("sd", reported_numbers),
    n = sizes_of_variables(summary("n", reported_counts)),
    read_as = c(sides$read_as, if (length(others) > 0L) {
      paste("not variables:", list_some(clip_names(others)))
    })
  )
}

# list(labels, headers, text, values), the last two being matrices of the cells.
labelled_grid <- function(table, read) {
  values <- lapply(table, read)
  worded <- vapply(values, function(x) sum(is.nan(x)) > sum(!is.na(x)), NA)
  label <- match(TRUE, worded[1:2], 0L)
  if (label == 0L && length(table) > nrow(table) && .row_names_info(table) < 0L) {
    label <- match(TRUE, names(table)[1L] %in% row_number_names, 0L)
  }
  labels <- if (label > 0L) tidy_labels(table[[label]]) else rownames(table)
  if (label == 2L) labels <- ifelse(is.na(values[[1L]]), labels, paste0(values[[1L]], ". ", labels))
  blank <- vapply(values, function(x) all(is.na(x) & !is.nan(x)), NA)
  kept <- seq_along(table) > label & !(blank & is_unnamed(names(table)))
  as_matrix <- function(columns) matrix(unlist(columns[kept], use.names = FALSE), nrow(table))
  if (nrow(table) == 0L || !any(kept)) abort_ggm("empty", "The table has no correlations.")
  list(
    labels = labels, headers = tidy_labels(names(table)[kept]), values = as_matrix(values),
    text = as_matrix(lapply(table, as.character))
  )
}

grid_part <- function(grid, rows, columns = TRUE) {
  grid$labels <- grid$labels[rows]
  grid$headers <- grid$headers[columns]
  for (part in c("values", "text")) grid[[part]] <- grid[[part]][rows, columns, drop = FALSE]
  grid
}

# A footnote, a blank line, or a line of intervals under a row.
is_remark <- function(grid) {
  note <- grepl("^(notes?\\b|[*\u2020]|n ?=)|\\bp ?<", plain_text(grid$labels), perl = TRUE)
  rowSums(!is.na(grid$values)) == 0L & (is.na(grid$labels) | note)
}

# The `names` of the rows without their `numbers`, where those run in order. An unnumbered row has
# NA.
number_rows <- function(labels) {
  pattern <- "^\\(?([0-9]{1,4})(?:[.):]\\s*|\\s+)(\\S.*)$"
  marked <- grepl(pattern, labels, perl = TRUE)
  numbers <- as.integer(sub(pattern, "\\1", labels[marked], perl = TRUE))
  if (length(numbers) < 2L || numbers[1L] > 2L || any(diff(numbers) != 1L)) {
    return(list(names = labels, numbers = NULL))
  }
  list(
    names = replace(labels, marked, sub(pattern, "\\2", labels[marked], perl = TRUE)),
    numbers = replace(rep(NA_integer_, length(labels)), marked, numbers)
  )
}

# A variable may be called M or SD too. It is then on both sides, or has a number.
is_summary_row <- function(grid, numbered) {
  if (!is.null(numbered$numbers)) {
    return(is.na(numbered$numbers))
  }
  keys <- loose_key(grid$labels)
  keys %in% unlist(summary_keys) & !keys %in% loose_key(grid$headers)
}

is_summary_column <- function(grid, numbered, summary_rows) {
  numbers <- header_numbers(grid$headers)
  names <- numbered$names[!summary_rows]
  if (sum(!is.na(numbers)) >= max(length(names) - 1L, 1L)) {
    return(is.na(numbers))
  }
  keys <- loose_key(grid$headers)
  values <- grid$values[!summary_rows, , drop = FALSE]
  vapply(seq_along(keys), function(j) {
    keys[j] %in% unlist(summary_keys) && !keys[j] %in% loose_key(names) &&
      (length(keys) > length(names) || any(abs(values[, j]) > 1, na.rm = TRUE) ||
        !any(abbreviates(grid$headers[j], names)))
  }, NA)
}

# The diagonal may hold anything.
checked_cells <- function(body, sides) {
  diagonal <- outer(sides$rows, sides$columns, `==`)
  odd <- which(is.nan(body$values) & !diagonal, arr.ind = TRUE)
  if (nrow(odd) > 0L) {
    abort_unreadable(body$text[odd][1L], body$labels[odd[1L, 1L]], body$headers[odd[1L, 2L]])
  }
  replace(body$values, is.nan(body$values), 0)
}

# A pair has at most the individuals of its rarer variable.
sizes_of_variables <- function(sizes) {
  known <- sizes[!is.na(sizes)]
  if (length(unique(known)) > 1L) {
    sizes <- unname(replace(sizes, is.na(sizes), min(known)))
    outer(sizes, sizes, pmin)
  } else if (length(known) > 0L) {
    known[[1L]]
  }
}
