#' How stable is each edge?
#'
#' Both functions repeat the whole analysis, selection included, on altered data.
#' `bootstrap_edges()` resamples within each study: by random weights on its rows, as in the
#' Bayesian bootstrap, or for a matrix by a Wishart draw around it. `leave_one_out()` drops each
#' study in turn.
#'
#' Under random effects the studies keep their weights, and each is resampled as if it had that many
#' individuals. A composition resamples at full size, since its selectors see each study whole. In
#' both cases the spread of each edge is then scaled to the edge's own variance between studies.
#'
#' The bootstrap keeps the number of factors, and the penalties of a penalised joint fit, as they
#' are.
#'
#' Resampling adds noise to data that already have their own, so weak false edges turn up more
#' often than they would in new studies. Read the frequencies as a ranking, not as probabilities.
#'
#' The repeats run under the current [future::plan()], and report progress through progressr.
#' `set.seed()` fixes the result under any plan.
#'
#' @param fit An estimate; for `leave_one_out()`, from two or more studies.
#' @param replicates A whole number: how many resamples.
#' @param level A number between 0 and 1: the coverage of the percentile intervals.
#' @param ... Must be empty.
#' @return A data frame of class `ggm_stability`, with a row for each pair that has an edge in the
#'   fit or in any repeat:
#'
#'   * `from`, `to`, `selected`, `partial_correlation`: the pair, as in the fit.
#'   * `frequency`: the share of repeats that select it, among those that observe it.
#'   * `lower`, `upper`: the percentile interval of its partial correlation, counting 0 where it is
#'     not selected; for `leave_one_out()`, the range.
#'   * `changed_by`, for `leave_one_out()`: the studies without which the verdict differs, or the
#'     pair is unobserved.
#'
#'   The attribute `"estimates"` is the matrix of partial correlations, pairs by repeats. A repeat
#'   that fails draws a warning, is `NA` there, and is counted in the attribute `"failed"`.
#' @examples
#' fit <- combine_studies(split(iris[1:4], iris$Species))
#' set.seed(1)
#' bootstrap_edges(fit, replicates = 20)
#' leave_one_out(fit)
#' @export
bootstrap_edges <- function(fit, replicates = 200, level = 0.95, ...) {
  check_no_dots(...)
  check_estimate(fit, "fit")
  check_count(replicates, min = 2)
  check_number(level, 0, 1, open = TRUE)
  model <- if (rests_on_blocks(fit)) observed_model(fit)
  repeats <- map_replicates(seq_len(replicates), repeater(fit, repeat_on_resample, model))
  if (is_combination(fit)) repeats <- with_edge_variances(repeats, fit, !is.null(model))
  summarise_repeats(fit, repeats, level, paste(format_count(replicates), "bootstrap resamples"))
}

#' @rdname bootstrap_edges
#' @export
leave_one_out <- function(fit, ...) {
  check_no_dots(...)
  check_estimate(fit, "fit")
  if (length(fit$studies) < 2L) {
    abort_ggm("argument", c(
      "{.arg fit} has one study, so there is none to leave out.",
      i = "Use {.fn bootstrap_edges}."
    ))
  }
  labels <- names(fit$studies)
  repeats <- map_replicates(seq_along(labels), repeater(fit, repeat_without))
  names(repeats) <- labels
  table <- summarise_repeats(fit, repeats, 1, "leaving out each study in turn")
  estimates <- attr(table, "estimates")
  changed <- is.na(estimates) | (estimates != 0) != table$selected
  changed[, vapply(repeats, is.character, NA)] <- FALSE
  table$changed_by <- vapply(seq_len(nrow(table)), function(k) toString(labels[changed[k, ]]), "")
  table
}

