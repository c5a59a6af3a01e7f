# studies:   a named list of studies.
# left_out:  why each study that is not among them was left out, by name.
# parent:    for split studies, the study of all their variables, in the order of
#            studies_variables().
# variables: the order in which the input listed them; it may name others too.
# ...:       `read_as` and `notes`, as in study_sources(), and the `findings` of the audit.
new_studies <- function(studies, left_out = NULL, parent = NULL, variables = NULL, ...) {
  attributes(studies) <- list(names = names(studies))
  own <- studies_variables(studies)
  structure(
    studies,
    left_out = left_out, parent = parent, variables = own[order(match(own, variables))], ...,
    checked = names(studies), class = "ggm_studies"
  )
}

# Each study replaced by change(study, name).
map_studies <- function(studies, change) {
  `attributes<-`(Map(change, unclass(studies), names(studies)), attributes(studies))
}

# FALSE once the user has added, removed or replaced elements.
is_intact <- function(x) {
  inherits(x, "ggm_studies") && identical(names(x), attr(x, "checked")) &&
    all(vapply(x, inherits, NA, "ggm_study"))
}

#' Several studies
#'
#' Gathers studies from the forms in which they are usually held, checks each as [study()] does,
#' and matches their variables by name. Print the result for an audit: how it was read, who measured
#' what, the sample size behind each pair, and what was left out and why.
#'
#' @section Forms of `x`:
#' * A coding sheet, with a row for each study and a column for each pair.
#' * A long table, with a row for each correlation, or the result of `metafor::escalc()` or
#'   `metafor::rcalc()`.
#' * One data frame of observations, with the study in the column that `by` names.
#' * A list of data frames or matrices of observations, or of studies from [study()].
#' * A list of covariance or correlation matrices, with `n`. They may be padded with `NA` for
#'   unmeasured variables, as in metaSEM and psychonetrics. A list with the elements `data` and
#'   `n`, such as [cooke16] and metaSEM's data sets, can be given whole.
#'
#' Read a file with [read.csv()], readxl or haven first. Any other column that has one value in each
#' study describes it, and is kept in `summary(x)$characteristics`.
#'
#' @section Sheets and long tables:
#' A sheet's column names a pair as `a_b`, `a-b`, `a.b`, `r_a_b`, `r(a, b)`, `a~~b` or `a with b`. A
#' variable's own name may hold the separator. `z_a_b` is Fisher's z, and `n_a_b` a pair's own size.
#' In any cell, a blank, `NR`, `ns` or a dash means not reported, and stars are ignored.
#'
#' Other columns are found by their usual names, in any case, or are named in `columns`:
#'
#' | Role | Usual names |
#' |---|---|
#' | `study` | `article`, `paper`, `citation`, `author`; `study`; `study_id`, `sample`; `id` |
#' | `n` | `n`, `ni`, `sample_size` |
#' | `var1`, `var2` | `var1`, `var2`; `variable1`, `variable2`; `from`, `to` |
#' | `pair`, for both | `pair`, `var1.var2` |
#' | `r` | `r`, `ri`, `cor`, `correlation`; metafor's `yi` |
#' | `z`, for Fisher's z | `z`, `zi`, `fisher_z`; metafor's `yi` |
#'
#' A study is one combination of the article, the study and the sample, so these may be numbered
#' within each other. An `id` that only numbers the rows is not the study, and a table with no such
#' column is one study. Labels that differ only in case are the same. In a sheet, rows with one
#' label and different sizes are different samples. Where `n` varies within a study of a long table,
#' each pair keeps its own.
#'
#' @section Checks between studies:
#' Variables must be named. Names that differ between studies only in case or spacing are an error,
#' which `rename` resolves. An empty study is left out with a message. A warning is given for:
#'
#' * names that differ only in punctuation, and made-up ones such as `V1`;
#' * groups of studies with no variable in common;
#' * one sample entered twice, judged by correlations that agree to rounding;
#' * shared individuals, judged by row names or `id` unless these only number the rows. For one
#'   sample seen through several sets of variables, use [split_study()];
#' * a variable whose correlations in one study are opposite in sign to those in all others.
#'
#' @section Correcting for attenuation:
#' With `reliability`, each correlation is divided by the square root of the product of its two
#' reliabilities, and its sampling variance rises to match. A variable that is not named is not
#' corrected, and a study with no value for one gets the mean of the others. `indefinite` applies to
#' the corrected matrices too.
#'
#' @param x A list or a data frame: see the forms below.
#' @param n A numeric vector with the sample size of each matrix, in the order of `x` or named as
#'   `x` is. Use `NA` for elements that are observations or studies. In a list, an element may be a
#'   matrix with the size of each pair. For a data frame, it may be the name of a column.
#' @param by A character vector: the columns of a data frame that tell the studies apart.
#' @param columns A named character vector that gives the columns of a table by role, such as
#'   `c(study = "paper", r = "estimate")`.
#' @param indefinite `"error"`, `"drop"` or `"repair"`: what to do with a study whose matrix has a
#'   negative eigenvalue. [study()] describes the repair.
#' @param rename A named character vector or list that maps other names to one variable, as
#'   `new = old`: for example `list(anxiety = c("Anxiety", "anx"))`.
#' @param id A string: the column of the observations that identifies individuals.
#' @param cluster The paper or laboratory of each study: a vector with a value for each, or the name
#'   of a column of `x`. Samples in one cluster may be more alike than others, so under random
#'   effects they share a weight and count once in each edge's variance. A study with `NA` stands
#'   alone.
#' @param reverse A character vector of variables to reverse in every study, or a list of such
#'   vectors named by study. Names are those after `rename`.
#' @param reliability Reliabilities from 0 to 1, to correct for: a numeric vector named by variable;
#'   a matrix or data frame with a row for each study and a column for each variable; or, for a
#'   sheet, the names of its columns, as in `c(sleep = "alpha_sleep")`.
#' @param duplicates `"error"` or `"average"`: what to do where a study of a sheet or long table has
#'   several values for a pair, such as two measures that `rename` gives one name.
#' @inheritParams study
#' @return A `ggm_studies`: a named list of studies, which `[` subsets.
#' @examples
#' sheet <- read.csv(system.file("extdata", "cooke16.csv", package = "ggmcombine"))
#' as_studies(sheet, cluster = "Paper", indefinite = "drop")
#' as_studies(iris, by = "Species")
#'
#' first <- swiss[1:25, 1:4]
#' second <- setNames(swiss[26:47, 3:5], c("exam", "Education", "Catholic"))
#' as_studies(list(first = first, second = second), rename = c(Examination = "exam"))
#' @export
as_studies <- function(x, n = NULL, by = NULL, columns = NULL,
                       indefinite = c("error", "drop", "repair"), rename = NULL, id = NULL,
                       transform = c("none", "normal_scores"), cluster = NULL, reverse = NULL,
                       reliability = NULL, duplicates = c("error", "average"), adjust = NULL, ...) {
  check_no_dots(...)
  options <- list(
    n = n, by = by, columns = columns, renaming = read_renaming(rename), id = id, cluster = cluster,
    reverse = reverse, reliability = reliability, adjust = adjust,
    transform = match_choice(transform, c("none", "normal_scores")),
    duplicates = match_choice(duplicates, c("error", "average")),
    indefinite = match_choice(indefinite, c("error", "drop", "repair"))
  )
  unchanged <- sum(lengths(options) > 0L) == 3L && options$transform == "none" &&
    options$duplicates == "error"
  if (unchanged && is_intact(x)) {
    return(x)
  }
  if (!is_split(x)) {
    return(read_studies(x, options))
  }
  parent <- read_studies(list(all = attr(x, "parent")), options)[[1L]]
  split_study(parent, lapply(x, function(part) {
    intersect(apply_renaming(part$variables, options$renaming), parent$variables)
  }))
}

