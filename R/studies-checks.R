# Checks between studies.

# `listed` says that the spellings were checked as the pairs of a table were read. Returns any
# notes.
check_between_studies <- function(studies, listed) {
  check_named(studies)
  variables <- studies_variables(studies)
  measured <- studies_incidence(studies, variables)
  if (!listed) check_spellings(variables, measured, names(studies))
  warn_disconnected(measured, names(studies))
  warn_made_up_names(studies)
  if (is.null(warn_shared_individuals(studies))) audit_correlations(studies, variables, measured)
}

warn_disconnected <- function(measured, labels) {
  reached <- newest <- seq_along(labels) == 1L
  while (any(newest) && !all(reached)) {
    variables <- rowSums(measured[, newest, drop = FALSE]) > 0
    newest <- !reached & colSums(measured[variables, , drop = FALSE]) > 0
    reached <- reached | newest
  }
  if (!all(reached)) {
    warn_ggm("no_overlap", c(
      "These studies have no variable in common with {.val {few(labels[reached])}}, so no edge can
       join them: {.val {few(labels[!reached])}}.",
      i = "If one variable has several names, map them with {.arg rename} in {.fn as_studies}."
    ), study = labels[!reached])
  }
}

# Returns the studies that it warns of.
warn_shared_individuals <- function(studies) {
  ids <- lapply(studies, individual_ids)
  owner <- rep.int(seq_along(ids), lengths(ids))
  ids <- unlist(ids, use.names = FALSE)
  repeated <- duplicated(ids)
  origins <- unlist(lapply(studies, `[[`, "split_from"))
  if (anyDuplicated(origins)) {
    sharing <- names(origins)[origins %in% origins[duplicated(origins)]]
    evidence <- "they were split from one study"
  } else if (any(repeated)) {
    shared <- unique(ids[repeated])
    sharing <- names(studies)[unique(owner[ids %in% shared])]
    evidence <- sprintf("%d row names recur, such as \"%s\"", length(shared), shared[1L])
  } else {
    return(invisible())
  }
  warn_ggm("shared_individuals", c(
    "Studies {.val {few(sharing)}} seem to share individuals: {evidence}.",
    i = "They would be counted twice. Keep each in one study, or pass the result of
         {.fn split_study} whole."
  ), study = sharing, evidence = evidence)
  sharing
}

# The row names, unless they only number the rows: "S1", "S2" and so on, or the short numbers that
# are left when a data frame is subset or resampled.
individual_ids <- function(x) {
  ids <- rownames(x$data %||% x$raw)
  if (is.null(ids) || all(grepl("^[0-9]{1,5}([.][0-9]+)?$", ids, useBytes = TRUE))) {
    return(NULL)
  }
  numbers <- sub("^[^0-9]*0*", "", ids, useBytes = TRUE)
  if (identical(numbers, as.character(seq_along(ids)))) NULL else unique(ids[!is_blank(ids)])
}
