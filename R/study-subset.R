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
  part <- new_study(
    variables, x$n, correlation, x$sd[columns], x$mean[columns], data, x$rows, unobserved,
    x$transform
  )
  if (is.null(x$pair_n) || nrow(unobserved) == choose(length(columns), 2)) {
    return(part)
  }
  with_sample_sizes(part, x$pair_n[columns, columns], correlation, seq_along(columns))
}

# The study with random weights on its rows or, for a matrix, a Wishart draw around it.
resample_study <- function(x) {
  if (!is.null(x$data)) {
    means <- rep(x$mean, each = x$rows)
    again <- summarise_rows(means + reweight_rows(x$data - means), x$variables, "none")
    kept <- intersect(c("transform", "named", "cluster"), names(x))
    again[kept] <- x[kept]
    return(again)
  }
  scatter <- draw_scatter(cpp_correlation_root(x$correlation, native_runtime())$rows, x$n - 1)
  x$sd <- x$sd * sqrt(diag(scatter))
  x$correlation <- complete_unobserved(stats::cov2cor(scatter), x$unobserved)
  x$regular <- NULL
  x
}
