# The audit of several studies, and the messages given while reading them.

# Sentences named by their kind.
studies_notes <- function(studies) {
  notes <- lapply(studies, `[[`, "notes")
  owners <- rep.int(names(studies), lengths(notes))
  notes <- unlist(unname(notes))
  stats::setNames(sprintf("In study \"%s\": %s", owners, notes), names(notes))
}

left_out_notes <- function(left_out) {
  notes <- sprintf("Left out study \"%s\": %s.", names(left_out), left_out)
  stats::setNames(notes, rep("left_out", length(notes)))
}

# One message for each kind, however many studies there are.
inform_notes <- function(notes) {
  for (kind in unique(names(notes))) {
    lines <- first_lines(notes[names(notes) == kind], 3L, "like these")
    inform_ggm(kind, sprintf("{lines[[%d]]}", seq_along(lines)))
  }
}

first_lines <- function(lines, most, what) {
  if (length(lines) <= most + 1L) {
    return(unname(lines))
  }
  c(unname(lines[seq_len(most)]), sprintf("... and %d more %s", length(lines) - most, what))
}
