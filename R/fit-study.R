# The maximum-likelihood precision matrix of one study's correlations for the graph with `edges`.
fit_study <- function(x, edges) {
  require_fit(x, edges)$precision
}

require_fit <- function(x, edges) {
  fit <- try_fit_study(x, edges)
  if (fit$status != "converged") abort_no_fit(x, x$variables[fit$failed_nodes], fit$status)
  fit
}

# list(status, precision, log_det, failed_nodes), where `status` may report that there is no fit.
try_fit_study <- function(x, edges) {
  if (is.null(x$correlation)) {
    return(cpp_fit_rows(x$data, edges, native_runtime()))
  }
  cpp_fit_correlation(x$correlation, edges, native_runtime())
}

abort_no_fit <- function(x, variables, status) {
  remedy <- "Use a graph with fewer edges among these variables, or select_glasso()."
  if (status == "not_converged") abort_not_converged(remedy, variables)
  cause <- if (x$rows <= length(variables)) {
    "{x$rows} rows are too few for the edges among {.val {few(variables)}}."
  } else {
    "Some of {.val {few(variables)}} are linear combinations of the others."
  }
  abort_ggm(
    "no_fit", c("The graph has no maximum-likelihood fit.", x = cause, i = "{remedy}"),
    variables = variables
  )
}

abort_not_converged <- function(remedy, variables = NULL) {
  abort_ggm("not_converged", c(
    "The fit did not converge.",
    x = if (length(variables) > 0L) "It is too near singular for {.val {few(variables)}}.",
    i = "A fit may exist, but nearly collinear variables or a dense graph make it hard to reach.",
    i = "{remedy}"
  ), variables = variables)
}