read_studies <- function(x, options) {
  sources <- study_sources(x, options)
  studies <- read_sources(sources, options)
  if (!is.null(options$renaming)) {
    studies <- rename_studies(studies, options$renaming, sources$renamed)
  }
  forms <- unicode_renaming(studies_variables(studies))
  if (!is.null(forms)) studies <- rename_studies(studies, forms, NULL)
  if (!is.null(options$reverse)) studies <- reverse_studies(studies, options$reverse)
  findings <- if (length(studies) > 1L) check_between_studies(studies, !is.null(sources$used))
  inform_notes(findings)
  if (length(findings) > 0L) attr(studies, "findings") <- unname(findings)
  if (is.null(options$reliability)) {
    return(studies)
  }
  correct_studies(studies, options$reliability, options$indefinite)
}

read_sources <- function(sources, options) {
  labels <- names(sources$inputs)
  studies <- lapply(seq_along(labels), function(k) {
    in_study(labels[k], try_source(sources$inputs[[k]], sources[["n"]][[k]], options))
  })
  names(studies) <- labels
  failed <- vapply(studies, is.character, NA)
  left_out <- unlist(studies[failed])
  check_any_left(failed, labels)
  for (k in which(!failed & !is.null(sources$clusters))) {
    studies[[k]] <- with_cluster(studies[[k]], sources$clusters[k])
  }
  for (k in which(!failed & length(sources$characteristics) > 0L)) {
    studies[[k]]$characteristics <- lapply(sources$characteristics, `[`, k)
  }
  fresh <- !failed & !vapply(sources$inputs, inherits, NA, "ggm_study")
  inform_notes(c(sources$notes, left_out_notes(left_out), studies_notes(studies[fresh])))
  new_studies(
    studies[!failed], left_out,
    variables = sources$variables, read_as = sources$read_as,
    notes = if (length(sources$notes) > 0L) sources$notes
  )
}

