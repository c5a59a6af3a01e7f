# Each form that as_studies() takes, brought to one: `inputs`, a named list of studies,
# observations or matrices, and `n`, a list that is NULL except for the matrices; and `clusters`.

study_sources <- function(x, n, by, columns, id, renaming, cluster) {
  in_column <- is.data.frame(x) && rlang::is_string(cluster)
  sources <- if (is.data.frame(x)) {
    table_sources(as.data.frame(x), n, by, columns, id, renaming, if (in_column) cluster)
  } else {
    list_sources(x, n, by, columns, id)
  }
  if (in_column) {
    sources$clusters <- column_clusters(x, cluster, sources$groups)
  } else if (!is.null(cluster)) {
    if (is_metasem_list(x) && rlang::is_string(cluster, names(x))) cluster <- unname(x[[cluster]])
    sources$clusters <- source_clusters(cluster, names(sources$inputs))
  }
  sources
}

list_sources <- function(x, n, by, columns, id) {
  if (!is.null(c(by, columns))) {
    abort_ggm("argument", "{.arg by} and {.arg columns} apply only when {.arg x} is a data frame.")
  }
  if (inherits(x, "ggm_study")) x <- list(x)
  if (!is.list(x) || length(x) == 0L) {
    abort_argument(x, "x", "a list of studies or a data frame")
  }
  if (is_metasem_list(x)) {
    n <- n %||% x[["n"]]
    x <- x[["data"]]
  }
  inputs <- name_studies(unclass(x), "study")
  n <- source_sizes(n, inputs, named = !is.null(names(x)))
  if (!is.null(id)) inputs <- identify_rows(inputs, id)
  list(inputs = inputs, n = n)
}

is_metasem_list <- function(x) {
  is.list(x[["data"]]) && !is.object(x[["data"]]) && is.numeric(x[["n"]])
}

# Also gives the `groups` of rows that make each study.
table_sources <- function(table, n, by, columns, id, renaming, cluster) {
  if (nrow(table) == 0L) abort_ggm("empty", "The table has no rows.")
  # A file read with the wrong separator.
  if (length(table) == 1L && is.character(table[[1L]])) abort_not_numeric(table)
  if (!is.null(by)) check_column(by, table, "by")
  if (!is.null(columns) || is_long_table(table)) {
    return(long_sources(table, n, by, columns, renaming))
  }
  if (is.null(by) || !is.null(n)) {
    abort_ggm("argument", c(
      "Can't tell the studies apart in a data frame with columns {.val {few(names(table))}}.",
      i = "For observations, name the study column in {.arg by}, with no {.arg n}. For one study,
           use {.code list(x)}.",
      i = "For a long table of correlations, name its {.arg columns}: study, var1, var2, r and n."
    ))
  }
  if (!is.null(id)) check_column(id, table, "id")
  data <- numeric_matrix(table_columns(table, !names(table) %in% c(by, id, cluster)), "x")
  if (!is.null(id)) rownames(data) <- as.character(table[[id]])
  rows <- study_groups(table[[by]], rowSums(!is.na(data)) > 0, by)
  list(inputs = lapply(rows, function(own) data[own, , drop = FALSE]), groups = rows)
}

# The row numbers of each study. A row with no study must not be `filled`.
study_groups <- function(labels, filled, column) {
  text <- tidy_labels(labels)
  blank <- is.na(text)
  if (any(blank & filled) || all(blank)) {
    rows <- as.character(which(blank & filled))
    abort_ggm("no_study", c(
      "Column {.val {column}} names no study in {cli::qty(length(rows))}row{?s} {few(rows)}.",
      i = "Give every row its study."
    ), rows = rows)
  }
  found <- unique(text[!blank])
  if (is.factor(labels)) found <- intersect(trimws(levels(labels)), found)
  split(seq_along(text), factor(text, found))
}

# Trimmed text, with NA for a blank. Labels repeat, so each is tidied once.
tidy_labels <- function(labels) {
  distinct <- unique(labels)
  text <- trimws(encode_text(as.character(distinct)), whitespace = "[\\h\\v]")
  replace(text, is_blank(text), NA)[match(labels, distinct)]
}

check_column <- function(name, table, arg) {
  if (!rlang::is_string(name)) abort_argument(name, arg, "the name of one column")
  match_variables(name, names(table), arg)
}

# Moves the column `id` to the row names, in the data frames that have it.
identify_rows <- function(inputs, id) {
  tables <- which(vapply(inputs, is.data.frame, NA))
  if (length(tables) == 0L) abort_ggm("argument", "{.arg id} applies only to data frames.")
  known <- unique(unlist(lapply(inputs[tables], names)))
  check_column(id, stats::setNames(nm = known), "id")
  for (k in tables) {
    table <- as.data.frame(inputs[[k]])
    if (!id %in% names(table)) next
    variables <- table_columns(table, names(table) != id)
    inputs[[k]] <- in_study(names(inputs)[k], numeric_matrix(variables, "data"))
    rownames(inputs[[k]]) <- as.character(table[[id]])
  }
  inputs
}

# Gives every element its own name. Published collections do repeat a label.
name_studies <- function(x, prefix) {
  labels <- names(x) %||% character(length(x))
  blank <- is.na(labels) | labels == ""
  labels[blank] <- paste0(prefix, "_", which(blank))
  attributes(x) <- list(names = make.unique(labels, sep = "_"))
  x
}

source_sizes <- function(n, inputs, named) {
  if (is.null(n)) {
    return(NULL)
  }
  if (!(is.numeric(n) || is.list(n)) || length(n) != length(inputs)) {
    abort_argument(n, "n", sprintf("one number for each of the %d studies", length(inputs)))
  }
  if (named && !is.null(names(n))) {
    n <- name_studies(n, "study")
    unmatched <- setdiff(names(inputs), names(n))
    if (length(unmatched) > 0) {
      abort_ggm("argument", c(
        "{.arg n} has names, and none for {.val {few(unmatched)}}.",
        i = "Name it as the studies are named, or give it in their order with no names."
      ))
    }
    n <- n[names(inputs)]
  }
  sizes <- as.list(n)
  # A square input with no size is more likely a matrix that lacks one than observations.
  for (k in which(is.na(n))) {
    if (NROW(inputs[[k]]) != NCOL(inputs[[k]])) sizes[k] <- list(NULL)
  }
  sizes
}
