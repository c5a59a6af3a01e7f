# Text that fits the console: whatever the size of a result, its lines are few and narrow.

format_count <- function(count) {
  formatC(round(count), format = "f", digits = 0L, big.mark = ",", decimal.mark = ".")
}

count_of <- function(count, noun, plural = paste0(noun, "s")) {
  paste(format_count(count), if (round(count) == 1) noun else plural)
}

format_fixed <- function(values, digits = 3L) {
  formatC(values, format = "f", digits = digits)
}

format_p_value <- function(p_value) {
  if (p_value < 0.001) "p < 0.001" else paste("p =", format(signif(p_value, 2L)))
}

format_range <- function(values) {
  paste(unique(format_count(range(values))), collapse = " to ")
}

text_width <- function(text) {
  nchar(text, "width")
}

# Shortens names in the middle, because long ones often differ only at the end.
clip_names <- function(names, width = 20L) {
  names <- encodeString(names)
  long <- text_width(names) > width
  ending <- substring(names[long], nchar(names[long]) - 3L)
  names[long] <- paste0(strtrim(names[long], width - 2L - text_width(ending)), "..", ending)
  names
}

# As clip_names(), but a long citation first loses what lies between its first author and its year.
clip_studies <- function(names, width) {
  long <- text_width(encodeString(names)) > width
  names[long] <- sub("^([^ ,]+)[ ,].*\\(([0-9]{4}[a-z]?)\\)", "\\1 \\2", names[long])
  clip_names(names, width)
}

pair_names <- function(from, to, width = 20L) {
  paste(clip_names(from, width), clip_names(to, width), sep = " -- ")
}

# As many of `items` as fit in `width`, then how many of `total` are left.
list_some <- function(items, total = length(items), width = 45L) {
  shown <- max(1L, sum(cumsum(text_width(items) + 2L) <= width))
  rest <- if (total > shown) paste("and", format_count(total - shown), "more")
  paste(c(toString(items[seq_len(shown)]), rest), collapse = " ")
}

list_pairs <- function(edges, nodes) {
  first <- utils::head(edges)
  list_some(pair_names(nodes[first[, 1L]], nodes[first[, 2L]], 16L), nrow(edges), 32L)
}

# A named character vector as "Name:  text", wrapped under the text. Names may be empty.
format_fields <- function(fields) {
  labels <- rlang::names2(fields)
  labels <- format(ifelse(labels == "", "", paste0(labels, ": ")))
  indent <- strrep(" ", nchar(labels[1L]))
  wrap <- function(label, text) {
    lines <- strwrap(text, max(getOption("width") - nchar(label), 20L))
    paste0(c(label, rep(indent, length(lines) - 1L)), lines)
  }
  unlist(Map(wrap, labels, fields), use.names = FALSE)
}

# A named list of character columns, the first aligned left and the others right.
format_columns <- function(columns, total, remedy) {
  align <- function(header, cells, side) {
    cells <- c(header, cells)
    padding <- strrep(" ", max(text_width(cells)) - text_width(cells))
    if (side == 1L) paste0(cells, padding) else paste0(padding, cells)
  }
  aligned <- unname(Map(align, names(columns), columns, seq_along(columns)))
  left <- total - length(columns[[1L]])
  c(
    "", trimws(do.call(paste, c(aligned, sep = "  ")), "right"),
    if (left > 0) sprintf("... and %s more: see %s", format_count(left), remedy)
  )
}

# The width of one name in a table of pairs whose other columns take `others` characters.
name_width <- function(others) {
  max(12L, min(30L, (getOption("width") - others - 4L) %/% 2L))
}

# Prints the data frame that `make_rows` gives for as many of `count` rows as fit a screen.
print_first_rows <- function(count, make_rows, most = 10L) {
  if (count > 0L) print(make_rows(seq_len(min(count, most))), right = FALSE)
  if (count > most) cat("... and", count - most, "more\n")
}
