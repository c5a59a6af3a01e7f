# Observations that can be read, and most likely hold something other than measurements.

# Fewer rows than this show no pattern.
fewest_audited_rows <- 10L

# `data` is as it was given, before any transformation.
audit_rows <- function(x, data) {
  extremes <- cpp_column_extremes(data)
  numeric <- if (is.null(x$ordinal)) TRUE else !x$ordinal
  warn_identifiers(data, x$variables, extremes, numeric)
  if (nrow(data) < fewest_audited_rows) {
    return(invisible())
  }
  coded <- warn_missing_codes(data, x$variables, extremes, numeric)
  # Normal scores tame a wild value.
  if (!coded && x$transform == "none") warn_wild_row(x, data, extremes, numeric)
  warn_total(x, data)
}

identifier_pattern <- paste0(
  "(?i:(^|[^a-z])(id|subject|subj|participant|respondent|person|patient|case|record|pid)",
  "([^a-z]?(id|no|nr|num|number|code))?$|^id[^a-z])|[a-z]I[Dd]$"
)
time_pattern <- "year|time|day|week|month|date|trial|wave"

# Whole numbers with no repeat, that either count the rows or are named as an identifier.
warn_identifiers <- function(data, variables, extremes, numeric) {
  counts <- nrow(data) >= 2L * fewest_audited_rows & abs(data[2L, ] - data[1L, ]) == 1
  highest <- extremes[2L, ]
  wide <- highest - extremes[1L, ] >= nrow(data) / 2 & highest == round(highest)
  for (j in which(wide & numeric)) {
    if (!is_identifier(data, j, variables, isTRUE(counts[j]))) next
    warn_ggm("identifier", c(
      "{.val {variables[j]}} looks like an identifier, and was taken as a variable.",
      i = "Leave it out, make it the row names, or pass it as {.arg id} in {.fn as_studies}."
    ), variables = variables[j])
  }
}

is_identifier <- function(data, column, variables, counts) {
  name <- encode_text(variables[column])
  named <- grepl(identifier_pattern, name, perl = TRUE) | (column == 1L & name == "X")
  if (!named && (!counts || grepl(time_pattern, name, ignore.case = TRUE))) {
    return(FALSE)
  }
  values <- data[!is.na(data[, column]), column]
  if (any(values != round(values)) || anyDuplicated(values)) {
    return(FALSE)
  }
  # read.csv() calls a column of row names X, and so do users a coordinate.
  if (name == "X") {
    return(!is.unsorted(values) & !"Y" %in% variables)
  }
  named | mean(abs(diff(values)) == 1) >= 0.5
}

missing_codes <- c(
  -1, -7, -8, -9, 9,
  outer(c(1, -1), c(66, 77, 88, 97:99, 666, 777, 888, 997:999, 8888, 9997:9999, 99999))
)

# Whether there is one.
warn_missing_codes <- function(data, variables, extremes, numeric) {
  at_end <- extremes[1L, ] %in% missing_codes | extremes[2L, ] %in% missing_codes
  suspects <- which(numeric & at_end)
  if (length(suspects) == 0L) {
    return(FALSE)
  }
  codes <- lapply(suspects, function(j) detached_codes(data[!is.na(data[, j]), j]))
  variables <- variables[suspects[lengths(codes) > 0L]]
  codes <- sort(unique(unlist(codes)))
  if (length(codes) > 0L) {
    warn_ggm("missing_code", c(
      "{.val {few(variables)}} {?has/have} the {cli::qty(length(codes))}value{?s} {codes}, far from
       all others, like a code for a missing value.",
      i = "Set such values to NA, for example by {.code na.strings} in {.fn read.csv}."
    ), variables = variables, codes = codes)
  }
  length(codes) > 0L
}

