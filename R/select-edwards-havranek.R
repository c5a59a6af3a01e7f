edwards_havranek_limits <- c(variables = 40, pairs = 45, graphs = 50000)

#' Find the simplest graphs that the data accept
#'
#' The method of Edwards and Havranek divides all graphs into accepted and rejected ones, and so
#' shows whether the data single out one graph or leave several. `select_edwards_havranek()` fits
#' the minimal accepted graph with the best BIC, and `accepted_graphs()` lists them all.
#'
#' A graph is accepted when its deviance test against the complete graph, less any forbidden edges,
#' is not significant. Whatever contains an accepted graph is accepted, and whatever lies inside a
#' rejected one is rejected, without a test. Each round tests the minimal or the maximal undecided
#' graphs, whichever are fewer, and the maximal ones on a tie.
#'
#' # Limits
#' The method needs more rows than variables. It takes up to 45 pairs that are neither forced nor
#' forbidden, as 10 variables have, among up to 40 variables. For more, use [select_stepwise()].
#' It gives up with an error if it must hold more than 50,000 graphs at once.
#'
#' @inheritParams select_stepwise
#' @return `select_edwards_havranek()` gives a `ggm_estimate` of subclass `ggm_edwards_havranek`.
#'
#'   `accepted_graphs()` gives a data frame with a row for each minimal accepted graph, best first:
#'   its number of `edges`, its `deviance`, `df` and `p_value`, its `bic` less that of the graph
#'   it was tested against, and the `graph` itself in a list column.
#' @family selectors
#' @examples
#' fit <- select_edwards_havranek(swiss)
#' accepted <- accepted_graphs(fit)
#' accepted
#' accepted$graph[[1]]
#' @export
select_edwards_havranek <- function(x, alpha = 0.05, force = NULL, forbid = NULL, ...) {
  check_no_dots(...)
  check_number(alpha, 0, 1, open = TRUE)
  x <- study_for_selection(x)
  accepted <- minimal_accepted(
    x, edge_constraints(x$variables, force, forbid, x$unobserved), alpha
  )
  searched_estimate(
    x, accepted$edges[[1L]], "Edwards-Havranek search", "ggm_edwards_havranek",
    "select_edwards_havranek", list(alpha = alpha, force = force, forbid = forbid),
    accepted = accepted, alpha = alpha
  )
}

#' @rdname select_edwards_havranek
#' @param fit An estimate from `select_edwards_havranek()`.
#' @export
accepted_graphs <- function(fit, ...) {
  check_no_dots(...)
  check_class(fit, "ggm_edwards_havranek", "an estimate from select_edwards_havranek()")
  accepted <- fit$accepted
  table <- data.frame(
    edges = vapply(accepted$edges, nrow, 1L), deviance = accepted$deviance, df = accepted$df,
    p_value = stats::pchisq(accepted$deviance, accepted$df, lower.tail = FALSE), bic = accepted$bic
  )
  table$graph <- lapply(accepted$edges, new_graph, nodes = fit$graph$nodes)
  structure(table, class = c("ggm_accepted_graphs", class(table)))
}

#' @export
print.ggm_accepted_graphs <- function(x, ...) {
  shown <- as.data.frame(x)
  if (!is.null(shown$graph)) shown$graph <- describe_alternatives(shown$graph)
  shown[] <- lapply(shown, function(column) if (is.double(column)) signif(column, 3L) else column)
  print_first_rows(nrow(shown), function(rows) shown[rows, , drop = FALSE], most = 20L)
  invisible(x)
}

# Each graph by how it differs from the first.
describe_alternatives <- function(graphs) {
  vapply(graphs, function(graph) {
    first <- graphs[[1L]]
    size <- length(first$nodes)
    changes <- rbind(
      setdiff_edges(graph$edges, first$edges, size), setdiff_edges(first$edges, graph$edges, size)
    )
    if (nrow(changes) == 0L) "<first>" else toString(describe_changes(changes, first), width = 42L)
  }, "")
}

# list(edges, deviance, df, bic), each with an entry for every minimal accepted graph, best first.
minimal_accepted <- function(x, constraints, alpha,
                             max_graphs = edwards_havranek_limits[["graphs"]]) {
  what <- "The Edwards-Havranek search"
  remedy <- "Use select_stepwise(), or settle some pairs with force and forbid."
  check_search_size(x, constraints, edwards_havranek_limits, what, remedy)
  require_largest_fit(x, constraints, what, "Use select_fincs() or select_glasso().")
  free <- count_free_pairs(constraints, length(x$variables))
  critical <- stats::qchisq(alpha, seq_len(free), lower.tail = FALSE)
  found <- cpp_edwards_havranek(
    search_problem(x, constraints), critical, max_graphs, native_runtime()
  ) %||% abort_ggm("size_limit", c(
    "{what} met more than {format_count(max_graphs)} graphs on the border of the accepted ones.",
    i = "{remedy}"
  ))
  df <- free + nrow(constraints$force) - vapply(found$edges, nrow, 1L)
  bic <- found$deviances - df * edge_penalty("bic", x$n)
  best_first <- order(round(bic, 7))
  lapply(list(edges = found$edges, deviance = found$deviances, df = df, bic = bic), `[`, best_first)
}

#' @export
describe_method.ggm_edwards_havranek <- function(x) { # nolint: object_name_linter.
  count <- length(x$accepted$edges)
  paste0(
    if (count == 1L) "the only" else paste("the best by BIC of", count), " minimal accepted graph",
    if (count > 1L) "s", " at level ", format(x$alpha)
  )
}
