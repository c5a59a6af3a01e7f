# The table that bootstrap_edges() and leave_one_out() return. `repeats` are from repeater(), and
# are named by study when each left one out.

summarise_repeats <- function(fit, repeats, level, method) {
  failed <- vapply(repeats, is.character, NA)
  report_failures(unlist(repeats[failed]), length(repeats))
  size <- length(fit$graph$nodes)
  own <- edge_keys(fit$graph$edges, size)
  keys <- sort(unique(c(own, unlist(lapply(repeats[!failed], `[[`, "keys"), use.names = FALSE))))
  pairs <- edges_from_keys(keys, size)
  estimates <- matrix(0, length(keys), length(repeats))
  dimnames(estimates) <- list(edge_labels(pairs, fit$graph$nodes), names(repeats))
  estimates[, failed] <- NA
  for (k in which(!failed)) estimates[match(repeats[[k]]$keys, keys), k] <- repeats[[k]]$values
  if (!is.null(names(repeats))) estimates[only_witness(fit$studies, pairs)] <- NA
  limits <- vapply(seq_along(keys), function(k) {
    stats::quantile(estimates[k, ], c(1 - level, 1 + level) / 2, na.rm = TRUE, names = FALSE)
  }, numeric(2L))
  table <- edge_frame(
    pairs, fit$graph$nodes,
    selected = keys %in% own,
    partial_correlation = replace(numeric(length(keys)), keys %in% own, unname(stats::coef(fit))),
    frequency = unname(rowMeans(estimates != 0, na.rm = TRUE)),
    lower = limits[1L, ], upper = limits[2L, ]
  )
  structure(
    table,
    estimates = estimates, failed = sum(failed), method = method,
    class = c("ggm_stability", "data.frame")
  )
}

# Pairs by studies: whether that study alone observed the pair.
only_witness <- function(studies, pairs) {
  variables <- studies_variables(studies)
  seen <- lapply(studies, function(x) own_pair_sizes(x, variables, pairs) > 0)
  unlist(seen, use.names = FALSE) & Reduce(`+`, seen) == 1L
}

report_failures <- function(messages, count) {
  if (length(messages) == 0L) {
    return(invisible())
  }
  signal <- if (length(messages) == count) abort_ggm else warn_ggm
  signal("failed_repeats", c(
    "{length(messages)} of {count} repeats failed.",
    i = "The first said: {messages[[1]]}"
  ))
}
