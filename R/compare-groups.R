# The forms that compare_networks() takes, brought to one.

# list(studies, groups): the studies, and a factor with the group of each. `...` go to as_studies().
grouped_studies <- function(x, by, ...) {
  if (inherits(x, "ggm_estimate")) x <- x$studies
  found <- if (is.null(by)) {
    listed_groups(x, ...)
  } else if (holds_observations(x, sized = any(c("n", "columns") %in% ...names()))) {
    listed_groups(rows_by_group(x, by), ...)
  } else {
    studies_by_group(as_studies(x, ...), by)
  }
  if (is_split(found$studies)) {
    abort_ggm("argument", c(
      "Split studies are one sample, so they can't be compared.",
      i = "Give samples of different individuals."
    ))
  }
  found$groups <- droplevels(found$groups)
  if (nlevels(found$groups) < 2L) {
    abort_ggm("too_few_groups", c(
      "A comparison needs at least two groups, and this has {nlevels(found$groups)}.",
      i = "Give a list with an element for each group, or a grouping that varies in {.arg by}."
    ))
  }
  found
}

# A sheet has sizes: in a column, or `sized` by an argument.
holds_observations <- function(x, sized) {
  if (!is.data.frame(x)) {
    return(is.matrix(x))
  }
  table <- as.data.frame(x)
  sheet <- !is.na(long_roles(table, NULL)[["n"]]) && !is.null(sheet_pairs(table, NULL))
  !(sized || sheet || is_long_table(table))
}

# Each element is a sample, or several studies.
listed_groups <- function(x, ...) {
  if (!holds_studies(x)) {
    abort_ggm("argument", c(
      "Can't tell the groups apart.",
      i = "Name the grouping column in {.arg by}, or give a list with an element for each group."
    ))
  }
  if (inherits(x, "ggm_studies") || is_metasem_list(x) || !any(vapply(x, holds_studies, NA))) {
    studies <- as_studies(if (is.null(names(x))) name_studies(x, "group") else x, ...)
    return(list(studies = studies, groups = factor(names(studies), names(studies))))
  }
  members <- lapply(name_studies(x, "group"), function(group) {
    if (inherits(group, "ggm_estimate")) group <- group$studies
    if (holds_studies(group)) independent_studies(as_studies(group)) else list(group)
  })
  labels <- rep(names(members), lengths(members))
  flat <- name_studies(unlist(members, recursive = FALSE), "study")
  studies <- as_studies(flat, ...)
  list(
    studies = studies, groups = factor(labels[match(names(studies), names(flat))], names(members))
  )
}

holds_studies <- function(x) {
  is.list(x) && !is.data.frame(x) && !inherits(x, "ggm_study")
}

rows_by_group <- function(x, by) {
  table <- as.data.frame(x)
  if (rlang::is_string(by)) {
    column <- check_column(by, table, "by")
    by <- table[[column]]
    table <- table_columns(table, -column)
  }
  groups <- group_labels(by, nrow(table), "row")
  lapply(split(seq_along(groups), groups, drop = TRUE), table_rows, table = table)
}

studies_by_group <- function(studies, by) {
  if (rlang::is_string(by)) {
    available <- studies_characteristics(studies)
    by <- available[[match_variables(by, names(available), "by")]]
  }
  groups <- group_labels(by, length(studies), "study")
  kept <- which(!is.na(groups))
  list(studies = if (length(kept) > 0L) studies[kept], groups = groups[kept])
}

# A factor, from a value for each of `count` rows or studies.
group_labels <- function(by, count, unit) {
  if (!is.atomic(by) || length(by) != count) {
    abort_argument(by, "by", sprintf("the name of a column, or a value for each %s", unit))
  }
  groups <- as.factor(merge_spellings(characteristic_values(by)))
  if (anyNA(groups)) {
    left_out <- count_of(sum(is.na(groups)), unit, if (unit == "row") "rows" else "studies")
    inform_ggm("left_out", "Left out {left_out} with no group.", left_out = left_out)
  }
  groups
}

# The studies' parts on some variables. A study that has under two of them is left out.
studies_among <- function(studies, variables) {
  parts <- lapply(studies, function(x) {
    shared <- intersect(x$variables, variables)
    if (length(shared) > 1L) with_cluster(study_columns(x, shared), x$cluster %||% NA)
  })
  new_studies(parts[lengths(parts) > 0L], variables = variables)
}
