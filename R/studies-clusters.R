# Samples that come from one paper or laboratory.

# The cluster of each of the studies `labels`, from a value for each; NA where it has none.
source_clusters <- function(cluster, labels) {
  if (!is.atomic(cluster) || length(cluster) != length(labels)) {
    abort_argument(cluster, "cluster", sprintf(
      "one value for each of the %d studies, or the name of a column of a data frame",
      length(labels)
    ))
  }
  given <- names(cluster)
  values <- tidy_labels(unname(cluster))
  if (is.null(given)) {
    return(values)
  }
  order <- match(labels, names(name_studies(cluster, "study")))
  if (anyNA(order)) {
    abort_ggm("argument", c(
      "{.arg cluster} has names, and none for {.val {few(labels[is.na(order)])}}.",
      i = "Name it as the studies are named, or give it in their order with no names."
    ))
  }
  values[order]
}

# The value of the column `name` in each of the `groups` of rows. It may be written once for each.
column_clusters <- function(table, name, groups) {
  values <- tidy_labels(table[[check_column(name, table, "cluster")]])
  unlist(Map(function(rows, study) {
    own <- unique(values[rows][!is.na(values[rows])])
    if (length(own) > 1L) {
      abort_ggm("cluster", c(
        "Study {.val {study}} is in more than one cluster: {.val {few(own)}}.",
        i = "Give each sample its own study name, and one value in column {.val {name}}."
      ), study = study)
    }
    own[1L]
  }, groups, names(groups)), use.names = FALSE)
}

with_cluster <- function(x, cluster) {
  x$cluster <- if (!is.na(cluster)) cluster
  x
}
