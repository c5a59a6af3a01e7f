# Objects that an earlier release saved, brought to the present format where they are read. Their
# estimates stay as they are.

in_current_format <- function(x) {
  if (x$format_version == format_version) {
    return(x)
  }
  if (is_combination(x)) x$heterogeneity <- heterogeneity_from_format_1(x$heterogeneity, x$studies)
  x$format_version <- format_version
  x
}

# Format 1 had no misfit for each study, nothing at all for split studies, and took all of the
# test's degrees of freedom for tau.
heterogeneity_from_format_1 <- function(old, studies) {
  new <- untestable_heterogeneity(studies, normal_sampling(length(independent_studies(studies))))
  new[names(old)] <- old
  new[c("tau_degrees", "tau_correlations")] <- new[c("df", "tau")]
  new
}
