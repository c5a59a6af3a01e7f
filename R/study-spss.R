# SPSS's matrix data, and the table that its Correlations procedure prints. As correlation_table()
# describes them, or NULL for any other table.

spss_table <- function(table) {
  types <- match(c("rowtype", "varname"), spelling_key(names(table)))
  if (!anyNA(types)) {
    return(spss_rows(table, types, c(r = "corr", n = "n", sd = "stddev"), "SPSS matrix data"))
  }
  words <- c("pearson correlation", "correlation coefficient")
  found <- Position(function(x) !is.numeric(x) && any(plain_text(x) %in% words), table)
  if (isTRUE(found > 1L)) {
    kind <- intersect(words, plain_text(table[[found]]))[1L]
    table[[found - 1L]] <- fill_down(tidy_labels(table[[found - 1L]]))
    spss_rows(table, found - 0:1, c(r = kind, n = "n", sd = "stddev"), "SPSS's output")
  }
}

# `positions` are those of the columns with each row's kind and its variable.
spss_rows <- function(table, positions, kinds, name) {
  kind <- plain_text(table[[positions[1L]]])
  labels <- tidy_labels(table[[positions[2L]]])
  cells <- table[-seq_len(max(positions))]
  rows_of <- function(role) which(kind == kinds[[role]])
  square <- function(role, read) {
    rows <- rows_of(role)
    journal_table(list2DF(c(list(Variable = labels[rows]), lapply(cells, `[`, rows))), read)$cells
  }
  if (length(rows_of("r")) == 0L || anyDuplicated(labels[rows_of("r")])) {
    abort_ggm("argument", c(
      "This is {name}, and it must have one row of correlations for each variable.",
      i = "Keep the rows of one group, and give covariances as {.arg cov}."
    ))
  }
  result <- list(cells = square("r", reported_numbers), form = name)
  order <- match_names(colnames(result$cells), names(cells))
  single_row <- function(role, read) {
    if (length(rows_of(role)) == 1L) vapply(cells, function(x) read(x[rows_of(role)]), 0)[order]
  }
  result$sd <- single_row("sd", reported_numbers)
  result$n <- if (length(rows_of("n")) > 1L) {
    square("n", reported_counts)
  } else {
    sizes_of_variables(single_row("n", reported_counts))
  }
  result
}

# A label that is written once for a run of rows.
fill_down <- function(values) {
  known <- !is.na(values)
  c(values[NA_integer_], values[known])[cumsum(known) + 1L]
}
