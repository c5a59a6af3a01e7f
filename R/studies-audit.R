# Beyond this many pairs times studies, printing does not count the rows of every pair.
printed_pair_limit <- 2e6
summary_variable_limit <- 5000L

#' The audit of studies
#'
#' Printing shows, on one screen, who measured what, the number of individuals behind each pair of
#' variables, how the input was read, and what was left out or changed and why. `summary()` returns
#' all of that in full, for up to 5,000 variables.
#'
#' @param x,object A study from [study()], or studies from [as_studies()] or [split_study()].
#' @param n A whole number: the most studies to list.
#' @param ... Ignored by `print()`. For `summary()`, must be empty.
#' @return `print()` returns `x`, invisibly. `summary()` returns a list:
#' \describe{
#'   \item{studies}{A data frame with each study's `rows`, effective size `n` and number of
#'     `variables`.}
#'   \item{measured}{A logical matrix of studies by variables.}
#'   \item{pair_sizes}{A matrix of the number of individuals who have both variables. It is 0 for
#'     an unobserved pair, and `NA` on the diagonal.}
#'   \item{characteristics}{A data frame with a row for each study, of the columns that describe
#'     the studies in a sheet or table.}
#'   \item{notes}{A character vector: what was left out or changed.}
#'   \item{findings}{A character vector: what the comparison of the studies found doubtful.}
#' }
#' @examples
#' studies <- as_studies(cooke16, indefinite = "drop")
#' print(studies, n = 3)
#' summary(studies)$pair_sizes
#' @export
print.ggm_studies <- function(x, n = 6, ...) {
  check_count(n)
  studies <- as_studies(x)
  variables <- studies_variables(studies)
  samples <- independent_studies(studies)
  title <- sprintf(
    "%s%s of %s, %s%s", count_of(length(studies), "study", "studies"), describe_clusters(studies),
    count_of(length(variables), "variable"),
    if (is.null(attr(studies, "parent"))) "" else "all on the same ",
    count_of(sum(vapply(samples, study_individuals, 0)), "individual")
  )
  writeLines(c(
    title, format_measured(studies, variables, n), "", format_pair_sizes(studies, variables),
    format_reading(studies), format_notes(c(audit_notes(studies), attr(studies, "findings")))
  ))
  invisible(x)
}

#' @rdname print.ggm_studies
#' @export
print.ggm_study <- function(x, ...) {
  size <- length(x$variables)
  source <- if (is.null(x$data %||% x$raw)) "a matrix" else "observations"
  if (x$transform == "normal_scores") source <- "normal scores"
  first <- clip_names(utils::head(x$variables, 30L))
  fields <- c(
    Variables = list_some(first, size, getOption("width")),
    `Read as` = if (length(x$read_as) > 0L) paste(x$read_as, collapse = "; "),
    Unobserved = if (nrow(x$unobserved) > 0) list_pairs(x$unobserved, x$variables),
    stats::setNames(x$notes, rep("Note", length(x$notes)))
  )
  title <- sprintf(
    "Study of %s and %s, from %s",
    count_of(size, "variable"), count_of(study_individuals(x), "individual"), source
  )
  writeLines(c(title, format_fields(fields)))
  invisible(x)
}

#' @rdname print.ggm_studies
#' @export
summary.ggm_studies <- function(object, ...) {
  check_no_dots(...)
  studies <- as_studies(object)
  variables <- studies_variables(studies)
  check_size(length(variables), summary_variable_limit, "The full audit", "Print the studies.")
  measured <- t(studies_incidence(studies, variables))
  dimnames(measured) <- list(names(studies), variables)
  list(
    studies = data.frame(
      study = names(studies), rows = study_field(studies, "rows"), n = study_field(studies, "n"),
      variables = rowSums(measured), row.names = NULL
    ),
    measured = measured, pair_sizes = pair_size_matrix(studies, variables),
    characteristics = studies_characteristics(studies), notes = audit_notes(studies),
    findings = as.character(attr(studies, "findings"))
  )
}

#' @rdname print.ggm_studies
#' @export
summary.ggm_study <- function(object, ...) {
  summary(as_studies(object), ...)
}

