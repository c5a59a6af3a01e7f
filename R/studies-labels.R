# Which rows of a table make each study, and what it is called.

label_names <- list(
  paper = c("article", "paper", "citation", "reference", "publication", "authors", "author"),
  study = c("study", "study_name", "study_label"),
  sample = c("study_id", "sample_id", "sample", "sample_no", "sample_name", "experiment", "cohort")
)

# The columns with the usual name of a label, outermost first, named by their level. A study that is
# only numbered, as "2" or "Study 2", may be numbered within its article.
label_columns <- function(table, used) {
  keys <- replace(spelling_key(names(table)), used, NA)
  found <- vapply(label_names, function(usual) {
    positions <- match(spelling_key(c(usual, paste0(setdiff(usual, "study"), "_id"))), keys)
    positions[!is.na(positions)][1L]
  }, 1L)
  if (!is.na(found[["study"]]) && !is_numbering(table[[found[["study"]]]])) found["paper"] <- NA
  found[!is.na(found)]
}

# list(groups, notes, read_as) for a long table.
long_studies <- function(table, pairs, by) {
  filled <- !is.na(pairs$r)
  columns <- match_variables(by, names(table), "by")
  if (is.null(by)) {
    columns <- study_columns_of(table, pairs)
    check_study_columns(table, columns, pairs)
  }
  if (length(columns) == 0L) {
    return(list(groups = list(study_1 = seq_along(filled)), read_as = "one study"))
  }
  labelled_groups(table, columns, filled)
}

# An `id` is the study unless it only numbers the rows.
study_columns_of <- function(table, pairs) {
  columns <- label_columns(table, pairs$used)
  id <- usual_column("id", table)
  if (is.na(id) || any(names(columns) != "paper")) {
    return(columns)
  }
  keys <- do.call(paste, c(unname(table[c(columns, id)]), sep = "\r"))[!is.na(pairs$r)]
  several_pairs <- nrow(unique(pairs$ends[!is.na(pairs$r), , drop = FALSE])) > 1L
  numbers_rows <- several_pairs && !anyDuplicated(keys)
  c(columns, if (!numbers_rows) id)
}

is_numbering <- function(labels) {
  text <- unique(plain_text(labels))
  any(grepl("^((study|sample|exp[a-z]*|s)[ ._]?)?([0-9]+[a-z]?|[a-z]|[ivx]+)$", text))
}

# Stops where a column with no usual name seems to tell studies apart.
check_study_columns <- function(table, columns, pairs) {
  if (length(columns) > 1L || (length(columns) == 1L && !is_numbering(table[[columns]]))) {
    return(invisible())
  }
  filled <- which(!is.na(pairs$r))
  ends <- pairs$ends[filled, , drop = FALSE]
  is_outer <- if (length(columns) == 0L) {
    function(column) decides_sizes(column[filled], pairs$n[filled])
  } else {
    own <- tidy_labels(table[[columns]])[filled]
    function(column) restarts_numbering(tidy_labels(column)[filled], own, ends)
  }
  outer <- Find(function(j) is_outer(table[[j]]), setdiff(seq_along(table), c(columns, pairs$used)))
  if (!is.null(outer)) {
    by <- names(table)[c(outer, columns)]
    abort_ggm("no_study", c(
      "Can't tell the studies apart: column {.val {by[1L]}} may be part of their label.",
      i = "Name the columns that make a study, as in {.code by = {deparse1(by)}}."
    ), variables = by)
  }
}

# Whether each distinct `value` has one label.
keeps_to_one <- function(values, labels) !anyDuplicated(values[!duplicated(paste(values, labels))])

decides_sizes <- function(column, sizes) {
  labels <- tidy_labels(column)
  is_label <- !is.numeric(column) || all(column == round(column), na.rm = TRUE)
  length(unique(sizes)) > 1L && is_label && length(rle(labels)$values) > 1L &&
    keeps_to_one(sizes, labels)
}

# Whether the studies' `own` numbers start again with each run of `labels`, which are no mere names
# of the pairs at `ends`.
restarts_numbering <- function(labels, own, ends) {
  runs <- rle(labels)
  starts <- own[cumsum(runs$lengths) - runs$lengths + 1L]
  pair <- paste(ends[, 1L], ends[, 2L])
  in_runs <- length(starts) > 1L & !anyDuplicated(runs$values) & !anyNA(labels)
  names_pairs <- keeps_to_one(ends[, 1L], labels) ||
    (anyDuplicated(pair) && keeps_to_one(pair, labels))
  in_runs && all(starts == own[1L]) && length(unique(own)) > 1L && !names_pairs
}

# The first of `columns` labels each study, and the others are added where it has several.
labelled_groups <- function(table, columns, filled) {
  parts <- lapply(table[columns], tidy_labels)
  check_labelled(parts[[1L]], filled, names(table)[columns[1L]])
  first <- parts[[1L]]
  distinct <- unique(first)
  keys <- label_keys(distinct)
  labels <- distinct[match(keys, keys)][match(first, distinct)]
  merged <- which(duplicated(keys))
  for (part in parts[-1L]) labels <- nested_labels(labels, part)
  order <- unique(labels)
  if (is.factor(table[[columns[1L]]])) {
    order <- order[order(match(first[match(order, labels)], trimws(levels(table[[columns[1L]]]))))]
  }
  list(
    groups = split(seq_along(labels), factor(labels, order[!is.na(order)])),
    read_as = paste("studies by", paste(dQuote(names(table)[columns], FALSE), collapse = " and ")),
    notes = stats::setNames(
      sprintf("Took \"%s\" to be study \"%s\".", distinct, distinct[match(keys, keys)])[merged],
      rep("merged_labels", length(merged))
    )
  )
}

label_keys <- function(labels) {
  tolower(gsub("\\s+", " ", utf8::utf8_normalize(labels, map_compat = TRUE)))
}

# An inner label may be written once, on the first row of its sample.
nested_labels <- function(outer, inner) {
  known <- !is.na(outer)
  inner[known] <- stats::ave(inner[known], outer[known], FUN = fill_down)
  keys <- paste(match(outer, outer), tolower(inner))
  firsts <- !duplicated(keys)
  divided <- known & outer %in% outer[firsts][duplicated(outer[firsts])]
  labels <- ifelse(divided & !is.na(inner), paste(outer, inner, sep = "_"), outer)[firsts]
  labels[!is.na(labels)] <- make.unique(labels[!is.na(labels)], sep = "_")
  labels[match(keys, keys[firsts])]
}

# A row with no study must not be `filled`.
check_labelled <- function(labels, filled, column) {
  blank <- is.na(labels)
  if (any(blank & filled) || all(blank)) {
    rows <- as.character(which(blank & filled))
    abort_ggm("no_study", c(
      "Column {.val {column}} names no study in {cli::qty(length(rows))}row{?s} {few(rows)}.",
      i = "Give every row its study."
    ), rows = rows)
  }
}

# Trimmed text, with NA for a blank, and SPSS's value labels for their codes. Labels repeat, so each
# is tidied once.
tidy_labels <- function(labels) {
  codes <- attr(labels, "labels", exact = TRUE)
  if (inherits(labels, "haven_labelled")) labels <- as.vector(unclass(labels))
  distinct <- unique(labels)
  text <- as.character(distinct)
  coded <- match(distinct, codes)
  text[!is.na(coded)] <- names(codes)[coded[!is.na(coded)]]
  text <- trimws(encode_text(text), whitespace = "[\\h\\v]")
  replace(text, is_blank(text), NA)[match(labels, distinct)]
}
