# The one constructor of estimates.
#
# precision: list(diagonal, edges, values), the precision matrix of the variables divided by `sd`.
# studies:   the list of studies that it came from; of length one for a single study.
# method:    a short phrase for printing, such as "backward stepwise search by BIC".
# class:     the method's subclass.
# selector:  list(name, args), such that do.call(name, c(list(x), args)) repeats the selection on
#            other data; NULL for a given graph.
# penalised: FALSE when `precision` is the maximum-likelihood fit of its graph.
# ...:       the subclass's own fields.
new_estimate <- function(precision, variables, sd, studies, method, class, selector = NULL,
                         penalised = FALSE, ...) {
  estimate <- list(
    graph = new_graph(variables, precision$edges), precision = precision, sd = sd,
    studies = studies, method = method, selector = selector, penalised = penalised, ...,
    format_version = format_version
  )
  class(estimate) <- c(class, "ggm_estimate")
  estimate
}

edge_partial_correlations <- function(precision) {
  root <- sqrt(precision$diagonal)
  -precision$values / (root[precision$edges[, 1L]] * root[precision$edges[, 2L]])
}

pair_partial_correlations <- function(precision, pairs) {
  size <- length(precision$diagonal)
  pair_values(edge_partial_correlations(precision), precision$edges, pairs, size)
}
