# Matrices with a negative eigenvalue.

# A repair to the very edge of validity would claim partial correlations of 1, which would then
# outweigh every other study.
repaired_eigenvalue <- 0.01

# `cov` is the matrix as it was given. Under "drop", the result may be the reason to drop it.
mend_indefinite <- function(x, cov, indefinite) {
  runtime <- native_runtime()
  smallest <- cpp_negative_eigenvalue(x$correlation, runtime)
  if (smallest >= -rounding_noise(x, cov)) {
    # Rounding scatters the zero eigenvalues evenly on both sides.
    x$correlation <- cpp_replace_eigenvalues(x$correlation, -1.2 * smallest, 0, runtime)
    return(x)
  }
  if (indefinite == "drop") {
    return(sprintf("its matrix has a negative eigenvalue (%.3g)", smallest))
  }
  if (indefinite == "error") abort_indefinite(x, smallest)
  repaired <- cpp_replace_eigenvalues(
    x$correlation, repaired_eigenvalue, repaired_eigenvalue, runtime
  )
  moves <- abs(repaired - x$correlation)
  moves[x$unobserved] <- 0
  x$notes["repaired"] <- sprintf(
    "Repaired a negative eigenvalue (%.3g), moving no correlation by more than %.2g.",
    smallest, max(moves[upper.tri(moves)])
  )
  x$correlation <- complete_unobserved(repaired, x$unobserved)
  x
}

# How far rounding can move the zero eigenvalues of a matrix from too few rows. Independent errors
# of at most e in its cells have a spectral norm of about 1.2 e sqrt(size).
rounding_noise <- function(x, cov) {
  size <- length(x$variables)
  error <- 1e-7
  if (x$rows <= size) {
    cells <- utils::head(cov[!is.na(cov)], 2000L)
    fewest_digits <- function(shorten) {
      Find(function(digits) all(abs(shorten(cells, digits) - cells) <= 1e-12 * abs(cells)), 1:15)
    }
    relative <- 5 * 10^-(fewest_digits(signif) %||% Inf)
    absolute <- 0.5 * 10^-(fewest_digits(round) %||% Inf) / min(x$sd)^2
    error <- min(max(error, relative, absolute), 0.005)
  }
  2 * error * sqrt(size)
}

complete_unobserved <- function(correlation, unobserved) {
  if (nrow(unobserved) == 0L) {
    return(correlation)
  }
  cpp_complete(correlation, unobserved, native_runtime())
}

abort_indefinite <- function(x, eigenvalue) {
  # Just inside the boundary, the inverse is nearly the outer product of the eigenvector.
  shifted <- x$correlation + diag(-1.01 * eigenvalue, length(x$variables))
  weights <- diag(cpp_inverse(shifted, native_runtime()))
  variables <- x$variables[weights >= 0.25 * max(weights)]
  abort_ggm("indefinite", c(
    "The correlation matrix has a negative eigenvalue, {signif(eigenvalue, 3)}, so no data could
     have given it.",
    i = "Check the cells among {.val {few(variables)}}. Typing slips and pairwise deletion are
         common causes.",
    i = "Use {.code indefinite = \"repair\"} to adjust it, or {.code indefinite = \"drop\"} in
         {.fn as_studies} to leave the study out."
  ), variables = variables, eigenvalue = eigenvalue)
}
