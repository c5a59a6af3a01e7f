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
    return(with_spent_rows(summarise_rows(data, variables, x$transform), x$spent))
  }
  unobserved <- x$unobserved
  if (nrow(unobserved) > 0) unobserved <- edges_among(new_graph(x$variables, unobserved), variables)
  correlation <- complete_unobserved(x$correlation[columns, columns, drop = FALSE], unobserved)
  part <- new_study(
    variables, x$n, correlation, x$sd[columns], x$mean[columns], data, x$rows, unobserved,
    x$transform
  )
  part$spent <- x$spent
  part$raw <- x$raw[, columns, drop = FALSE]
  part$ordinal <- if (any(x$ordinal[columns])) x$ordinal[columns]
  part$reliability <- x$reliability[columns]
  if (is.null(x$pair_n) || nrow(unobserved) == choose(length(columns), 2)) {
    return(part)
  }
  with_sample_sizes(part, x$pair_n[columns, columns], correlation, seq_along(columns))
}

# The study with random weights on its rows or, for a matrix, a Wishart draw around it.
resample_study <- function(x) {
  if (!is.null(x$data)) {
    means <- rep(x$mean, each = nrow(x$data))
    again <- summarise_rows(means + reweight_rows(x$data - means), x$variables, "none")
    kept <- intersect(c("transform", "named", "cluster"), names(x))
    again[kept] <- x[kept]
    return(with_spent_rows(again, x$spent))
  }
  degrees <- (x$n - 1) * if (is_indirect(x)) indirect_efficiency(x) else 1
  scatter <- draw_scatter(cpp_correlation_root(x$correlation, native_runtime())$rows, degrees)
  x$sd <- x$sd * sqrt(diag(scatter))
  x$correlation <- complete_unobserved(stats::cov2cor(scatter), x$unobserved)
  x$regular <- NULL
  x
}
