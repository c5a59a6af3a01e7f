#' How well does the whole procedure predict?
#'
#' Repeats everything that made an estimate, with its selection and tuning, without some of the
#' data, and scores the result on what was left out. Run it on fits by several methods, after the
#' same `set.seed()`, to compare them on your own data.
#'
#' A held-out study is scored in its own standard units, on the variables that the other studies
#' have. Held-out rows are standardised by the rest of their study. The repeats run under the
#' current [future::plan()].
#'
#' @param fit An estimate of at most 5,000 variables.
#' @param by A string: `"study"` holds out whole studies, or whole clusters, and so asks how well a
#'   new study is predicted. `"rows"` holds out a share of every study's individuals, and needs
#'   their observations. `NULL` means `"study"` where there are several.
#' @param folds A whole number: the parts that are held out in turn. Up to that many studies are
#'   each held out alone. `NULL` means 10 for studies and 5 for rows.
#' @param ... Must be empty.
#' @return A list of class `ggm_validation`.
#'
#'   * `log_likelihood`: the normal log-likelihood of a held-out individual, above that under
#'     independence.
#'   * `r_squared`: the share of a held-out value's variance that the individual's other values
#'     predict.
#'   * `folds`: a data frame with both of these for each `fold` and `study`, with its `n` and its
#'     number of `variables`.
#' @examples
#' halves <- split(USJudgeRatings[-1], rep_len(1:2, 43))
#' set.seed(1)
#' cross_validate(combine_studies(halves, method = "penalised"), by = "rows")
#' @export
cross_validate <- function(fit, by = NULL, folds = NULL, ...) {
  check_no_dots(...)
  check_estimate(fit, "fit")
  check_size(length(fit$graph$nodes), pair_table_limit, "Cross-validation", "Use fewer variables.")
  studies <- independent_studies(fit$studies)
  clusters <- study_clusters(studies)
  by <- match_choice(
    by %||% if (length(clusters) > 1L) "study" else "rows", c("study", "rows"), "by"
  )
  folds <- folds %||% if (by == "study") 10L else 5L
  check_count(folds, min = 2)
  held <- if (by == "study") held_studies(clusters, folds) else held_rows(studies, folds)
  parts <- map_replicates(held, validator(fit, if (by == "study") score_studies else score_rows))
  failed <- vapply(parts, is.character, NA)
  if (any(failed)) {
    abort_ggm(
      "failed", c("Fold {which(failed)[1L]} could not be fitted.", x = "{parts[failed][[1L]]}")
    )
  }
  table <- cbind(
    fold = rep(seq_along(parts), vapply(parts, nrow, 0L)), do.call(rbind, unname(parts))
  )
  average <- function(values) stats::weighted.mean(values, table$n, na.rm = TRUE)
  structure(class = "ggm_validation", list(
    log_likelihood = average(table$log_likelihood),
    r_squared = 1 - sum(table$errors) / sum(table$squares),
    folds = table[!names(table) %in% c(
      "errors", "squares"
    )], by = by, method = fit$method, format_version = format_version
  ))
}

validator <- function(fit, score) {
  force(fit)
  force(score)
  function(held) {
    tryCatch(
      suppressWarnings(suppressMessages(score(fit, held)), "ggmcombine_warning"),
      ggmcombine_error = conditionMessage
    )
  }
}

# For each fold, the positions of its studies.
held_studies <- function(clusters, folds) {
  if (length(clusters) < 2L) {
    abort_ggm("too_few_studies", c(
      "There is only one independent study or cluster, so none can be held out.",
      i = 'Use {.code by = "rows"}.'
    ))
  }
  fold <- seq_along(clusters)
  if (length(fold) > folds) fold <- sample(rep_len(seq_len(folds), length(fold)))
  unname(lapply(split(clusters, fold), unlist))
}