check_any_left <- function(failed, labels) {
  if (all(failed)) {
    abort_ggm("empty", "No study is left: {.val {few(labels)}} {?is/are} empty or indefinite.")
  }
}

# A study, or the reason to leave it out.
try_source <- function(input, n, options) {
  if (inherits(input, "ggm_study")) {
    return(revise_study(input, options$transform, options$adjust))
  }
  tryCatch(
    read_source(input, n, options),
    ggmcombine_error_empty = function(condition) "it is empty"
  )
}

read_source <- function(input, n, options) {
  if (is.null(input)) abort_ggm("empty", "The study is empty.")
  if (is.null(n)) {
    return(read_rows(input, options$transform, options$adjust))
  }
  check_no_transform(options$transform)
  adjust_matrix(read_matrix(input, n, options$indefinite), options$adjust)
}

revise_study <- function(x, transform, adjust) {
  if (transform == "none" && is.null(adjust)) {
    return(x)
  }
  if (transform != "none") study_data(x, "The normal-scores option")
  revised <- if (is.null(x$data)) {
    adjust_matrix(x, adjust)
  } else {
    read_rows(`colnames<-`(x$data, x$variables), transform, adjust)
  }
  revised[c("named", "cluster", "characteristics")] <- list(x$named, x$cluster, x$characteristics)
  if (is.null(x$data)) revised else with_spent_rows(revised, x$spent)
}

# Assignment may put anything in the list, so it is checked again when it is next used.
#' @export
`[[<-.ggm_studies` <- function(x, i, value) {
  attr(x, "checked") <- attr(x, "variables") <- NULL
  NextMethod()
}

#' @export
`[<-.ggm_studies` <- `[[<-.ggm_studies`

#' @export
`$<-.ggm_studies` <- function(x, name, value) { # nolint: object_name_linter.
  x[[name]] <- value
  x
}

#' @export
`[.ggm_studies` <- function(x, i) {
  studies <- unclass(x)[i]
  if (length(studies) == 0L || anyNA(names(studies)) || anyDuplicated(names(studies))) {
    abort_ggm("argument", "Choose one or more of the studies {.val {few(names(x))}}, once each.")
  }
  if (!is_intact(x)) {
    return(as_studies(x)[i])
  }
  parent <- attr(x, "parent")
  part <- new_studies(studies, variables = studies_variables(x), read_as = attr(x, "read_as"))
  if (!is.null(parent)) attr(part, "parent") <- study_columns(parent, studies_variables(part))
  part
}
