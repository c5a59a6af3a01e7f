# Graphs from adjacency matrices.

# As read.csv() returns a matrix: perhaps with the row names in a first column. NULL for other data.
frame_as_adjacency <- function(x) {
  x <- as.data.frame(x)
  names <- if (.row_names_info(x) > 0L) rownames(x)
  if (nrow(x) > 1L && ncol(x) == nrow(x) + 1L) {
    names <- as.character(x[[1L]])
    x <- x[-1L]
  }
  if (!all(vapply(x, function(column) is.numeric(column) || is.logical(column), NA))) {
    return(NULL)
  }
  if (identical(make.names(names, unique = TRUE), colnames(x))) colnames(x) <- names
  structure(as.matrix(x), dimnames = list(names, colnames(x)))
}

is_adjacency <- function(x, arg) {
  if (!(is.numeric(x) || is.logical(x)) || nrow(x) != ncol(x)) {
    return(FALSE)
  }
  if (!could_be_two_edges(x)) {
    return(TRUE)
  }
  if (isTRUE(all(x[1L, ] == x[2L, 2:1]))) {
    abort_ggm("graph", c(
      "{.arg {arg}} could be an adjacency matrix or a table of two edges.",
      i = "Name its rows and columns by the nodes, or its columns `from` and `to`."
    ))
  }
  FALSE
}

could_be_two_edges <- function(x) {
  named_by_nodes <- !is.null(rownames(x)) && setequal(rownames(x), colnames(x))
  ncol(x) == 2L && !named_by_nodes && sum(is.na(x)) < 2L &&
    all(x >= 1 & x == round(x) & x[, 1L] != x[, 2L], na.rm = TRUE)
}

graph_from_adjacency <- function(x, context) {
  arg <- context$arg
  if (nrow(x) != ncol(x)) abort_argument(x, arg, "a square matrix")
  nodes <- names_or_positions(colnames(x) %||% rownames(x), ncol(x), context)
  rows <- match(rownames(x) %||% nodes, nodes)
  if (anyNA(rows) || anyDuplicated(rows)) {
    abort_ggm("graph", c(
      "The rows and columns of {.arg {arg}} have different names.",
      i = "No row is named {.val {few(setdiff(nodes, rownames(x)))}}."
    ))
  }
  if (is.unsorted(rows)) x <- x[order(rows), , drop = FALSE]
  joined <- drop_rounding(off_diagonal_cells(x != 0), x)
  check_missing_cells(off_diagonal_cells(is.na(x)), nodes, arg)
  check_symmetric_cells(joined, nodes, arg)
  graph_from_positions(nodes, joined[, 1L], joined[, 2L])
}

off_diagonal_cells <- function(chosen) {
  find <- if (inherits(chosen, "Matrix")) Matrix::which else which
  cells <- unname(find(chosen, arr.ind = TRUE))
  cells[cells[, 1L] != cells[, 2L], , drop = FALSE]
}

# The zeros of a precision matrix from solve() come out as rounding errors.
drop_rounding <- function(cells, x) {
  nodes <- seq_len(ncol(x))
  root <- sqrt(abs(x[cbind(nodes, nodes)]))
  root[!is.finite(root)] <- 0
  cells[abs(x[cells]) > 1e-12 * root[cells[, 1L]] * root[cells[, 2L]], , drop = FALSE]
}

in_one_triangle <- function(cells) {
  all(cells[, 1L] < cells[, 2L]) || all(cells[, 1L] > cells[, 2L])
}

check_missing_cells <- function(cells, nodes, arg) {
  if (nrow(cells) > 0L && !(in_one_triangle(cells) && nrow(cells) == choose(length(nodes), 2))) {
    cells <- tidy_edges(cells[, 1L], cells[, 2L], length(nodes))
    abort_ggm("graph", c(
      "{.arg {arg}} is NA for {.val {few(edge_labels(cells, nodes))}}.",
      i = "Use 1 for an edge and 0 for none."
    ))
  }
}

check_symmetric_cells <- function(cells, nodes, arg) {
  if (in_one_triangle(cells)) {
    return(invisible())
  }
  one_way <- setdiff_edges(cells, cells[, 2:1, drop = FALSE], length(nodes))
  if (nrow(one_way) > 0L) {
    abort_ggm("graph", c(
      "{.arg {arg}} is not symmetric: {.val {few(edge_labels(one_way, nodes))}} {?is/are} one-way.",
      i = "An undirected graph has each edge in both triangles, or all of them in one."
    ))
  }
}
