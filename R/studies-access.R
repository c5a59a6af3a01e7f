# What the methods read from a list of studies. Edges are by position in studies_variables().

studies_variables <- function(studies) {
  attr(studies, "variables") %||%
    unique(unlist(lapply(studies, `[[`, "variables"), use.names = FALSE))
}

# A logical matrix with a row for each variable and a column for each study.
studies_incidence <- function(studies, variables = studies_variables(studies)) {
  own <- lapply(studies, `[[`, "variables")
  measured <- matrix(FALSE, length(variables), length(studies))
  rows <- match(unlist(own, use.names = FALSE), variables)
  measured[cbind(rows, rep.int(seq_along(own), lengths(own)))[!is.na(rows), , drop = FALSE]] <- TRUE
  measured
}

# How many individuals have both variables of each edge. Split studies share their individuals.
studies_pair_sizes <- function(studies, edges) {
  variables <- studies_variables(studies)
  join <- if (is.null(attr(studies, "parent"))) `+` else pmax
  sizes <- numeric(nrow(edges))
  for (x in studies) sizes <- join(sizes, own_pair_sizes(x, variables, edges))
  sizes
}

# How many independent studies have both variables of each edge.
studies_pair_counts <- function(studies, edges) {
  variables <- studies_variables(studies)
  counts <- integer(nrow(edges))
  for (x in studies) counts <- counts + (own_pair_sizes(x, variables, edges) > 0)
  if (is.null(attr(studies, "parent"))) counts else pmin(counts, 1L)
}

own_pair_sizes <- function(x, variables, edges) {
  position <- match(variables, x$variables)
  from <- position[edges[, 1L]]
  to <- position[edges[, 2L]]
  seen <- which(!is.na(from + to))
  sizes <- numeric(nrow(edges))
  sizes[seen] <- study_pair_sizes(x, oriented_pairs(from[seen], to[seen]))
  sizes
}

# Split studies are one sample.
independent_studies <- function(studies) {
  parent <- attr(studies, "parent")
  if (is.null(parent)) lapply(studies, identity) else list(parent)
}

# The pairs that no study observed.
studies_unobserved <- function(studies) {
  variables <- studies_variables(studies)
  cpp_unobserved_pairs(
    length(variables), lapply(studies, function(x) match(x$variables, variables)),
    lapply(studies, `[[`, "unobserved"), native_runtime()
  )
}

# The number `field` of each study, such as "n" or "rows".
study_field <- function(studies, field) {
  vapply(studies, `[[`, 0, field)
}

study_widths <- function(studies) {
  lengths(lapply(studies, `[[`, "variables"))
}

# The part of a graph on the pairs that some of `studies` observed.
observed_part <- function(graph, studies) {
  variables <- studies_variables(studies)
  edges <- edges_among(graph, variables)
  new_graph(variables, edges[studies_pair_sizes(studies, edges) > 0, , drop = FALSE])
}

# lapply(items, match, table), hashing the table once.
match_each <- function(items, table) {
  owners <- factor(rep.int(seq_along(items), lengths(items)), seq_along(items))
  unname(split(match(unlist(items, use.names = FALSE), table), owners))
}
