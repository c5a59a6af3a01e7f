#' One sample seen through several sets of variables
#'
#' Makes a study of each set of variables, all on the same individuals. The result remembers that,
#' so no fit counts a row twice. Pairs that share no set are unobserved.
#'
#' @param x A study, or a data frame or matrix of observations.
#' @param sets A list of vectors of variable names or positions. Its names name the studies.
#' @inheritParams study
#' @return A `ggm_studies`, as from [as_studies()].
#' @examples
#' split_study(swiss, list(a = 1:4, b = c("Education", "Catholic", "Infant.Mortality")))
#' @export
split_study <- function(x, sets, ...) {
  check_no_dots(...)
  x <- as_study(x)
  if (!is.list(sets) || length(sets) == 0L) {
    abort_argument(sets, "sets", "a list of vectors of variable names or positions")
  }
  sets <- lapply(name_studies(sets, "set"), set_variables, x$variables)
  parent <- study_columns(x, unique(unlist(sets, use.names = FALSE)))
  parts <- lapply(sets, function(set) {
    part <- study_columns(x, set)
    # Lets as_studies() recognise parts that were taken out of their list.
    part$split_from <- sum(x$sd, x$mean, x$n, x$correlation[, 1L])
    part
  })
  new_studies(parts, parent = parent)
}

set_variables <- function(set, variables) {
  if (is.factor(set)) set <- as.character(set)
  if (is.numeric(set) && all(set %in% seq_along(variables))) set <- variables[set]
  if (!is.character(set) || length(set) == 0L) {
    abort_ggm("argument", c(
      "Each of {.arg sets} must hold variable names, or positions from 1 to {length(variables)}."
    ))
  }
  variables[match_variables(unique(set), variables, "sets")]
}

# Whether every element is still a part of the study that `x` was split from.
is_split <- function(x) {
  parent <- attr(x, "parent")
  is_part <- function(part) {
    fields <- c("n", "rows", "correlation", "sd")
    inherits(part, "ggm_study") && !is.null(part$split_from) &&
      all(part$variables %in% parent$variables) &&
      isTRUE(all.equal(part[fields], study_columns(parent, part$variables)[fields], 1e-6))
  }
  !is.null(parent) && (is_intact(x) || all(vapply(x, is_part, NA)))
}
