# The user's `force` and `forbid` as edges among `variables`. Unobserved pairs are forbidden too.
edge_constraints <- function(variables, force = NULL, forbid = NULL, unobserved = no_edges) {
  if (is.null(force) && is.null(forbid)) {
    return(list(force = no_edges, forbid = unobserved))
  }
  force <- as_graph(force, variables, "force")$edges
  forbid <- as_graph(forbid, variables, "forbid")$edges
  size <- length(variables)
  clash <- edge_labels(force[edges_in(force, forbid, size), , drop = FALSE], variables)
  if (length(clash) > 0) {
    abort_ggm("constraints", c(
      "{.val {few(clash)}} {?is/are} both forced and forbidden.",
      i = "Keep each edge in only one of {.arg force} and {.arg forbid}."
    ))
  }
  check_observed(force[edges_in(force, unobserved, size), , drop = FALSE], variables, "force")
  forbid <- if (nrow(forbid) > 0L) union_edges(forbid, unobserved, size) else unobserved
  list(force = force, forbid = forbid)
}

# Refuses the edges in argument `arg` that join variables never measured together.
check_observed <- function(unobserved, variables, arg) {
  pairs <- edge_labels(unobserved, variables)
  if (length(pairs) > 0) {
    abort_ggm("unobserved", c(
      "{.arg {arg}} joins variables that were never measured together: {.val {few(pairs)}}.",
      i = "The data can't estimate such an edge. Leave it out."
    ))
  }
}
