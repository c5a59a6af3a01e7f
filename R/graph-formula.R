# The sets of names in a formula such as ~ a:b:c + c:d. The call is walked and never evaluated.
formula_sets <- function(formula, arg) {
  if (length(formula) != 2L) {
    abort_ggm("graph", c(
      "{.arg {arg}} is a formula with a left side.",
      i = "Write the sets of joined nodes on the right alone, as in {.code ~ a:b:c + c:d}."
    ))
  }
  term_sets(formula[[2L]], arg)
}

term_sets <- function(term, arg) {
  if (is_operation(term, "+")) {
    unlist(lapply(operands(term, "+"), term_sets, arg), recursive = FALSE)
  } else if (is_operation(term, c(":", "*"))) {
    Reduce(cross_sets, lapply(operands(term, c(":", "*")), term_sets, arg))
  } else if (rlang::is_call(term, "(")) {
    term_sets(term[[2L]], arg)
  } else if (is.name(term)) {
    list(as.character(term))
  } else if (is.character(term) || is.numeric(term)) {
    list(as_node_names(term, arg))
  } else {
    abort_ggm("graph", c(
      "{.arg {arg}} has the term {.code {rlang::as_label(term)}}, which is not a set of nodes.",
      i = "Join names with {.code :} and sets with {.code +}. Put unusual names in backquotes."
    ))
  }
}

is_operation <- function(term, operators) {
  is.call(term) && length(term) == 3L && is.name(term[[1L]]) &&
    as.character(term[[1L]]) %in% operators
}

# A loop, because a sum of thousands of terms nests too deeply for recursion.
operands <- function(term, operators) {
  found <- list()
  while (is_operation(term, operators)) {
    found[[length(found) + 1L]] <- term[[3L]]
    term <- term[[2L]]
  }
  c(list(term), rev(found))
}

cross_sets <- function(left, right) {
  Map(union, rep(left, each = length(right)), right)
}
