# Covariates that are regressed out, and are no part of the graph.

# The names of the columns that `adjust` uses.
adjusted_names <- function(adjust) {
  if (is.null(adjust)) {
    return(NULL)
  }
  one_sided <- inherits(adjust, "formula") && length(adjust) == 2L
  names <- if (one_sided) all.vars(adjust) else adjust
  if (!is.character(names) || length(names) == 0L || anyNA(names)) {
    abort_argument(adjust, "adjust", "a formula such as `~ age + batch`, or names of columns")
  }
  names
}

# data:       the other columns, in the rows that have every covariate.
# regressors: orthonormal columns that span the covariates, given the mean.
split_covariates <- function(data, adjust) {
  names <- adjusted_names(adjust)
  table <- as.data.frame(if (is.data.frame(data)) data else numeric_matrix(data, "data"))
  covariates <- table[match_variables(names, names(table), "adjust")]
  covariates <- list2DF(lapply(covariates, covariate_values))
  known <- stats::complete.cases(covariates)
  check_row_count(sum(known), length(table) - length(names))
  design <- qr(cbind(1, covariate_design(covariates[known, , drop = FALSE], adjust)))
  others <- table_columns(table, !names(table) %in% names)
  list(
    data = if (all(known)) others else table_rows(others, which(known)),
    regressors = qr.Q(design)[, seq_len(design$rank)[-1L], drop = FALSE],
    notes = c(no_covariates = if (!all(known)) {
      sprintf("Left out %s with a missing covariate.", count_of(sum(!known), "row"))
    })
  )
}

# SPSS stores a grouping as numbers that all have labels.
covariate_values <- function(column) {
  labels <- attr(column, "labels", exact = TRUE)
  if (is.numeric(column)) column <- declared_values(column)
  if (is.character(column)) {
    recover_numbers(column) %||% factor(tidy_labels(column))
  } else if (!is.null(labels) && all(column %in% c(labels, NA))) {
    droplevels(factor(column, labels, names(labels)))
  } else {
    column
  }
}

covariate_design <- function(covariates, adjust) {
  # model.matrix() refuses a factor with one level, and a study may lie in one batch.
  alike <- vapply(covariates, function(x) !is.numeric(x) && length(unique(x)) == 1L, NA)
  covariates[alike] <- 1
  if (is.character(adjust)) {
    names(covariates) <- paste0("x", seq_along(covariates))
    adjust <- ~.
  }
  frame <- stats::model.frame(adjust, covariates, na.action = stats::na.pass)
  design <- stats::model.matrix(adjust, frame)
  if (!all(is.finite(design))) abort_infinite(colnames(design)[colSums(!is.finite(design)) > 0])
  scale(design, scale = FALSE)
}

# Each column's residuals, about its own mean.
regress_out <- function(data, regressors, variables) {
  if (nrow(data) - ncol(regressors) < fewest_rows) {
    abort_ggm("too_few_rows", c(
      "{.arg adjust} takes {ncol(regressors)} degrees of freedom from {nrow(data)} rows.",
      i = "Adjust for fewer covariates. One stored as text or as a factor takes one for each value."
    ))
  }
  before <- apply(data, 2L, stats::sd, na.rm = TRUE)
  gapped <- colSums(is.na(data)) > 0
  for (columns in split(seq_along(gapped), seq_along(gapped) * gapped)) {
    rows <- !is.na(data[, columns[1L]])
    own <- data[rows, columns, drop = FALSE]
    residuals <- qr.resid(qr(cbind(1, regressors[rows, , drop = FALSE])), own)
    data[rows, columns] <- residuals + rep(colMeans(own), each = sum(rows))
  }
  explained <- apply(data, 2L, stats::sd, na.rm = TRUE)^2 < singular_variance * before^2
  if (any(explained)) abort_explained(variables[explained])
  data
}

abort_explained <- function(variables) {
  abort_ggm("constant", c(
    "The covariates explain all of {.val {few(variables)}}.",
    i = "Leave {cli::qty(variables)}{?it/them} out, or adjust for less."
  ), variables = variables)
}

# `x` as a sample of `spent` fewer individuals, as residuals are.
with_spent_rows <- function(x, spent) {
  if (is.null(spent) || spent == 0) {
    return(x)
  }
  x$spent <- spent + (x$spent %||% 0)
  if (!is.null(x$data)) x$sd <- x$sd * sqrt((x$rows - 1) / max(x$rows - spent - 1, 1))
  x$n <- max(x$n - spent, fewest_rows)
  x$rows <- max(x$rows - spent, fewest_rows)
  if (!is.null(x$pair_n)) x$pair_n <- pmax(x$pair_n - spent, fewest_rows) * (x$pair_n > 0)
  x
}

# The study of the other variables of a matrix, given those at `columns`.
partial_out <- function(x, columns) {
  given <- seq_along(x$variables)[columns]
  if (any(x$unobserved %in% given & !(x$unobserved[, 2:1] %in% given))) {
    abort_ggm("argument", c(
      "{.arg adjust} needs each covariate's correlation with every variable, and some are missing.",
      i = "Adjust for fewer covariates, or keep them as variables of the graph."
    ))
  }
  part <- study_columns(x, x$variables[-given])
  across <- x$correlation[given, -given, drop = FALSE]
  slopes <- qr.coef(qr(x$correlation[given, given, drop = FALSE]), across)
  explained <- crossprod(across, replace(slopes, is.na(slopes), 0))
  rest <- x$correlation[-given, -given, drop = FALSE] - explained
  if (any(diag(rest) < singular_variance)) {
    abort_explained(part$variables[diag(rest) < singular_variance])
  }
  part$sd <- part$sd * sqrt(diag(rest))
  part$correlation <- complete_unobserved(stats::cov2cor((rest + t(rest)) / 2), part$unobserved)
  part[c("notes", "named", "read_as")] <- list(x$notes, x$named, x$read_as)
  with_spent_rows(part, length(given))
}

describe_adjustment <- function(adjust) {
  paste("adjusted for", list_some(clip_names(adjusted_names(adjust))))
}

# Only a covariate that enters as it is can be partialled out of a matrix.
adjust_matrix <- function(x, adjust) {
  names <- adjusted_names(adjust)
  if (is.null(names) || is.character(x)) {
    return(x)
  }
  if (!is.character(adjust) && !all(all.names(adjust) %in% c("~", "+", names))) {
    abort_ggm("needs_rows", c(
      "Transformed covariates need the observations, and this is only a matrix.",
      i = "Name the covariates as they are, as in {.code adjust = ~ age + income}."
    ))
  }
  x <- partial_out(x, match_variables(names, x$variables, "adjust"))
  x$read_as <- c(x$read_as, describe_adjustment(adjust))
  x
}
