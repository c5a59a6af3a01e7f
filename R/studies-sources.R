# Each form that as_studies() takes, brought to one:
#
# inputs:          a named list of studies, observations or matrices.
# n:               a list that is NULL except for the matrices.
# variables:       the order in which the input lists them.
# clusters, characteristics: with a value for each study.
# notes, read_as:  what was changed, and how the input was read.

# `options` holds the arguments of as_studies().
study_sources <- function(x, options) {
  if (is_rcalc_result(x)) x <- rcalc_table(x)
  cluster <- options$cluster
  read <- if (is.data.frame(x)) table_sources else list_sources
  sources <- read(x, options)
  if (options$duplicates != "error" && is.null(sources$used)) {
    abort_ggm("argument", "{.arg duplicates} applies only to a sheet or a long table.")
  }
  if (is.data.frame(x) && rlang::is_string(cluster)) {
    sources$clusters <- column_clusters(x, cluster, sources$groups)
  } else if (!is.null(cluster)) {
    if (is_metasem_list(x) && rlang::is_string(cluster, names(x))) cluster <- unname(x[[cluster]])
    sources$clusters <- source_clusters(cluster, names(sources$inputs))
  }
  sources
}

list_sources <- function(x, options) {
  if (!is.null(c(options$by, options$columns))) {
    abort_ggm("argument", "{.arg by} and {.arg columns} apply only when {.arg x} is a data frame.")
  }
  if (inherits(x, "ggm_study")) x <- list(x)
  if (!is.list(x) || length(x) == 0L) {
    abort_argument(x, "x", "a list of studies or a data frame")
  }
  sources <- list(variables = attr(x, "variables"), read_as = attr(x, "read_as"))
  n <- options$n
  if (is_metasem_list(x)) {
    n <- n %||% x[["n"]]
    sources$characteristics <- list_characteristics(x)
    x <- x[["data"]]
  }
  inputs <- name_studies(unclass(x), "study")
  sources$n <- source_sizes(n, inputs, named = !is.null(names(x)))
  sources$inputs <- if (is.null(options$id)) inputs else identify_rows(inputs, options$id)
  sources$variables <- sources$variables %||% unlist(lapply(inputs, function(input) {
    if (inherits(input, "ggm_study")) input$variables else colnames(input)
  }), use.names = FALSE)
  sources
}

is_metasem_list <- function(x) {
  is.list(x[["data"]]) && !is.object(x[["data"]]) && is.numeric(x[["n"]])
}

# Also gives the `groups` of rows that make each study and, for correlations, the columns `used`.
table_sources <- function(table, options) {
  table <- as.data.frame(table)
  if (nrow(table) == 0L) abort_ggm("empty", "The table has no rows.")
  check_header(table)
  if (starts_with_row_numbers(names(table), table[[1L]]) && !names(table)[1L] %in% options$by) {
    table <- table_columns(table, -1L)
  }
  options <- table_options(options)
  names_pairs <- any(!names(options$columns) %in% c("study", "n"))
  sources <- if (names_pairs || is_long_table(table)) {
    long_sources(table, options)
  } else {
    try_sheet_sources(table, options)
  }
  if (is.null(sources)) {
    return(observation_sources(table, options))
  }
  if (!is.null(options$id)) abort_ggm("argument", "{.arg id} applies only to observations.")
  sources$characteristics <- table_characteristics(unclass(table)[-sources$used], sources$groups)
  sources
}

# `n` and `by` may name the same columns as `columns` does.
table_options <- function(options) {
  columns <- options$columns <- read_columns(options$columns)
  if (rlang::is_string(options$n)) {
    options[c("columns", "n")] <- list(c(columns, n = options$n), NULL)
  }
  if (any(names(columns) == "study")) options$by <- unname(columns[names(columns) == "study"])
  if (!is.null(options$by) && !is.character(options$by)) {
    abort_argument(options$by, "by", "the names of one or more columns")
  }
  options
}

# NULL for observations, which have no column of sizes and several rows for a study.
try_sheet_sources <- function(table, options) {
  size_column <- long_roles(table, options$columns)[["n"]]
  labels <- match_variables(options$by, names(table), "by")
  if (length(labels) > 0L && sum(!duplicated(table[labels])) * fewest_rows <= nrow(table)) {
    sizes <- if (!is.na(size_column)) reported_counts(table[[size_column]])
    if (is.null(sizes) || any(sizes != round(sizes) | sizes < fewest_rows, na.rm = TRUE)) {
      return(NULL)
    }
  }
  found <- sheet_pairs(table, c(labels, size_column))
  if (!is.null(found)) sheet_sources(table, found, size_column, options)
}

observation_sources <- function(table, options) {
  if (is.null(options$by) || !is.null(options$n) || any(names(options$columns) == "n")) {
    abort_ggm("argument", c(
      "Can't tell the studies apart in a data frame with columns {.val {few(names(table))}}.",
      i = "For a sheet with a row for each study, name each correlation by its two variables, as in
           {.val r_sleep_mood}.",
      i = "For a row for each correlation, name the {.arg columns}: var1, var2, r and n.",
      i = "For observations, name the study column in {.arg by}, with no {.arg n}. For one study,
           use {.fn study}."
    ))
  }
  if (!is.null(options$id)) check_column(options$id, table, "id")
  labelling <- c(options$by, options$id, if (rlang::is_string(options$cluster)) options$cluster)
  data <- table_columns(table, !names(table) %in% labelling)
  filled <- !Reduce(`&`, lapply(data, is_blank), TRUE)
  found <- labelled_groups(table, match(options$by, names(table)), filled)
  described <- if (length(found$groups) > 1L) {
    covariates <- names(data) %in% adjusted_names(options$adjust)
    table_characteristics(unclass(data)[!covariates], found$groups)
  }
  data <- table_columns(data, !names(data) %in% names(described))
  inputs <- lapply(found$groups, function(rows) {
    identified(table_rows(data, rows), if (!is.null(options$id)) table[[options$id]][rows])
  })
  list(
    inputs = inputs, groups = found$groups, variables = names(data), characteristics = described,
    notes = found$notes, read_as = c("a row for each individual", found$read_as)
  )
}

# Unlike rownames<-, this allows an individual to have several rows.
identified <- function(table, ids) {
  if (is.null(ids)) table else structure(table, row.names = as.character(ids))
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
    inputs[[k]] <- identified(table_columns(table, names(table) != id), table[[id]])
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
  if (named) n <- sizes_by_name(n, names(inputs))
  sizes <- as.list(n)
  # A square input with no size is more likely a matrix that lacks one than observations.
  for (k in which(is.na(n))) {
    if (NROW(inputs[[k]]) != NCOL(inputs[[k]])) sizes[k] <- list(NULL)
  }
  sizes
}

sizes_by_name <- function(n, studies) {
  if (is.null(names(n))) {
    return(n)
  }
  n <- name_studies(n, "study")
  unmatched <- setdiff(studies, names(n))
  if (length(unmatched) > 0) {
    abort_ggm("argument", c(
      "{.arg n} has names, and none for {.val {few(unmatched)}}.",
      i = "Name it as the studies are named, or give it in their order with no names."
    ))
  }
  n[studies]
}
