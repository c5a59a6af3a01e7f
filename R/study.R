# Above this many variables, a study of complete rows computes correlations only when asked.
stored_correlation_limit <- 2500L

# Fewer rows than this say nothing about a correlation.
fewest_rows <- 3L

# variables:   the names.
# n:           the sample size for tests and criteria; below `rows` when values are missing.
# rows:        the number of individuals.
# correlation: complete and positive semidefinite, with no names; read it by study_correlation().
# sd, mean:    in the user's units, with divisor n - 1. `mean` is NULL without observations.
# data:        the observations as a numeric matrix, or NULL. It may hold NA.
# unobserved:  the pairs with no data, as edges. Their correlations are filled in, not measured.
# transform:   "none", or "normal_scores" when `data`, `sd` and `mean` are those of the scores.
# named:       FALSE when the input had no names, so that `variables` are made up.
# notes:       what was done to the input, as sentences named by their kind.
# pair_n:      for a matrix whose pairs differ in size, those sizes; `rows` is the largest.
# size_shares: where pairs differ in size, below 1 for a variable that has far fewer than `n`.
# cluster:     the paper or laboratory that it came from, where one was given.
# characteristics: a list of values that describe the study, from the columns of a sheet.
# spent:       the degrees of freedom that covariates took from `n` and `rows`.
# ordinal:     for latent correlations, which variables are in ordered categories.
# reliability: for correlations corrected for attenuation, that of each variable.
# raw:         in either of those cases, the observations, which are then not in `data`.
# read_as:     phrases that say how the input was read.
# regular:     TRUE where reading the input found no collinear variables: no method need look again.
new_study <- function(variables, n, correlation, sd, mean = NULL, data = NULL, rows = n,
                      unobserved = no_edges, transform = "none", named = TRUE,
                      notes = character()) {
  x <- list(
    variables = variables, n = n, rows = rows, correlation = correlation, sd = sd, mean = mean,
    data = data, unobserved = unobserved, transform = transform, named = named, notes = notes,
    format_version = format_version
  )
  class(x) <- "ggm_study"
  x
}

