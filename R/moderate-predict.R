#' The network at given values of the moderators
#'
#' Each edge's mean partial correlation in studies with the given characteristics, from the
#' regressions of [moderate()]. They are linear, so values far from the studies' own are not to be
#' trusted, and any beyond -1 to 1 are cut off there.
#'
#' @param object A result of [moderate()].
#' @param newdata A data frame with a column for each moderator, and a row for each network wanted.
#'   `NULL` takes each level of the first moderator, or its 10th and 90th percentiles, with the
#'   others at their median or commonest value.
#' @param ... Must be empty.
#' @return A data frame with a row for each row of `newdata` and each edge: the moderators, `from`,
#'   `to`, `partial_correlation`, `std_error`, and the `lower` and `upper` limits of the mean.
#' @examples
#' fit <- combine_studies(as_studies(cooke16, indefinite = "drop"))
#' predict(moderate(fit, ~ log(n)), data.frame(n = c(100, 400)))
#' @export
predict.ggm_moderation <- function(object, newdata = NULL, ...) {
  check_no_dots(...)
  values <- moderator_values(object, newdata)
  edges <- object$graph$edges
  setting <- rep(seq_len(nrow(values)), each = nrow(edges))
  list2DF(c(
    lapply(values, `[`, setting),
    edge_frame(edges[rep(seq_len(nrow(edges)), nrow(values)), , drop = FALSE], object$graph$nodes),
    predicted_edges(object, values)
  ))
}

# For each row of `values` in turn, and each edge.
predicted_edges <- function(x, values) {
  rows <- t(moderator_rows(x$coding, values))
  found <- t_columns(regress_effects(x$table, x$coding$design, rows, x$variance), x$level)
  bounded <- function(values) pmin(pmax(values, -1), 1)
  list(
    partial_correlation = bounded(found$estimate), std_error = found$std_error,
    lower = bounded(found$lower), upper = bounded(found$upper)
  )
}

moderator_values <- function(x, newdata) {
  known <- x$coding$values
  if (is.null(newdata)) {
    return(typical_values(known, names(known)[1L], contrasting_values(known[[1L]])))
  }
  if (!is.list(newdata) || !all(names(known) %in% names(newdata)) || NROW(newdata[[1L]]) == 0L) {
    abort_argument(newdata, "newdata", paste("a data frame with", toString(names(known))))
  }
  values <- lapply(as.data.frame(newdata, check.names = FALSE)[names(known)], characteristic_values)
  list2DF(Map(like_moderator, values, known, names(known)))
}

# `values` in the type and the spelling of the `known` ones.
like_moderator <- function(values, known, name) {
  if (is_grouping(known)) {
    values <- known[match(label_keys(paste(values)), label_keys(paste(known)))]
  }
  if (anyNA(values) || is.numeric(values) != is.numeric(known)) {
    abort_ggm("argument", c(
      "{.arg newdata} has a value of {.val {name}} that is missing, or unlike the studies' own.",
      i = "They have {.val {few(sort(unique(known)))}}."
    ), variables = name)
  }
  values
}

is_grouping <- function(values) {
  is.character(values) || is.factor(values) || is.logical(values)
}

contrasting_values <- function(values) {
  ends <- if (!is_grouping(values)) unique(stats::quantile(values, c(0.1, 0.9), FALSE, FALSE, 1L))
  if (length(ends) == 2L) ends else if (is.null(ends)) sort(unique(values)) else range(values)
}

# A row for each of the `values` of the moderator `name`.
typical_values <- function(known, name, values) {
  typical <- lapply(known, function(own) {
    middle <- if (is_grouping(own)) {
      own[which.max(tabulate(match(own, own)))]
    } else {
      sort(own)[ceiling(length(own) / 2)]
    }
    rep(middle, length(values))
  })
  typical[[name]] <- values
  list2DF(typical)
}
