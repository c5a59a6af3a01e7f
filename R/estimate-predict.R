#' Fill in missing variables from the observed ones
#'
#' For each row, the conditional mean and variance of its missing variables given those that it
#' has, under the fitted normal distribution. With a combination, this predicts variables that a
#' study never measured from what the other studies show about them.
#'
#' # Units and means
#'
#' Each study has its own means and, under `scale = "study"`, its own units.
#'
#' * With `study`, the variables that the study measured are in its units, about its means. Those
#'   that it never measured have neither, so they are standard scores: mean 0 and variance 1 in
#'   that study's population.
#' * Without `study`, a variable is in the studies' own units, with their pooled mean and standard
#'   deviation. If they don't agree, the error asks for `study`. They agree if each one's deviation
#'   is within a factor of 1.5 of the pooled one, and its mean within one deviation, beyond chance.
#'   A variable that is known only from correlation matrices is a standard score.
#' * Under `scale = "common"` all variables are in the common units. Where the study has no mean of
#'   its own, that of the studies that measured the variable stands in.
#' * A study given as a matrix has no means, so values are deviations from the mean.
#' * A study turned into normal scores is predicted in those scores.
#'
#' A message says when `newdata` is read as standard scores or deviations, and values that can't be
#' standard scores are refused. The variances treat the fitted model as known.
#'
#' @param object An estimate.
#' @param newdata A data frame, matrix or named vector of observations, matched by name. A variable
#'   is missing where it is `NA` or has no column. `NULL` takes the observations of `study`, or of
#'   an estimate from one study.
#' @param standardised `TRUE` to read and give every variable as a standard score.
#' @inheritParams adjacency_matrix
#' @return A list.
#'   * `mean`: a matrix with the rows of `newdata` and every variable of the model. Observed values
#'     are kept as they are.
#'   * `variance`: a matrix of the same shape, 0 where a value was observed.
#'   * `standardised`: the names of the variables that are standard scores.
#' @examples
#' fit <- select_stepwise(swiss)
#' predict(fit, data.frame(Education = c(5, 30), Catholic = c(90, NA)))
#'
#' # The second study lacks Fertility, which comes back as a standard score.
#' both <- combine_studies(list(a = swiss[1:30, ], b = swiss[31:47, -1]))
#' head(predict(both, study = "b")$mean)
#' @export
predict.ggm_estimate <- function(object, newdata = NULL, study = NULL, standardised = FALSE, ...) {
  check_no_dots(...)
  check_flag(standardised)
  rows <- scored_rows(object, newdata, study, standardised)
  moments <- conditional_moments(whole_precision(object), rows$scores)
  gaps <- is.na(rows$values)
  list(
    mean = replace(rows$values, gaps, in_units(moments$mean, rows$units)[gaps]),
    variance = moments$variance * rep(rows$units$sd^2, each = nrow(gaps)),
    standardised = object$graph$nodes[rows$units$standardised]
  )
}

# The rows' `values`, their `units`, and the standard `scores` that those give.
scored_rows <- function(x, newdata, study, standardised) {
  values <- prediction_rows(x, newdata, study)
  units <- variable_units(x, study, pooled = !standardised)
  by_column <- function(numbers) rep(numbers, each = nrow(values))
  if (standardised) {
    if (is.null(newdata)) values <- (values - by_column(units$mean)) / by_column(units$sd)
    units <- standard_units(ncol(values))
  }
  if (!is.null(newdata)) check_assumed_units(values, units, quiet = standardised)
  list(
    values = values, units = units, scores = (values - by_column(units$mean)) / by_column(units$sd)
  )
}

in_units <- function(scores, units) {
  scores * rep(units$sd, each = nrow(scores)) + rep(units$mean, each = nrow(scores))
}

# The rows to complete, with one column for each variable of the model.
prediction_rows <- function(x, newdata, study) {
  given <- if (is.null(newdata)) own_rows(x, study) else newdata_matrix(newdata)
  values <- matrix(NA_real_, nrow(given), length(x$graph$nodes))
  dimnames(values) <- list(rownames(given), x$graph$nodes)
  values[, match_variables(colnames(given), x$graph$nodes, "newdata")] <- given
  values
}

own_rows <- function(x, study) {
  if (is_combination(x) && is.null(study)) {
    abort_ggm("argument", c(
      "A combination has no rows of its own to complete.",
      i = "Give {.arg study}, {.arg newdata} or both."
    ))
  }
  source <- x$studies[[study_position(x, study %||% 1L)]]
  rows <- study_data(source, "predict() without `newdata`")
  colnames(rows) <- source$variables
  rows
}

