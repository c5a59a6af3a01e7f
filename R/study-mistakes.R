# Tables that are given as observations and hold something else.

# The names that R's readers give to the unnamed first column of write.csv() or pandas.
row_number_names <- c("", "X", "...1", "Unnamed: 0", "Unnamed..0")

# `X` is also a real name. Row numbers are whole and rise, with gaps where rows were left out.
starts_with_row_numbers <- function(names, first) {
  if (!isTRUE(names[1L] %in% row_number_names) || !is.numeric(first)) {
    return(FALSE)
  }
  first <- first[!is.na(first)]
  rises <- length(first) > 0 && all(first == round(first)) && !is.unsorted(first, strictly = TRUE)
  if (!rises || names[1L] != "X") {
    return(rises)
  }
  !"Y" %in% names && first[1L] >= 0 && stats::median(c(diff(first), 1)) == 1
}

check_not_labelled_matrix <- function(data) {
  if (length(data) > 2L && all(vapply(data, is.numeric, NA)[-1L]) && !is.numeric(data[[1L]])) {
    check_not_covariance(numeric_matrix(as.data.frame(data)[-1L], "data"))
  }
}

check_not_covariance <- function(square) {
  corner <- seq_len(min(nrow(square), 30L))
  if (nrow(square) > 1L && is_mirrored(square[corner, corner]) && is_mirrored(square)) {
    abort_ggm("covariance_as_data", c(
      "These observations are square and symmetric, like a covariance or correlation matrix.",
      i = "Give a matrix with its sample size: {.code study(cov = , n = )}, or
           {.code as_studies(x, n = )} for several."
    ))
  }
}

# Whether the triangles agree up to rounding, or one of them is blank.
is_mirrored <- function(square) {
  cells <- square[is.finite(square)]
  if (length(cells) == 0L || any(diag(square) < 0, na.rm = TRUE)) {
    return(FALSE)
  }
  all(abs(square - t(square)) <= 0.02 * diff(range(cells)), na.rm = TRUE)
}
