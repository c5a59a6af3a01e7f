# Reversing a variable, and correcting correlations for the unreliability of its measure.

reverse_studies <- function(studies, reverse) {
  by_study <- is.list(reverse) && rlang::is_named(reverse)
  variables <- if (by_study) unlist(reverse, use.names = FALSE) else reverse
  if (!is.character(variables) || anyNA(variables)) {
    abort_argument(reverse, "reverse", "names of variables, or a list of them named by study")
  }
  if (!by_study && rlang::is_named(reverse)) {
    return(reverse_studies(studies, split(unname(reverse), names(reverse))))
  }
  match_variables(variables, studies_variables(studies), "reverse")
  if (by_study) check_study_names(names(reverse), studies, "reverse")
  map_studies(studies, function(x, name) {
    own <- intersect(variables, x$variables)
    if (by_study) own <- unlist(reverse[names(reverse) == name])
    reverse_variables(x, unique(in_study(name, match_variables(own, x$variables, "reverse"))))
  })
}

check_study_names <- function(names, studies, arg) {
  unknown <- setdiff(names, c(names(studies), names(attr(studies, "left_out"))))
  if (length(unknown) > 0L) {
    abort_ggm("argument", c(
      "{.arg {arg}} names {length(unknown)} unknown stud{?y/ies}: {.val {few(unknown)}}.",
      i = "The studies are {.val {few(names(studies))}}."
    ))
  }
}

# Observations are reflected within their range, as a rating is.
reverse_variables <- function(x, columns) {
  if (length(columns) == 0L) {
    return(x)
  }
  signs <- replace(rep(1, length(x$variables)), columns, -1)
  if (!is.null(x$correlation)) x$correlation <- x$correlation * tcrossprod(signs)
  for (field in c("data", "raw")[!c(is.null(x$data), is.null(x$raw))]) {
    own <- x[[field]][, columns, drop = FALSE]
    ends <- colSums(cpp_column_extremes(own)[1:2, , drop = FALSE])
    x[[field]][, columns] <- rep(ends, each = nrow(own)) - own
    if (!is.null(x$mean)) x$mean[columns] <- ends - x$mean[columns]
  }
  x$read_as <- c(x$read_as, paste("reversed", list_some(clip_names(x$variables[columns]))))
  x
}

# `indefinite` applies to the corrected matrices.
correct_studies <- function(studies, reliability, indefinite) {
  table <- reliability_table(reliability, studies)
  gaps <- is.na(table) & t(studies_incidence(studies, colnames(table)))
  table[is.na(table)] <- colMeans(table, na.rm = TRUE)[col(table)[is.na(table)]]
  corrected <- map_studies(studies, function(x, name) {
    own <- table[match(name, names(studies)), match(x$variables, colnames(table))]
    in_study(name, correct_attenuation(x, unname(replace(own, is.na(own), 1)), indefinite))
  })
  dropped <- vapply(corrected, is.character, NA)
  check_any_left(dropped, names(studies))
  left_out <- unlist(unclass(corrected)[dropped])
  notes <- c(mean_reliability = if (any(gaps)) {
    missing <- count_of(sum(gaps), "missing reliability", "missing reliabilities")
    sprintf("Took the mean of the other studies for %s.", missing)
  })
  kept <- unclass(corrected)[!dropped]
  repairs <- setdiff(studies_notes(kept), studies_notes(studies))
  names(repairs) <- rep("repaired", length(repairs))
  inform_notes(c(notes, left_out_notes(left_out), repairs))
  new_studies(
    kept, c(attr(studies, "left_out"), left_out),
    variables = studies_variables(studies), read_as = attr(studies, "read_as"),
    notes = c(attr(studies, "notes"), notes), findings = attr(studies, "findings")
  )
}

# A row for each study, and a named column for each variable that has a reliability.
reliability_table <- function(reliability, studies) {
  if (is.character(reliability) && rlang::is_named(reliability)) {
    described <- studies_characteristics(studies)
    columns <- match_variables(reliability, names(described), "reliability")
    reliability <- stats::setNames(described[columns], names(reliability))
  }
  if (is.numeric(reliability) && is.null(dim(reliability)) && rlang::is_named(reliability)) {
    reliability <- t(reliability)[rep(1L, length(studies)), , drop = FALSE]
  }
  if (is.null(colnames(reliability))) {
    expected <- "a vector named by variable, or a table of studies by variables"
    abort_argument(reliability, "reliability", expected)
  }
  table <- reliability_rows(numeric_matrix(reliability, "reliability"), studies)
  variables <- variable_names(colnames(table), ncol(table))
  match_variables(variables, studies_variables(studies), "reliability")
  wrong <- which(table <= 0 | table > 1)[1L]
  if (!is.na(wrong)) {
    variable <- colnames(table)[col(table)[wrong]]
    abort_ggm("argument", c(
      "The reliability of {.val {variable}} is {table[wrong]}, and must be above 0 and at most 1."
    ), variables = variable)
  }
  table
}

# By name or, where the rows are only numbered, in order.
reliability_rows <- function(table, studies) {
  numbered <- all(grepl("^[0-9]+$", rownames(table)))
  if (!numbered || (!is.null(rownames(table)) && all(rownames(table) %in% names(studies)))) {
    check_study_names(rownames(table), studies, "reliability")
    return(table[match(names(studies), rownames(table)), , drop = FALSE])
  }
  if (nrow(table) != length(studies)) {
    abort_ggm("argument", c(
      "{.arg reliability} has {nrow(table)} row{?s}, for {length(studies)} stud{?y/ies}.",
      i = "Name its rows by study."
    ))
  }
  table
}

# Spearman's correction. The result may be the reason to drop the study.
correct_attenuation <- function(x, reliability, indefinite) {
  if (all(reliability == 1)) {
    return(x)
  }
  correlation <- `diag<-`(study_correlation(x) / sqrt(tcrossprod(reliability)), 1)
  if (anyNA(x$data)) x$pair_n <- study_size_matrix(x)
  x$raw <- x$data %||% x$raw
  x[c("data", "mean")] <- list(NULL)
  x$reliability <- reliability * (x$reliability %||% 1)
  if (any(x$sd != 1)) x$sd <- x$sd * sqrt(reliability)
  x$correlation <- complete_unobserved(correlation, x$unobserved)
  x$read_as <- c(x$read_as, "corrected for attenuation")
  x$regular <- NULL
  if (is_regular(x)) x else mend_indefinite(x, x$correlation, indefinite)
}