newdata_matrix <- function(newdata) {
  if (is.vector(newdata, "numeric")) newdata <- t(newdata)
  rows <- numeric_matrix(newdata, "newdata")
  names <- colnames(rows) %||% paste0("V", seq_len(ncol(rows)))
  faulty <- names[colSums(is.infinite(rows)) > 0 | duplicated(names)]
  if (length(faulty) > 0) {
    abort_ggm("argument", c(
      "{.arg newdata} has repeated or infinite columns: {.val {few(faulty)}}.",
      i = "Give each variable once, with NA where it is missing."
    ), variables = faulty)
  }
  colnames(rows) <- names
  rows
}

# Values whose mean is this far from 0 are no standard scores, even for a single extreme individual.
farthest_standard_score <- 6

check_assumed_units <- function(values, units, quiet) {
  variables <- colnames(values)
  means <- colMeans(values, na.rm = TRUE)
  given <- !is.nan(means) & !quiet
  # Among many rows, the mean must be nearer.
  limit <- farthest_standard_score / pmin(sqrt(colSums(!is.na(values))), 3)
  raw <- variables[given & units$centred & abs(means) > limit * units$sd]
  if (length(raw) > 0) {
    abort_ggm("units", c(
      "The fit has no mean for {.val {few(raw)}}, and {.arg newdata} is far from 0 there.",
      i = "Give standard scores, as {.fn scale} makes, with {.code standardised = TRUE}."
    ), variables = raw)
  }
  scores <- variables[given & units$standardised]
  deviations <- variables[given & units$centred & !units$standardised]
  if (length(scores) > 0) {
    inform_ggm("units", c(
      "Reading {.val {few(scores)}} as {?a standard score/standard scores}: mean 0, variance 1.",
      i = "See {.code ?predict.ggm_estimate} for values in a study's own units."
    ))
  }
  if (length(deviations) > 0) {
    inform_ggm("units", c(
      "Reading {.val {few(deviations)}} as deviations from the mean.",
      i = "A study given as a matrix has no means."
    ))
  }
}

# For standard scores z, the gaps M have precision K[M, M] and mean -inverse(K[M, M]) K[M, O] z[O].
# Rows with the same gaps share one factorisation. With `observed_too`, each observed value is also
# replaced by its mean given the others. Any factors in `precision` are gaps in every row.
conditional_moments <- function(precision, scores, observed_too = FALSE) {
  variables <- seq_len(ncol(scores))
  factors <- length(precision$diagonal) - ncol(scores)
  if (factors > 0L) scores <- cbind(scores, matrix(NA_real_, nrow(scores), factors))
  gaps <- is.na(scores)
  scores[gaps] <- 0
  entries <- named_matrix(precision, colnames(scores), sparse = TRUE)
  pull <- as.matrix(scores %*% entries)
  variance <- scores * 0
  held <- if (observed_too) outer(rep(1, nrow(scores)), precision$diagonal)
  runtime <- native_runtime()
  for (rows in split(seq_len(nrow(gaps)), gap_patterns(gaps))) {
    missing <- which(gaps[rows[1L], ])
    if (length(missing) == 0L) next
    block <- sparse_block(precision, missing)
    scores[rows, missing] <- -cpp_sparse_solve(block, pull[rows, missing, drop = FALSE], runtime)
    spread <- cpp_sparse_inverse(block, runtime)$inverse$diagonal
    variance[rows, missing] <- rep(spread, each = length(rows))
    if (!observed_too) next
    links <- as.matrix(entries[, missing, drop = FALSE])
    lost <- rowSums(cpp_sparse_solve(block, links, runtime) * links)
    held[rows, ] <- rep(precision$diagonal - lost, each = length(rows))
  }
  if (observed_too) scores[!gaps] <- (scores - as.matrix(scores %*% entries) / held)[!gaps]
  lapply(list(mean = scores, variance = variance), function(x) x[, variables, drop = FALSE])
}

# For each row of a logical matrix, the number of its pattern, in order of appearance. Columns are
# read as binary digits, few enough at a time for the sums to be exact.
gap_patterns <- function(gaps) {
  patterns <- rep(1L, nrow(gaps))
  varying <- which(!colSums(gaps) %in% c(0, nrow(gaps)))
  for (columns in split(varying, (seq_along(varying) - 1L) %/% 20L)) {
    keys <- patterns * 2^20 + drop(gaps[, columns, drop = FALSE] %*% 2^(seq_along(columns) - 1))
    patterns <- match(keys, unique(keys))
  }
  patterns
}