# The codes that a gap parts from the other values. A scale of ratings ends at a value that many
# have, and there one unused value is gap enough.
detached_codes <- function(values) {
  coded <- values %in% missing_codes
  rest <- values[!coded]
  if (length(rest) < length(values) / 2 || min(rest) == max(rest)) {
    return(NULL)
  }
  ends <- range(rest)
  codes <- unique(values[coded])
  gaps <- pmax(ends[1L] - codes, codes - ends[2L])
  at_end <- c(sum(rest == ends[1L]), sum(rest == ends[2L]))[1L + (codes > ends[2L])]
  rated <- all(rest == round(rest)) & diff(ends) <= 10 & at_end >= pmax(5, 0.02 * length(rest))
  codes[gaps >= 2 & (rated | gaps >= diff(ends)) | (codes < -1 & ends[1L] >= 0)]
}

# A row is wild when its distance is this many times the next row's, or when one of its values lies
# beyond all others by this many times their range. Among many variables, some value will be far.
wild_distance <- 3
wild_gap <- function(variables) max(5, 2 * log(variables))

warn_wild_row <- function(x, data, extremes, numeric) {
  if (nrow(data) < 2L * fewest_audited_rows) {
    return(invisible())
  }
  spans <- extremes[4L, ] - extremes[3L, ]
  below <- extremes[3L, ] - extremes[1L, ]
  above <- extremes[2L, ] - extremes[4L, ]
  far <- which(numeric & spans > 0 & pmax(below, above) > wild_gap(ncol(data)) * spans)
  if (length(far) > 0L) {
    rows <- vapply(far, function(j) match(extremes[1L + (above[j] > below[j]), j], data[, j]), 0L)
    row <- rows[1L]
    far <- far[rows == row]
  } else if (!is.null(x$data)) {
    distances <- cpp_row_distances(x$data, x$mean, x$sd)
    row <- which.max(distances)
    if (distances[row] <= wild_distance * max(distances[-row])) {
      return(invisible())
    }
    far <- which(abs(x$data[row, ] - x$mean) >= distances[row] * x$sd / 2)
  } else {
    return(invisible())
  }
  label <- rownames(data)[row] %||% as.character(row)
  warn_ggm("wild_row", c(
    "Row {.val {label}} is far from all others in {.val {few(x$variables[far])}}.",
    i = 'Correct it or leave it out. If it is right, use {.code transform = "normal_scores"}.'
  ), rows = label, variables = x$variables[far])
}

# The search for a total inverts the correlations, which beyond this many would slow a quick fit.
total_variable_limit <- 300L
# A total, even rounded to a whole number, has under a third of its variance left by its parts.
total_inflation <- 3
most_totals_tried <- 8L

warn_total <- function(x, data) {
  size <- ncol(data)
  if (size < 3L || size > total_variable_limit || x$rows < size + fewest_audited_rows) {
    return(invisible())
  }
  precision <- cpp_inverse(x$correlation + diag(nearly_singular_variance, size), native_runtime())
  inflation <- diag(precision)
  for (attempt in seq_len(min(sum(inflation > total_inflation), most_totals_tried))) {
    total <- which.max(inflation)
    inflation[total] <- 0
    slopes <- replace(-precision[, total] / x$sd, total, 0)
    parts <- which(abs(slopes) > max(abs(slopes)) / 2)
    if (length(parts) < 2L || !is_total(data[, total], data[, parts], sign(slopes[parts]))) next
    return(warn_ggm("collinear", c(
      "The total or mean of {.val {few(x$variables[parts])}} is in {.val {x$variables[total]}}.",
      i = "It would make false edges among them all. Leave out either it or its parts."
    ), variables = x$variables[c(total, parts)]))
  }
}

# Up to its rounding, and a constant from reversed items.
is_total <- function(total, parts, signs) {
  sums <- drop(parts %*% signs)
  known <- !is.na(total + sums)
  if (sum(known) < fewest_audited_rows) {
    return(FALSE)
  }
  total <- total[known]
  spread <- function(values) max(values) - min(values)
  gap <- min(spread(total - sums[known]), spread(total - sums[known] / length(signs)))
  # The gap must be within a unit of the last decimal that the total has.
  unit <- 10^max(ceiling(log10(gap / 1.001)), -6)
  rounded <- unit == 1e-6 || all(abs(total / unit - round(total / unit)) < 1e-6)
  gap <= spread(total) / 2 && unit <= 1 && rounded
}
