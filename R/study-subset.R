# Studies made from a study. Each keeps its options and gaps, and says nothing.

# The study of some rows, with repeats allowed. It keeps every variable: one that is constant in
# these rows is uncorrelated with the rest, and has the standard deviation of all rows.
study_rows <- function(x, rows) {
  data <- study_data(x, "Resampling rows")[rows, , drop = FALSE]
  part <- summarise_rows(data, x$variables, x$transform)
  constant <- is_constant(part)
  part$sd[constant] <- x$sd[constant]
  part$named <- x$named
  part
}

# The study of some variables, given by name, in that order.
study_columns <- function(x, variables) {
  if (identical(variables, x$variables)) {
    return(x)
  }
  columns <- match_variables(variables, x$variables, "variables")
  data <- if (!is.null(x$data)) x$data[, columns, drop = FALSE]
  if (is.null(x$correlation) || anyNA(x$data)) {
    data <- data[rowSums(!is.na(data)) > 0, , drop = FALSE]
    return(summarise_rows(data, variables, x$transform))
  }
  unobserved <- x$unobserved
  if (nrow(unobserved) > 0) unobserved <- edges_among(new_graph(x$variables, unobserved), variables)
  correlation <- complete_unobserved(x$correlation[columns, columns, drop = FALSE], unobserved)
  new_study(
    variables, x$n, correlation, x$sd[columns], x$mean[columns], data, x$rows, unobserved,
    x$transform
  )
}

# A study of `size` individuals: a bootstrap sample of the rows or, for a matrix, a Wishart draw.
resample_study <- function(x, size = x$rows) {
  if (!is.null(x$data)) {
    return(study_rows(x, sample.int(x$rows, size, replace = TRUE)))
  }
  scatter <- draw_scatter(x$correlation, size - 1)
  x$sd <- x$sd * sqrt(diag(scatter) / (size - 1))
  x$correlation <- complete_unobserved(stats::cov2cor(scatter), x$unobserved)
  x$n <- x$rows <- size
  x$regular <- NULL
  x
}

# stats::rWishart() alone takes neither a singular matrix nor fewer degrees than variables.
draw_scatter <- function(correlation, degrees) {
  root <- suppressWarnings(chol(correlation, pivot = TRUE))
  rank <- attr(root, "rank")
  root <- root[seq_len(rank), order(attr(root, "pivot")), drop = FALSE]
  noise <- if (degrees >= rank) {
    chol(stats::rWishart(1L, degrees, diag(rank))[, , 1L])
  } else {
    matrix(stats::rnorm(ceiling(degrees) * rank), ncol = rank)
  }
  crossprod(noise %*% root)
}