# A task that gives the edges of one repeat, by position in `fit`, or the message of its error.
repeater <- function(fit, redo, model = NULL) {
  force(fit)
  force(redo)
  force(model)
  function(task) {
    tryCatch(
      {
        again <- suppressWarnings(suppressMessages(redo(fit, task, model)), "ggmcombine_warning")
        ends <- match(again$graph$nodes, fit$graph$nodes)
        from <- ends[again$graph$edges[, 1L]]
        to <- ends[again$graph$edges[, 2L]]
        list(
          keys = edge_keys(oriented_pairs(from, to), length(fit$graph$nodes)),
          values = edge_partial_correlations(again$precision)
        )
      },
      ggmcombine_error = conditionMessage
    )
  }
}

# FALSE where a selector must be handed studies.
rests_on_blocks <- function(fit) {
  is.null(fit$selector) || (is_combination(fit) && is.null(fit$selections))
}

# Resampling would add its own noise to the scatter between studies, so the weights and each edge's
# variance keep their estimates.
repeat_on_resample <- function(fit, task, model) {
  if (!is.null(model)) {
    return(repeat_on_blocks(fit, resample_model(model)))
  }
  resampled <- lapply(independent_studies(fit$studies), resample_study)
  if (!is_combination(fit)) {
    return(repeat_on_studies(fit, resampled))
  }
  heterogeneity <- in_current_format(fit)$heterogeneity
  compose_studies(like_studies(resampled, fit$studies), fit$selector$args, heterogeneity)
}

# `samples`, one for each independent study, arranged as `studies` are.
like_studies <- function(samples, studies) {
  if (is.null(attr(studies, "parent"))) {
    return(new_studies(samples, variables = studies_variables(studies)))
  }
  split_study(samples[[1L]], lapply(studies, `[[`, "variables"))
}

# The whole procedure of `fit`, on other `samples` of its independent studies.
repeat_on_studies <- function(fit, samples) {
  if (is_combination(fit)) {
    return(repeat_combination(fit, like_studies(samples, fit$studies)))
  }
  stats::update(fit, studies = samples[[1L]])
}

repeat_on_blocks <- function(fit, model) {
  args <- fit$selector$args
  constraints <- if (!is.null(args)) combination_constraints(fit$studies, args)
  again <- if (is.null(args)) {
    fit_joint(model, fit$graph$edges)
  } else if (inherits(fit, "ggm_penalised")) {
    fit_penalised(model, constraints, fit$lambda, fit$ridge, model_fit(model, fit))
  } else {
    ratios <- fit$variance_ratios %||% no_variance_ratios
    start <- starting_factors(model, constraints, list(factors = ncol(estimate_loadings(fit))))
    found <- search_joint(model, constraints, args$ebic_gamma, ratios = ratios, start = start)
    shrink_joint(model, found, fit$shrinkage)
  }
  check_joint_fit(model, again, "Use fewer edges.")
  list(graph = new_graph(model$variables, again$precision$edges), precision = again$precision)
}

# Resampled blocks vary as tau says, and resampled studies only by sampling. Each edge of the fit is
# given its own variance, by scaling its distance from the estimate on Fisher's z.
with_edge_variances <- function(repeats, fit, by_blocks) {
  own <- judge_edges(fit)
  factors <- sqrt(own$variance / if (by_blocks) own$modelled else own$sampling)
  keys <- edge_keys(fit$graph$edges, length(fit$graph$nodes))
  centres <- atanh(edge_partial_correlations(fit$precision))
  lapply(repeats, function(again) {
    if (is.character(again)) {
      return(again)
    }
    shared <- which(again$keys %in% keys[!is.na(factors)])
    edge <- match(again$keys[shared], keys)
    distances <- atanh(again$values[shared]) - centres[edge]
    again$values[shared] <- tanh(centres[edge] + factors[edge] * distances)
    again
  })
}

repeat_without <- function(fit, task, model) {
  repeat_combination(fit, fit$studies[-task])
}

repeat_combination <- function(fit, studies) {
  if (is.null(fit$selector)) {
    return(fit_graph(studies, observed_part(fit$graph, studies), fit$effects, fit$scale))
  }
  args <- fit$selector$args
  args[c("force", "forbid")] <- lapply(args[c("force", "forbid")], observed_part, studies)
  run_combination(studies, args)
}
