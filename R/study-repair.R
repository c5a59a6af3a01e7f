# Matrices with a negative eigenvalue.

# A repair to the very edge of validity would claim partial correlations of 1, which would then
# outweigh every other study.
repaired_eigenvalue <- 0.01

# `cov` is the matrix as it was given. Under "drop", the result may be the reason to drop it.
mend_indefinite <- function(x, cov, indefinite) {
  spectrum <- eigen(x$correlation, symmetric = TRUE)
  values <- spectrum$values
  smallest <- values[length(values)]
  noise <- rounding_noise(x, cov)
  if (smallest >= -noise) {
    values[values < 0 | (values <= noise & seq_along(values) >= x$rows)] <- 0
    x$correlation <- from_spectrum(spectrum$vectors, values)
    return(x)
  }
  if (indefinite == "drop") {
    return(sprintf("its matrix has a negative eigenvalue (%.3g)", smallest))
  }
  if (indefinite == "error") abort_indefinite(x, smallest, spectrum$vectors[, length(values)])
  repaired <- from_spectrum(spectrum$vectors, pmax(values, repaired_eigenvalue))
  x$notes["repaired"] <- sprintf(
    "Repaired a negative eigenvalue (%.3g), moving no correlation by more than %.2g.",
    smallest, max(abs(repaired - x$correlation))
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

from_spectrum <- function(vectors, values) {
  kept <- values > 0
  root <- t(vectors[, kept, drop = FALSE]) * sqrt(values[kept])
  stats::cov2cor(crossprod(root))
}

complete_unobserved <- function(correlation, unobserved) {
  if (nrow(unobserved) == 0L) {
    return(correlation)
  }
  cpp_complete(correlation, unobserved, native_runtime())
}

abort_indefinite <- function(x, eigenvalue, direction) {
  variables <- x$variables[abs(direction) >= 0.5 * max(abs(direction))]
  abort_ggm("indefinite", c(
    "The correlation matrix has a negative eigenvalue, {signif(eigenvalue, 3)}, so no data could
     have given it.",
    i = "Check the cells among {.val {few(variables)}}. Typing slips and pairwise deletion are
         common causes.",
    i = "Use {.code indefinite = \"repair\"} to adjust it, or {.code indefinite = \"drop\"} in
         {.fn as_studies} to leave the study out."
  ), variables = variables, eigenvalue = eigenvalue)
}