#' One study
#'
#' Checks observations, or a covariance or correlation table with its sample size, and holds them
#' in the form that every method reads. A method that is given a data frame or matrix calls
#' `study()` on it, so call it yourself to give a matrix, to set an option, or to check once for
#' several methods. Print the result to see how it was read.
#'
#' @section Observations:
#' Every column must be numeric, ordered or logical, and must vary. Empty rows are dropped. Columns
#' with fewer than 3 values are left out with a message, as is the column of row numbers that
#' [write.csv()] adds. Values that a file from haven declares as missing are `NA`.
#'
#' A warning names what looks like a code for a missing value, an identifier, one row far from all
#' others or, among up to 300 variables, a total or mean of other columns.
#'
#' @section Ordered and logical columns:
#' Each is taken to be a normal variable cut into categories. Its correlations are polychoric or
#' polyserial, by the two-step estimate of Olsson (1979), from the rows that have both variables. An
#' empty cell in a two-by-two table gets half a row, as in lavaan. If the matrix is indefinite it is
#' repaired, with a message.
#'
#' These correlations are less precise than Pearson's. Standard errors and combinations use their
#' own variances, and a selector for one study uses a sample size that is lower by their mean ratio.
#' Such a study has at most 1,000 variables, each with at most 255 levels, and can't be tuned by
#' resampling its rows.
#'
#' @section Covariates:
#' `adjust` regresses covariates out of every variable. Each degree of freedom that they take lowers
#' `n` by one. Rows that lack a covariate are left out. Normal scores are taken first, and ordinal
#' columns are adjusted on their latent scale. A matrix can be adjusted for some of its own
#' variables.
#'
#' @section Missing values:
#' `NA` and `NaN` are taken as missing at random, and every other value is used. A message says
#' which of three estimates was made:
#'
#' * Maximum likelihood, by the EM algorithm, where it exists. That needs well more rows than
#'   variables, but no complete row.
#' * Otherwise, with more rows than variables, EM in which the gaps are predicted from a covariance
#'   that is shrunk towards its diagonal, with the weight of 0.3 rows for each variable.
#' * With no more rows than variables, each gap is predicted from the other values in its column,
#'   weighting rows by how alike they are over all variables. The correlations of the filled table
#'   are multiplied by 0.9999, which makes them positive definite.
#'
#' The shrinkage in the second and third acts only on the predictions, so complete columns keep
#' their correlations. A pair with fewer than 3 rows in common is unobserved.
#'
#' [fit_graph()], [combine_studies()] and every standard error use the values that each row has, and
#' take only the means and standard deviations from this estimate. The selectors for one study need
#' one matrix and one size. For them `n` is an effective size: the number of complete rows that
#' would give about the same rate of false edges. A variable with under 70% of the best one's
#' information does not lower it. Its own pairs are weakened instead, until their errors are those
#' of that size.
#'
#' With missing values, a study has at most 10,000 variables, and at most 2,500 unless its rows are
#' that few.
#'
#' @section Matrices:
#' `cov` has divisor `n - 1`, as [cov()] gives it. Its names may be on either side, or in the first
#' column of a data frame. One triangle may be `NA`, and so may the diagonal of a correlation
#' matrix. Triangles whose correlations differ by at most 0.01 are averaged. A variable with no
#' value off the diagonal counts as unmeasured.
#'
#' Any other `NA` marks an unobserved pair, which gets no edge from this study. Such cells are
#' filled by the completion of largest determinant, which leaves the reported cells as they are.
#'
#' A matrix with a negative eigenvalue is not the covariance of any data. `indefinite = "repair"`
#' shrinks all correlations towards zero by one share. It is the share that moves them by their
#' standard errors, in the mean square, up to a half; or, if more, the share that turns the negative
#' eigenvalue into its opposite. A singular matrix from `n` no greater than the number of variables
#' needs no repair, even when it was saved with rounding. A full-rank one with such an `n` is an
#' error.
#'
#' @section Tables of correlations:
#' `cor` takes what `cov` takes, never reads the diagonal, and also takes:
#'
#' * A journal's table, from [read.csv()] or `readxl::read_excel()`. It may have either triangle,
#'   with or without a diagonal; stars, typeset minus signs and intervals in brackets; numbered or
#'   shortened headers; and notes. Rows or columns of means, reliabilities and the like are left
#'   out. Those of `SD` give the units, and those of `N` the sample size.
#' * SPSS's matrix data, with `ROWTYPE_`, and the table that its Correlations procedure prints. Both
#'   hold `n`.
#' * A table with a row for each pair, as [as_studies()] describes it.
#' * A list with the matrix in `r`, `rho`, `cor` or `correlations` and the size in `n` or `n.obs`,
#'   such as the result of `psych::corr.test()` or `Hmisc::rcorr()`.
#'
#' @param data A data frame or matrix of observations, with a row for each individual.
#' @param cov A covariance or correlation matrix, as a matrix or a data frame.
#' @param cor A table of correlations, as a matrix, a data frame or a list: see below.
#' @param n A number of at least 3: the sample size behind `cov` or `cor`. Or a matrix with the size
#'   of each pair, which is used as the sizes of rows with missing values are.
#' @param triangle `"both"`, or `"lower"` or `"upper"` to read one triangle of a table whose other
#'   holds something else.
#' @param adjust A one-sided formula such as `~ age + batch`, or a character vector of column names:
#'   covariates to regress out. They are no part of the graph.
#' @param transform `"none"`, or `"normal_scores"` for skewed observations. That replaces each
#'   value by `qnorm(rank / (m + 1))`, where `m` counts the values in its column and ties share
#'   their mean rank. No increasing transformation of a column then changes a result, and
#'   covariances are those of the scores.
#' @param indefinite `"error"` or `"repair"`: what to do when a matrix has a negative eigenvalue.
#' @param ... Must be empty.
#' @return A `ggm_study`: a list that includes `variables` (the names), `rows` (the number of
#'   individuals) and `n` (the sample size that tests and criteria use).
#' @references Olsson, U. (1979). Maximum likelihood estimation of the polychoric correlation
#'   coefficient. *Psychometrika*, 44(4), 443-460.
#' @seealso [as_studies()] for several studies, and [split_study()].
#' @examples
#' study(swiss)
#' study(cov = cor(swiss), n = 47)
#' study(rock, transform = "normal_scores")
#' study(iris, adjust = ~Species)
#' study(data.frame(mpg = mtcars$mpg, gears = ordered(mtcars$gear), manual = mtcars$am == 1))
#'
#' printed <- read.csv(text = c(
#'   "Variable, M,  SD,  1,     2,      3",
#'   "1. Sleep, 6.9, 1.1, (.88),       ,",
#'   "2. Mood,  3.4, 0.8, .41**, (.79), ",
#'   "3. Load,  4.1, 0.7, -.20*, -.33**, (.91)"
#' ))
#' study(cor = printed, n = 120)
#' @export
study <- function(data = NULL, cov = NULL, n = NULL, transform = c("none", "normal_scores"),
                  indefinite = c("error", "repair"), cor = NULL,
                  triangle = c("both", "lower", "upper"), adjust = NULL, ...) {
  check_no_dots(...)
  transform <- match_choice(transform, c("none", "normal_scores"))
  indefinite <- match_choice(indefinite, c("error", "repair"))
  triangle <- match_choice(triangle, c("both", "lower", "upper"))
  if (is.null(data) + is.null(cov) + is.null(cor) != 2L) {
    abort_ggm("argument", "Give either {.arg data}, or {.arg cov} or {.arg cor} with {.arg n}.")
  }
  if (is.null(data)) {
    check_no_transform(transform)
    x <- if (is.null(cor)) {
      read_matrix(cov, n, indefinite, triangle)
    } else {
      read_correlations(cor, n, triangle, indefinite)
    }
    x <- adjust_matrix(x, adjust)
  } else if (is.null(n) && triangle == "both") {
    x <- read_rows(data, transform, adjust)
  } else {
    abort_ggm("argument", c(
      "{.arg n} and {.arg triangle} go with {.arg cov} or {.arg cor}, and this is {.arg data}.",
      i = "Use {.code study(cov = , n = )} or {.code study(cor = , n = )} for a matrix, and
           {.code study(data)} for observations."
    ))
  }
  if (length(x$notes) > 0) inform_notes(x$notes)
  x$regular <- x$regular %||% is_regular(x)
  x
}

as_study <- function(x) {
  if (inherits(x, "ggm_study")) {
    return(x)
  }
  if (is.list(x) && !is.data.frame(x)) {
    abort_ggm("argument", c(
      "{.arg x} must be one study, data frame or matrix, not {describe_value(x)}.",
      i = "For several studies, use {.fn combine_studies}."
    ))
  }
  study(x)
}

# The names of `count` variables: those given, or V1, V2 and so on.
variable_names <- function(names, count) {
  if (is.null(names)) {
    return(paste0("V", seq_len(count)))
  }
  if (anyNA(names) || !all(nzchar(names))) {
    blank <- as.character(which(is.na(names) | names == ""))
    abort_ggm("names", c(
      "Column{?s} {few(blank)} {?has/have} no name.",
      i = "Name every variable."
    ), columns = blank)
  }
  if (anyDuplicated(names)) {
    repeated <- unique(names[duplicated(names)])
    abort_ggm("names", c(
      "Duplicate variable name{?s}: {.val {few(repeated)}}.",
      i = "Variables are matched by name, so give each its own."
    ), variables = repeated)
  }
  as.character(names)
}
