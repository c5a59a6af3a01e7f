# The columns of a table that describe its studies: those with one value in each.

# A list of vectors, each with a value for each of the `groups` of rows. A value may be written
# once.
table_characteristics <- function(columns, groups) {
  rows <- unlist(groups, use.names = FALSE)
  owners <- rep.int(seq_along(groups), lengths(groups))
  found <- lapply(columns, function(column) {
    if (!is.atomic(column) || !is.null(dim(column))) {
      return(NULL)
    }
    values <- characteristic_values(column)[rows]
    known <- which(!is.na(values))
    own <- values[known][match(seq_along(groups), owners[known])]
    is_label <- identical(as.character(own), names(groups))
    if (length(known) > 0L && !is_label && all(values[known] == own[owners[known]])) own
  })
  found[lengths(found) > 0L & nzchar(names(found)) & !duplicated(names(found))]
}

characteristic_values <- function(column) {
  if (inherits(column, "haven_labelled")) {
    return(covariate_values(column))
  }
  if (!is.character(column)) {
    return(column)
  }
  text <- replace(tidy_labels(column), plain_text(column) %in% unreported_marks, NA)
  if (all(is.na(text) | reads_as_number(text))) as.double(text) else text
}

# The other elements of a metaSEM data set that have a value for each study.
list_characteristics <- function(x) {
  others <- x[setdiff(names(x), c("data", "n"))]
  fitting <- others[lengths(others) == length(x[["data"]])]
  lapply(table_characteristics(fitting, as.list(seq_along(x[["data"]]))), unname)
}

# A data frame with a row for each study.
studies_characteristics <- function(studies) {
  own <- lapply(studies, `[[`, "characteristics")
  names <- unique(unlist(lapply(own, names)))
  columns <- lapply(stats::setNames(nm = names), function(name) {
    values <- unname(lapply(own, `[[`, name))
    known <- lengths(values) > 0L
    do.call(c, values[known])[replace(cumsum(known), !known, NA)]
  })
  structure(list2DF(columns, length(studies)), row.names = names(studies))
}