# For each fold, the rows that it holds of each study.
held_rows <- function(studies, folds) {
  own <- lapply(studies, function(x) {
    rows <- nrow(study_data(x, "Cross-validation by rows"))
    check_number(folds, max = rows, arg = "folds")
    sample(rep_len(seq_len(folds), rows))
  })
  lapply(seq_len(folds), function(fold) lapply(own, function(x) which(x == fold)))
}

score_studies <- function(fit, held) {
  again <- repeat_without(fit, held)
  do.call(rbind, lapply(held, function(k) {
    x <- fit$studies[[k]]
    known <- intersect(x$variables, again$graph$nodes)
    blocks <- if (length(known) > 1L) {
      x <- study_columns(x, known)
      study_blocks(x, match(known, again$graph$nodes), NULL, FALSE, native_runtime())
    }
    score_blocks(again, blocks, names(fit$studies)[k], study_individuals(x))
  }))
}

score_rows <- function(fit, held) {
  studies <- independent_studies(fit$studies)
  training <- Map(function(x, rows) {
    with_cluster(with_spent_rows(study_rows(x, -rows), x$spent), x$cluster %||% NA)
  }, studies, held)
  again <- repeat_on_studies(fit, training)
  labels <- names(studies) %||% "all"
  do.call(rbind, lapply(seq_along(studies), function(k) {
    x <- studies[[k]]
    # Normal scores are standard as they are.
    units <- if (is_normal_scores(x)) x else training[[k]]
    scores <- t((t(x$data[held[[k]], , drop = FALSE]) - units$mean) / study_ml_sd(units))
    places <- match(x$variables, again$graph$nodes)
    blocks <- lapply(split(seq_len(nrow(scores)), gap_patterns(is.na(scores))), function(rows) {
      seen <- !is.na(scores[rows[1L], ])
      root <- scores[rows, seen, drop = FALSE] / sqrt(length(rows))
      list(variables = places[seen], n = length(rows), root = root)
    })
    score_blocks(again, blocks, labels[k], nrow(scores))
  }))
}

# With P the inverse of the correlations, a variable's error is (P x)_j / P_jj.
score_blocks <- function(fit, blocks, study, n) {
  runtime <- native_runtime()
  variables <- sort(unique(unlist(lapply(blocks, `[[`, "variables"))))
  correlation <- if (length(variables) > 0L) fitted_correlations(fit, variables)
  sums <- rowSums(vapply(blocks, function(block) {
    places <- match(block$variables, variables)
    own <- correlation[places, places, drop = FALSE]
    inverse <- cpp_inverse(own, runtime)
    pulls <- cpp_tcrossprod(block$root, inverse, runtime)
    total <- sum(block$root^2)
    misfit <- 2 * sum(log(diag(cpp_lower_factor(own, runtime)))) + sum(pulls * block$root)
    block$n * c(1, (total - misfit) / 2, sum(colSums(pulls^2) / diag(inverse)^2), total)
  }, numeric(4L)))
  data.frame(
    study = study, n = n, variables = length(variables), log_likelihood = sums[2L] / sums[1L],
    r_squared = 1 - sums[3L] / sums[4L], errors = sums[3L], squares = sums[4L]
  )
}

#' @export
print.ggm_validation <- function(x, ...) {
  folds <- x$folds
  spread <- function(values, digits) {
    means <- rowsum(values * folds$n, folds$fold) / rowsum(folds$n, folds$fold)
    paste(format_fixed(range(means, na.rm = TRUE), digits), collapse = " to ")
  }
  writeLines(c(
    sprintf("Cross-validation by %s, in %s", x$by, count_of(max(folds$fold), "fold")),
    format_fields(c(
      Method = x$method,
      `Log-likelihood` = sprintf(
        "%s for each individual, above independence (folds: %s)",
        format_fixed(x$log_likelihood, 2L), spread(folds$log_likelihood, 2L)
      ),
      `R squared` = sprintf(
        "%s, of each variable on the others (folds: %s)", format_fixed(x$r_squared),
        spread(folds$r_squared, 3L)
      )
    ))
  ))
  invisible(x)
}
