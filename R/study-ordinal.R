# A study of the normal variables that are taken to lie behind ordered and logical columns.

ordinal_variable_limit <- 1000L
ordinal_level_limit <- 255L

# For each column of `data`, whether it is ordinal; NULL if none is.
ordinal_columns <- function(data) {
  if (is.matrix(data)) {
    return(if (is.logical(data)) rep(TRUE, ncol(data)))
  }
  is_ordinal <- function(column) {
    is.null(dim(column)) && (is.ordered(column) || (is.logical(column) && !all(is.na(column))))
  }
  ordinal <- if (is.data.frame(data)) vapply(data, is_ordinal, NA, USE.NAMES = FALSE)
  if (any(ordinal)) ordinal
}

# With the categories of the `ordinal` columns numbered from 1.
coded_categories <- function(data, ordinal) {
  if (is.matrix(data)) {
    return(data + 1)
  }
  columns <- unclass(data)
  for (j in which(ordinal)) {
    if (nlevels(columns[[j]]) > ordinal_level_limit) {
      abort_ggm("size_limit", c(
        "{.val {names(data)[j]}} has more than {ordinal_level_limit} ordered levels.",
        i = "Convert it by {.fn as.numeric}."
      ), variables = names(data)[j])
    }
    columns[[j]] <- as.integer(columns[[j]]) + is.logical(columns[[j]])
  }
  structure(columns, class = "data.frame")
}

# `covariates` is a matrix of regressors to partial out, or NULL.
summarise_ordinal_rows <- function(data, variables, ordinal, transform, covariates = NULL) {
  check_size(
    ncol(data), ordinal_variable_limit, "A study with ordered or logical columns",
    "Convert them to numbers by data.matrix()."
  )
  if (transform != "none") data[, !ordinal] <- normal_scores(data[, !ordinal, drop = FALSE])
  extremes <- cpp_column_extremes(data)
  constant <- extremes[1L, ] == extremes[2L, ]
  if (any(constant)) abort_constant(variables[constant])
  x <- latent_study(cbind(data, covariates), c(ordinal, logical(length(covariates) / nrow(data))))
  if (!is.null(covariates)) x <- partial_out(x, -seq_along(variables))
  continuous <- data[, !ordinal, drop = FALSE]
  x$sd <- replace(rep(1, ncol(data)), !ordinal, apply(continuous, 2L, stats::sd, na.rm = TRUE))
  x[c("variables", "raw", "ordinal", "transform")] <- list(variables, data, ordinal, transform)
  x$read_as <- sprintf(
    "polychoric%s correlations, as %s %s ordered or logical",
    if (all(ordinal)) "" else " and polyserial", count_of(sum(ordinal), "column"),
    if (sum(ordinal) == 1L) "is" else "are"
  )
  x
}

# Each pair is estimated alone, so the matrix can be indefinite through no fault of the data.
latent_study <- function(data, ordinal) {
  found <- cpp_latent_correlations(data, ordinal, native_runtime())
  pairs <- all_edges(ncol(data))
  unknown <- is.nan(found$correlation[pairs]) | found$rows[pairs] < fewest_rows
  unobserved <- pairs[unknown, , drop = FALSE]
  found$correlation[rbind(unobserved, unobserved[, 2:1])] <- 0
  x <- new_study(
    as.character(seq_len(ncol(data))), as.double(nrow(data)),
    complete_unobserved(found$correlation, unobserved), rep(1, ncol(data)),
    unobserved = unobserved
  )
  if (!all(unknown)) {
    x <- with_pair_sizes(x, pairs[!unknown, , drop = FALSE], found$rows[pairs][!unknown])
  }
  regular <- cpp_leading_rank(x$correlation, singular_variance, native_runtime()) == ncol(data)
  if (regular) x else repair_study(x, cpp_negative_eigenvalue(x$correlation, native_runtime()))
}
