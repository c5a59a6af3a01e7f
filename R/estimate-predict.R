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
#' * Without `study`, every variable of such a combination is a standard score.
#' * Under `scale = "common"` all variables are in the common units. Where the study has no mean of
#'   its own, that of the studies that measured the variable stands in.
#' * A study given as a matrix has no means, so values are deviations from the mean.
#' * A study turned into normal scores is predicted in those scores.
#'
#' A message says when `newdata` is read as standard scores or deviations. The variances treat the
#' fitted model as known.
#'
#' @param object An estimate.
#' @param newdata A data frame, matrix or named vector of observations, matched by name. A variable
#'   is missing where it is `NA` or has no column. `NULL` takes the observations of `study`, or of
#'   an estimate from one study.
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
predict.ggm_estimate <- function(object, newdata = NULL, study = NULL, ...) {
  check_no_dots(...)
  units <- variable_units(object, study)
  values <- prediction_rows(object, newdata, study)
  gaps <- is.na(values)
  if (!is.null(newdata)) inform_assumed_units(object$graph$nodes, units, colSums(!gaps) > 0)
  by_column <- function(numbers) rep(numbers, each = nrow(values))
  moments <- conditional_moments(
    object$precision, (values - by_column(units$mean)) / by_column(units$sd)
  )
  values[gaps] <- (moments$mean * by_column(units$sd) + by_column(units$mean))[gaps]
  list(
    mean = values, variance = moments$variance * by_column(units$sd^2),
    standardised = object$graph$nodes[units$standardised]
  )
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

inform_assumed_units <- function(variables, units, given) {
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
# Rows with the same gaps share one factorisation.
conditional_moments <- function(precision, scores) {
  gaps <- is.na(scores)
  scores[gaps] <- 0
  pull <- as.matrix(scores %*% named_matrix(precision, colnames(scores), sparse = TRUE))
  variance <- scores * 0
  runtime <- native_runtime()
  incomplete <- which(rowSums(gaps) > 0)
  patterns <- vapply(incomplete, function(row) rlang::hash(which(gaps[row, ])), "")
  for (rows in split(incomplete, patterns)) {
    missing <- which(gaps[rows[1L], ])
    block <- sparse_block(precision, missing)
    scores[rows, missing] <- -cpp_sparse_solve(block, pull[rows, missing, drop = FALSE], runtime)
    spread <- cpp_sparse_inverse(block, runtime)$inverse$diagonal
    variance[rows, missing] <- rep(spread, each = length(rows))
  }
  list(mean = scores, variance = variance)
}
