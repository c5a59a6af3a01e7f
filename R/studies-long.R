# Long tables, with a row for each correlation.

long_table_names <- list(
  study = c("study", "study_id", "studyid", "id"),
  var1 = c("var1", "variable1", "from"),
  var2 = c("var2", "variable2", "to"),
  r = c("r", "ri", "cor", "correlation"),
  n = c("n", "ni")
)

# The position of the first of the `usual` names in the table, or NA.
usual_column <- function(usual, table) {
  found <- match(spelling_key(usual), spelling_key(names(table)))
  found[!is.na(found)][1L]
}

is_long_table <- function(table) {
  ends <- vapply(long_table_names[c("var1", "var2")], usual_column, 1L, table)
  if (anyNA(ends)) {
    return(FALSE)
  }
  !is.numeric(table[[ends[1L]]]) || !is.na(usual_column(long_table_names$r, table))
}

long_sources <- function(table, n, by, columns, renaming) {
  roles <- long_roles(table, by, columns, needs_n = is.null(n))
  numbers <- numeric_matrix(table[roles[c("r", if (is.null(n)) "n")]], "x")
  r <- numbers[, 1L]
  ends <- cbind(tidy_labels(table[[roles[["var1"]]]]), tidy_labels(table[[roles[["var2"]]]]))
  labels <- table[[roles[["study"]]]]
  if (is.null(by) && !"study" %in% names(columns)) labels <- sample_labels(labels, table)
  groups <- study_groups(labels, !is.na(r), names(table)[roles[["study"]]])
  check_pairs_named(ends, !is.na(r))
  renamed <- intersect(names(renaming), ends)
  ends[] <- apply_renaming(ends, renaming)
  variables <- unique(c(t(ends)))
  ends <- matrix(match(ends, variables), ncol = 2L)
  check_long_spellings(variables, ends)
  by_study <- function(cells) {
    Map(function(rows, name) in_study(name, cells(rows[!is.na(r[rows])])), groups, names(groups))
  }
  inputs <- by_study(function(rows) long_matrix(ends[rows, , drop = FALSE], r[rows], variables))
  n <- source_sizes(n, inputs, named = TRUE) %||%
    by_study(function(rows) long_sizes(ends[rows, , drop = FALSE], numbers[rows, 2L], variables))
  list(inputs = inputs, n = n, renamed = renamed, groups = groups)
}

# The position of the column for each role.
long_roles <- function(table, by, columns, needs_n) {
  roles <- vapply(long_table_names, usual_column, 1L, table)
  if (is.list(columns)) columns <- unlist(columns)
  by_role <- is.character(columns) && all(rlang::names2(columns) %in% names(roles))
  if (!is.null(columns) && !by_role) {
    abort_argument(columns, "columns", "a character vector named by study, var1, var2, r or n")
  }
  columns <- c(columns, study = by)
  roles[names(columns)] <- match_variables(columns, names(table), "columns")
  absent <- setdiff(names(roles)[is.na(roles)], if (!needs_n) "n")
  if (length(absent) > 0) {
    abort_ggm("argument", c(
      "The long table has no column for {.val {absent}}.",
      i = "Name it, as in {.code columns = c({absent[1]} = \"...\")}. The columns are
           {.val {few(names(table))}}."
    ))
  }
  roles
}

# One paper may hold several samples, which only a column of identifiers tells apart.
sample_labels <- function(labels, table) {
  ids <- usual_column(c("study_id", "studyid"), table)
  if (is.na(ids)) {
    return(labels)
  }
  first <- !duplicated(table[[ids]]) & !is.na(tidy_labels(labels))
  shared <- labels %in% labels[first][duplicated(labels[first])]
  if (any(shared)) ifelse(shared, paste(labels, table[[ids]], sep = "_"), paste(labels)) else labels
}

check_pairs_named <- function(ends, filled) {
  rows <- as.character(which(filled & (is.na(ends[, 1L]) | is.na(ends[, 2L]))))
  if (length(rows) > 0) {
    abort_ggm("names", "Row{?s} {few(rows)} of the long table {?does/do} not name two variables.")
  }
}

# Two spellings are two variables only if some row pairs them.
check_long_spellings <- function(variables, ends) {
  keys <- spelling_key(variables)
  paired <- ends[, 1L] != ends[, 2L] & keys[ends[, 1L]] == keys[ends[, 2L]]
  doubtful <- setdiff(keys[duplicated(keys) & !is.na(variables)], keys[ends[paired, 1L]])
  if (length(doubtful) > 0) {
    alike <- which(keys == doubtful[1L])
    rows <- (match(alike, t(ends)) + 1L) %/% 2L
    abort_spellings(variables[alike], paste("row", rows))
  }
}

# One study's matrix, from the positions of its pairs among all `variables`.
long_matrix <- function(ends, r, variables) {
  own <- which(tabulate(ends, length(variables)) > 0)
  from <- match(ends[, 1L], own)
  to <- match(ends[, 2L], own)
  cells <- pmax.int(from, to) + (pmin.int(from, to) - 1) * length(own)
  cov <- matrix(NA_real_, length(own), length(own), dimnames = list(NULL, variables[own]))
  cov[cells] <- r
  clash <- which(abs(cov[cells] - r) > 1e-6)[1L]
  if (!is.na(clash)) {
    pair <- variables[ends[clash, ]]
    abort_ggm("duplicate_pair", c(
      "The pair {.val {pair}} has two values, {r[clash]} and {cov[cells[clash]]}.",
      i = "Keep one. If they come from separate samples, give each sample its own study name."
    ), variables = pair)
  }
  cov
}

# One study's size, or a matrix of them. A pair with none gets the smallest that the study gives.
long_sizes <- function(ends, n, variables) {
  given <- n[!is.na(n)]
  if (all(given == given[1L])) {
    return(given[1L])
  }
  long_matrix(ends, replace(n, is.na(n), min(given)), variables)
}