audit_notes <- function(studies) {
  left_out <- left_out_notes(attr(studies, "left_out"))
  unname(c(left_out, attr(studies, "notes"), studies_notes(studies)))
}

format_reading <- function(studies) {
  own <- lapply(studies, `[[`, "read_as")
  phrases <- unlist(own, use.names = FALSE)
  counts <- table(factor(phrases, unique(phrases)))
  where <- sprintf(" (%s)", vapply(counts, count_of, "", "study", "studies"))
  phrases <- utils::head(paste0(names(counts), ifelse(counts < length(studies), where, "")), 4L)
  phrases <- c(attr(studies, "read_as"), phrases)
  described <- unique(unlist(lapply(studies, function(x) names(x$characteristics))))
  fields <- c(
    `Read as` = if (length(phrases) > 0L) paste(phrases, collapse = "; "),
    `Described by` = if (length(described) > 0L) list_some(clip_names(described), width = 60L)
  )
  if (length(fields) > 0L) c("", format_fields(fields))
}

pair_size_matrix <- function(studies, variables) {
  edges <- all_edges(length(variables))
  sizes <- symmetric_matrix(edges, studies_pair_sizes(studies, edges), length(variables))
  diag(sizes) <- NA
  dimnames(sizes) <- list(variables, variables)
  sizes
}

# A mark for each variable where they fit across the console, and otherwise counts.
format_measured <- function(studies, variables, most) {
  shown <- seq_len(min(most, length(studies)))
  measured <- studies_incidence(studies, variables)
  columns <- list(
    Study = clip_studies(names(studies)[shown], 30L),
    n = format_count(vapply(studies[shown], study_individuals, 0))
  )
  headers <- clip_names(utils::head(variables, getOption("width")), 12L)
  used <- max(5L, text_width(columns$Study)) + max(text_width(columns$n)) + 2L
  if (used + sum(text_width(headers) + 2L) <= getOption("width")) {
    marks <- lapply(seq_along(variables), function(j) ifelse(measured[j, shown], "x", "."))
    columns <- c(columns, stats::setNames(marks, headers))
  } else {
    alone <- rowSums(measured) == 1
    columns$Variables <- format_count(colSums(measured)[shown])
    columns$`In no other study` <- format_count(colSums(measured & alone)[shown])
  }
  format_columns(columns, length(studies), "summary()")
}

format_pair_sizes <- function(studies, variables) {
  size <- length(variables)
  if (size < 2L) {
    return(NULL)
  }
  unobserved <- studies_unobserved(studies)
  fields <- c(Unobserved = if (nrow(unobserved) > 0) {
    paste0(count_of(nrow(unobserved), "pair"), ": ", list_pairs(unobserved, variables))
  })
  if (size <= 7L && 10L * size <= getOption("width")) {
    return(c(format_size_triangle(studies, variables), if (length(fields)) format_fields(fields)))
  }
  if (size^2 / 2 * length(studies) <= printed_pair_limit) {
    sizes <- studies_pair_sizes(studies, all_edges(size))
    if (any(sizes > 0)) fields <- c("n for a pair" = format_range(sizes[sizes > 0]), fields)
  }
  common <- sum(rowSums(studies_incidence(studies, variables)) == length(studies))
  format_fields(c("In every study" = count_of(common, "variable"), fields))
}

format_size_triangle <- function(studies, variables) {
  sizes <- pair_size_matrix(studies, variables)
  cells <- ifelse(lower.tri(sizes), format_count(sizes), "")[-1L, , drop = FALSE]
  columns <- lapply(seq_len(nrow(cells)), function(j) cells[, j])
  names(columns) <- clip_names(variables[-length(variables)], 8L)
  columns <- c(list("n for a pair" = clip_names(variables[-1L], 12L)), columns)
  format_columns(columns, nrow(cells), NULL)[-1L]
}

format_notes <- function(notes) {
  if (length(notes) > 0) {
    lines <- first_lines(notes, 2L, "notes: see summary()")
    c("", strwrap(lines, getOption("width"), exdent = 2L))
  }
}
