# What was done to the input of several studies.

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

# One message for each kind, however many studies there are. Notes are plain text, and formatting
# them by inform_ggm() would take longer than reading the studies.
inform_notes <- function(notes) {
  for (kind in unique(names(notes))) {
    lines <- first_lines(notes[names(notes) == kind], 3L, "like these")
    text <- paste0(lines, "\n", collapse = "")
    note <- simpleMessage(text)
    class(note) <- c(condition_classes("message", kind), class(note))
    message(note)
  }
}

first_lines <- function(lines, most, what) {
  if (length(lines) <= most + 1L) {
    return(unname(lines))
  }
  c(unname(lines[seq_len(most)]), sprintf("... and %d more %s", length(lines) - most, what))
}
