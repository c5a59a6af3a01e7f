# Coding sheets, with a row for each study and a column for each pair.

# The `columns` that hold correlations, their `ends`, and whether they are Fisher's `z`. NULL if
# there is none.
sheet_pairs <- function(table, others) {
  names <- sheet_names(table)
  candidates <- setdiff(which(grepl(any_separator, names, perl = TRUE)), others)
  prefixed <- grepl(correlation_prefix, names[candidates], perl = TRUE)
  candidates <- candidates[prefixed | vapply(table[candidates], may_hold_correlations, NA)]
  distinct <- unique(names[candidates])
  ends <- pair_ends(distinct)
  described <- tolower(ends[, 1L]) %in% statistic_words | tolower(ends[, 2L]) %in% statistic_words |
    tolower(sub(paste0(any_separator, ".*"), "", distinct, perl = TRUE)) %in% statistic_words
  marked <- attr(ends, "marked")
  blank <- vapply(table[candidates], function(x) all(is_blank(x)), NA)
  filled <- distinct %in% names[candidates[!blank]]
  usable <- !is.na(ends[, 1L]) & (marked | !described)
  if (!any(usable & filled)) {
    return(NULL)
  }
  variables <- ends[marked & usable, ]
  if (length(variables) == 0L) variables <- linked_variables(ends[usable & filled, , drop = FALSE])
  used <- usable & ends[, 1L] %in% variables & ends[, 2L] %in% variables
  check_untied(ends, distinct, used)
  # A column of the same pairs with a slip in it must not pass for a description.
  pairs <- column_pairs(names, unique(variables))
  stray <- setdiff(which(!is.na(pairs[, 1L])), c(candidates, others))
  pairs[candidates, ] <- ends[match(names[candidates], distinct), ]
  columns <- sort(c(candidates[names[candidates] %in% distinct[used]], stray))
  z <- identical(tolower(attr(ends, "affix")), "z")
  list(columns = columns, ends = pairs[columns, , drop = FALSE], z = z)
}

# Without what readers add to a header that repeats.
sheet_names <- function(table) {
  names <- sub("[.]{3}[0-9]+$", "", tidy_labels(names(table)))
  stems <- sub("[.][0-9]+$", "", names)
  ifelse(stems %in% names, stems, names)
}

may_hold_correlations <- function(column) {
  if (is.logical(column) || !is.atomic(column)) {
    return(all(is.na(column)))
  }
  values <- reported_numbers(column)
  values <- values[!is.na(values) | is.nan(values)]
  length(values) == 0L || (mean(!is.na(values) & abs(values) <= 1) > 0.5 && !all(values %in% 0:2))
}

# The two of `variables` that each name joins, or NA.
column_pairs <- function(names, variables) {
  splits <- name_splits(replace(names, is.na(names), ""))
  splits <- splits[splits$from %in% variables & splits$to %in% variables, ]
  found <- match(seq_along(names), splits$owner)
  cbind(splits$from[found], splits$to[found])
}

# A pair that shares no variable with the rest is more likely a description, such as "female_share".
linked_variables <- function(ends) {
  variables <- unique(c(ends))
  edges <- tidy_edges(match(ends[, 1L], variables), match(ends[, 2L], variables), length(variables))
  parts <- component_labels(edges, length(variables))
  sizes <- tabulate(match(parts, parts))[match(parts, parts)]
  if (max(sizes) == 2L && length(variables) > 2L) {
    abort_ggm("names", c(
      "Can't tell which columns hold correlations, among those that name {.val {few(variables)}}.",
      i = "Start their names with {.code r_}."
    ))
  }
  variables[sizes > 2L | max(sizes) == 2L]
}

sheet_sources <- function(table, found, size_column, options) {
  r <- vapply(found$columns, column_numbers, numeric(nrow(table)), table = table)
  filled <- rowSums(!is.na(matrix(r, nrow(table)))) > 0
  sizes <- sheet_sizes(table, found, size_column)
  if (is.null(options$n) && all(is.na(sizes$n))) abort_no_column("n", table, "sheet")
  labels <- sheet_studies(table, options$by, c(found$columns, sizes$used), filled, sizes$own)
  each <- rep(seq_along(found$columns), each = nrow(table))
  pairs <- list(
    ends = found$ends[each, , drop = FALSE], r = if (found$z) tanh(c(r)) else c(r), n = sizes$n,
    rows = rep(seq_len(nrow(table)), length(found$columns))
  )
  sources <- pair_sources(pairs, labels$groups, options$renaming, options$duplicates)
  sources$n <- source_sizes(options$n, sources$inputs, named = TRUE) %||% sources$n
  sources$notes <- c(labels$notes, sources$notes)
  sources$read_as <- c(
    "a row for each study", labels$read_as,
    paste(
      count_of(length(found$columns), "column"), if (found$z) "of Fisher's z" else "of correlations"
    ),
    if (!is.na(size_column)) sprintf("n from \"%s\"", names(table)[size_column])
  )
  c(sources, list(groups = labels$groups, used = c(found$columns, sizes$used)))
}

# `n` for each cell, from the study's `own` or from a column such as "n_sleep_mood".
sheet_sizes <- function(table, found, size_column) {
  own <- rep(NA_real_, nrow(table))
  if (!is.na(size_column)) own <- column_numbers(table, size_column, reported_counts)
  n <- matrix(own, nrow(table), length(found$columns))
  names <- sheet_names(table)
  prefixed <- which(grepl("^[nN][ _.:-]", names))
  ends <- column_pairs(sub("^.[ _.:-]+", "", names[prefixed]), found$ends)
  key <- function(ends) paste(pmin(ends[, 1L], ends[, 2L]), pmax(ends[, 1L], ends[, 2L]))
  columns <- prefixed[match(key(found$ends), key(ends))]
  for (j in which(!is.na(columns))) {
    given <- column_numbers(table, columns[j], reported_counts)
    n[!is.na(given), j] <- given[!is.na(given)]
  }
  list(n = c(n), own = own, used = c(size_column, columns)[!is.na(c(size_column, columns))])
}

# Rows with one label and one size are one sample. With different sizes they are several.
sheet_studies <- function(table, by, used, filled, sizes) {
  columns <- match_variables(by, names(table), "by")
  if (is.null(by)) {
    columns <- label_columns(table, used)
    if (length(columns) == 0L) columns <- stats::na.omit(naming_column(table, used, filled))
  }
  if (length(columns) == 0L) {
    rows <- which(filled | !is.na(sizes))
    names <- if (.row_names_info(table) > 0L) rownames(table)[rows] else paste0("study_", rows)
    return(list(groups = stats::setNames(as.list(rows), names)))
  }
  found <- labelled_groups(table, columns, filled)
  samples <- lapply(found$groups, function(rows) {
    unname(split(rows, match(sizes[rows], sizes[rows])))
  })
  counts <- lengths(samples)
  suffixes <- ifelse(rep(counts, counts) > 1L, paste0("_", sequence(counts)), "")
  labels <- make.unique(paste0(rep(names(samples), counts), suffixes), sep = "_")
  found$groups <- stats::setNames(unlist(samples, recursive = FALSE), labels)
  found
}

# The first column of text, or `id`, that is different in every row.
naming_column <- function(table, used, filled) {
  candidates <- c(which(!vapply(table, is.numeric, NA)), usual_column("id", table))
  names_rows <- function(j) {
    labels <- tidy_labels(table[[j]])[filled]
    !anyNA(labels) && !anyDuplicated(labels)
  }
  Find(names_rows, setdiff(candidates, c(used, NA))) %||% NA_integer_
}
