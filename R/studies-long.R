# Long tables, with a row for each correlation.

long_table_names <- list(
  var1 = c("var1", "variable1", "from", "parameter1"),
  var2 = c("var2", "variable2", "to", "parameter2"),
  pair = c("pair", "var1.var2"),
  r = c("r", "ri", "cor", "correlation", "corr", "rho", "freq", "value"),
  z = c("fisher_z", "fishers_z", "zi", "z"),
  n = c(
    "n", "ni", "sample_size", "n_obs", "n_total", "total_n", "n_sample", "sample_n", "participants",
    "size"
  )
)

# The position of the first of the `usual` names in the table, or NA.
usual_column <- function(usual, table) {
  found <- match(spelling_key(usual), spelling_key(names(table)))
  found[!is.na(found)][1L]
}

is_long_table <- function(table) {
  roles <- long_roles(table, NULL)
  valued <- !is.na(roles[["r"]]) || "yi" %in% names(table)
  if (anyNA(roles[c("var1", "var2")])) {
    return(valued && !is.na(roles[["pair"]]) && !is.numeric(table[[roles[["pair"]]]]))
  }
  valued || !is.numeric(table[[roles[["var1"]]]])
}

# The position of the column for each role, or NA.
long_roles <- function(table, columns) {
  keys <- spelling_key(names(table))
  usual <- match(spelling_key(unlist(long_table_names, use.names = FALSE)), keys)
  owners <- rep(names(long_table_names), lengths(long_table_names))[!is.na(usual)]
  roles <- usual[!is.na(usual)][match(names(long_table_names), owners)]
  names(roles) <- names(long_table_names)
  columns <- columns[names(columns) != "study"]
  roles[names(columns)] <- match_variables(columns, names(table), "columns")
  if ("z" %in% names(columns)) roles["r"] <- NA
  if ("pair" %in% names(columns)) roles["var1"] <- NA
  roles
}

read_columns <- function(columns) {
  if (is.list(columns)) columns <- unlist(columns)
  roles <- c("study", names(long_table_names))
  if (!is.null(columns) && !(is.character(columns) && all(rlang::names2(columns) %in% roles))) {
    abort_argument(columns, "columns", paste("a character vector named by", toString(roles)))
  }
  columns
}

abort_no_column <- function(role, table, form) {
  abort_ggm("argument", c(
    "The {form} has no column for {.val {role}}.",
    i = "Name it, as in {.code columns = c({role} = \"...\")}. The columns are
         {.val {few(names(table))}}."
  ))
}

long_sources <- function(table, options) {
  pairs <- long_pairs(table, long_roles(table, options$columns), is.null(options$n))
  found <- long_studies(table, pairs, options$by)
  sources <- pair_sources(pairs, found$groups, options$renaming, options$duplicates)
  sources$n <- source_sizes(options$n, sources$inputs, named = TRUE) %||% sources$n
  sources$notes <- c(found$notes, sources$notes)
  sources$read_as <- c("a row for each correlation", found$read_as, pairs$read_as)
  c(sources, list(groups = found$groups, used = pairs$used))
}

# ends:  the two names of each pair, as columns.
# r, n:  its correlation and size. `n` is NULL if the table has none.
# rows:  its row of the table.
# used:  the positions of the columns that these come from.
long_pairs <- function(table, roles, needs_n) {
  if (anyNA(roles[c("var1", "var2")]) && !is.na(roles[["pair"]])) {
    ends <- listed_pair_ends(tidy_labels(table[[roles[["pair"]]]]))
  } else {
    for (role in c("var1", "var2")) {
      if (is.na(roles[[role]])) abort_no_column(role, table, "long table")
    }
    ends <- cbind(tidy_labels(table[[roles[["var1"]]]]), tidy_labels(table[[roles[["var2"]]]]))
  }
  effects <- long_effects(table, roles)
  if (needs_n && is.null(effects$n)) abort_no_column("n", table, "long table")
  unnamed <- as.character(which(!is.na(effects$r) & (is.na(ends[, 1L]) | is.na(ends[, 2L]))))
  if (length(unnamed) > 0) {
    abort_ggm("names", "Row{?s} {few(unnamed)} of the table {?does/do} not name two variables.")
  }
  used <- c(roles[!is.na(roles)], which(names(table) %in% c("yi", "vi")))
  c(effects, list(ends = ends, rows = seq_len(nrow(table)), used = used))
}
