#' Change an estimate and fit it again
#'
#' With `graph`, fits that graph to the same studies, as [fit_graph()] does. Otherwise it repeats
#' the selection, with the arguments given in place of the old ones. The studies are those that the
#' estimate holds, so they need not still be in the workspace.
#'
#' @param object An estimate.
#' @param graph `NULL`, or a graph in any form that [fit_graph()] takes. A formula that starts with
#'   `.` changes the present graph: `~ . + a:b - c:d` adds one edge and drops another.
#' @param studies `NULL`, or other data in any form that the estimate's function takes, such as
#'   `object$studies[-3]`.
#' @param ... Named arguments of the function that made the estimate, or with `graph` of
#'   [fit_graph()].
#' @return An estimate.
#' @examples
#' fit <- combine_studies(as_studies(cooke16, indefinite = "drop"))
#' update(fit, ~ . + PBC:BEH)
#' update(fit, effects = "fixed")
#' update(fit, studies = fit$studies[1:20])
#' @importFrom stats update
#' @export
update.ggm_estimate <- function(object, graph = NULL, studies = NULL, ...) {
  changes <- list(...)
  check_named_list(changes, "...")
  studies <- studies %||% if (is_combination(object)) object$studies else object$studies[[1L]]
  if (is.null(graph) && !is.null(object$selector)) {
    args <- object$selector$args
    if (is_combination(object)) args <- combination_args(args, changes)
    return(run_selector(object$selector$name, studies, replace(args, names(changes), changes)))
  }
  check_no_factors(object, "A given graph", "Change `force` and `forbid` instead.")
  args <- list(graph = changed_graph(object$graph, graph))
  args <- c(args, unclass(object)[intersect(c("effects", "scale"), names(object))])
  run_selector("fit_graph", studies, replace(args, names(changes), changes))
}

# Passes `x` by name, so that a traceback does not print the data.
run_selector <- function(name, x, args) {
  do.call(name, c(list(quote(x)), args), envir = list2env(list(x = x), parent = topenv()))
}

# The stored arguments of a combination that still apply after `changes`.
combination_args <- function(args, changes) {
  own <- intersect(names(changes), unlist(method_arguments))
  if (!all(own %in% method_arguments[[args$method]])) args$method <- implied_method(own)
  if ("select" %in% names(changes)) args$select_args <- NULL
  method <- match_choice(changes[["method"]] %||% args$method, names(method_arguments), "method")
  args[!names(args) %in% setdiff(unlist(method_arguments), method_arguments[[method]])]
}

changed_graph <- function(present, graph) {
  term <- if (inherits(graph, "formula")) graph[[length(graph)]]
  if (!"." %in% all.names(term) || "." %in% present$nodes) {
    return(graph %||% present)
  }
  new_graph(present$nodes, changed_edges(present, term))
}

changed_edges <- function(present, term) {
  if (identical(term, quote(.))) {
    return(present$edges)
  }
  if (!is_operation(term, c("+", "-"))) {
    return(as_graph(term_sets(term, "graph"), present$nodes, "graph")$edges)
  }
  join <- if (is_operation(term, "+")) union_edges else setdiff_edges
  sides <- lapply(term[-1L], changed_edges, present = present)
  join(sides[[1L]], sides[[2L]], length(present$nodes))
}
