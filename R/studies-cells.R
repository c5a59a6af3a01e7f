# The correlations that studies share, cell by cell.

shared_cell_limit <- 5e5

# As many variables as shared_cell_limit allows, taking first those that most studies measured.
widely_measured <- function(model) {
  measured <- studies_incidence(model$studies)
  ranked <- order(-rowSums(measured), model$variables, method = "radix")
  cells <- 0
  for (k in seq_len(ncol(measured))) cells <- cells + choose(cumsum(measured[ranked, k]), 2)
  model$variables[ranked[cells <= shared_cell_limit]]
}

# The correlations among `variables` that more than one study reports: for each, its study, the
# number of its pair, its value and its sample size. A study's width is the number of variables
# among which its shared pairs typically lie.
shared_cells <- function(studies, variables) {
  size <- length(variables)
  own <- lapply(unname(studies), reported_cells, variables)
  field <- function(name) unlist(lapply(own, `[[`, name))
  study <- rep.int(seq_along(own), lengths(lapply(own, `[[`, "n")))
  ends <- cbind(field("from"), field("to"))
  keys <- edge_keys(ends, size)
  shared_keys <- unique(keys[duplicated(keys)])
  pair <- match(keys, shared_keys)
  kept <- !is.na(pair)
  degrees <- tabulate(ends[kept, ] + (study[kept] - 1L) * size, size * length(own))
  dim(degrees) <- c(size, length(own))
  list(
    study = study[kept], pair = pair[kept], pairs = length(shared_keys), n = field("n")[kept],
    correlation = field("correlation")[kept],
    widths = 1 + colSums(degrees^2) / pmax(colSums(degrees), 1)
  )
}

reported_cells <- function(x, variables) {
  position <- match(variables, x$variables)
  measured <- which(!is.na(position))
  if (is.null(x$correlation) && length(measured) > 1L) {
    return(reported_cells(study_columns(x, variables[measured]), variables))
  }
  pairs <- all_edges(length(measured))
  pairs[] <- measured[pairs]
  counts <- own_pair_sizes(x, variables, pairs)
  seen <- counts > 0
  from <- pairs[seen, 1L]
  to <- pairs[seen, 2L]
  list(
    from = from, to = to, n = counts[seen],
    correlation = x$correlation[cbind(position[from], position[to])]
  )
}

# A function that sums values by `group`. rowsum() would sort and name the groups on every call.
group_summer <- function(group, count) {
  order <- order(group)
  ends <- c(1L, cumsum(tabulate(group, count)) + 1L)
  function(values) diff(cumsum(c(0, values[order]))[ends])
}
