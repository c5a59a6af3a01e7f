# Checks of arguments on entry. `arg` is read only on failure, so a check that passes is cheap.

abort_argument <- function(x, arg, expected) {
  abort_ggm("argument", "{.arg {arg}} must be {expected}, not {describe_value(x)}.")
}

describe_value <- function(x) {
  if (is.null(x) || (is.atomic(x) && length(x) == 1)) {
    return(deparse(as.vector(x)))
  }
  sprintf("a <%s> of length %d", class(x)[1], length(x))
}

is_number <- function(x) {
  is.numeric(x) && length(x) == 1L && is.finite(x)
}

check_flag <- function(x, arg = deparse(substitute(x))) {
  if (!is.logical(x) || length(x) != 1L || is.na(x)) abort_argument(x, arg, "TRUE or FALSE")
}

# With `open = TRUE` the bounds themselves are refused.
check_number <- function(x, min = -Inf, max = Inf, open = FALSE, arg = deparse(substitute(x))) {
  if (is_number(x) && (if (open) x > min && x < max else x >= min && x <= max)) {
    return(invisible())
  }
  bounds <- paste(if (open) c("above", "below") else c("at least", "at most"), c(min, max))
  bounds <- paste(bounds[is.finite(c(min, max))], collapse = " and ")
  abort_argument(x, arg, trimws(paste("a number", bounds)))
}

check_count <- function(x, min = 1, arg = deparse(substitute(x))) {
  if (!is_number(x) || x < min || x >= 2^31 || x != floor(x)) {
    abort_argument(x, arg, paste("a whole number of at least", min))
  }
}

check_class <- function(x, class, expected, arg = deparse(substitute(x))) {
  if (!inherits(x, class)) abort_argument(x, arg, expected)
}

# As match.arg(), with exact matching and a classed error.
match_choice <- function(x, choices = NULL, arg = as.character(substitute(x))) {
  if (is.null(choices)) choices <- eval(formals(sys.function(sys.parent()))[[arg]])
  if (identical(x, choices)) {
    return(choices[[1L]])
  }
  if (!is.character(x) || length(x) != 1L || !x %in% choices) {
    abort_argument(x, arg, paste("one of", toString(dQuote(choices, FALSE))))
  }
  x
}

# Exported functions end in `...` and call this, so that a misspelt argument is a classed error.
check_no_dots <- function(...) {
  if (...length() == 0L) {
    return(invisible())
  }
  given <- rlang::names2(rlang::enexprs(...))
  given[given == ""] <- "(unnamed)"
  abort_ggm("argument", c(
    "Unknown argument{?s}: {.arg {given}}.",
    i = "Check the spelling against the help page."
  ))
}

# The positions of `names` among `variables`.
match_variables <- function(names, variables, arg) {
  positions <- match(names, variables)
  if (anyNA(positions)) {
    unknown <- unique(names[is.na(positions)])
    abort_ggm("unknown_variable", c(
      "{.arg {arg}} names {length(unknown)} unknown variable{?s}: {.val {few(unknown)}}.",
      i = "The variables are {.val {few(variables)}}."
    ), variables = unknown)
  }
  positions
}

check_size <- function(size, limit, what, remedy, unit = "variables") {
  if (size > limit) {
    abort_ggm("size_limit", c(
      "{what} takes at most {format(limit, big.mark = ',')} {unit}, and this has {size}.",
      i = "{remedy}"
    ))
  }
}

check_named_list <- function(x, arg) {
  if (!is.list(x) || !rlang::is_named2(x)) abort_argument(x, arg, "a named list")
}
