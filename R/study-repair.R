# Matrices with a negative eigenvalue.

# Beyond this, a repair would erase correlations that are merely weak.
most_sampling_shrinkage <- 0.5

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
  repair_study(x, smallest)
}

# A repair to the very edge of validity would claim partial correlations near 1. So all correlations
# shrink by one share: that which moves them by their standard errors, in the mean square, or else
# that which turns the `smallest` eigenvalue into its opposite.
repair_study <- function(x, smallest) {
  size <- length(x$variables)
  pairs <- all_edges_except(x$unobserved, size)
  values <- x$correlation[pairs]
  allowed <- sqrt(sum((1 - values^2)^2 / study_pair_sizes(x, pairs)) / sum(values^2))
  deficit <- max(-smallest, 1 / x$rows)
  share <- max(min(allowed, most_sampling_shrinkage), 2 * deficit / (1 + 2 * deficit))
  x$notes["repaired"] <- sprintf(
    "Repaired a negative eigenvalue (%.3g) by shrinking every correlation by %.2g%%.",
    smallest, 100 * share
  )
  x$correlation <- complete_unobserved(`diag<-`((1 - share) * x$correlation, 1), x$unobserved)
  x$regular <- NULL
  x
}

# A sample of n has a matrix of rank below n.
check_possible_size <- function(x, cov) {
  size <- length(x$variables)
  if (x$rows > size || nrow(x$unobserved) > 0L || !is.null(x$pair_n)) {
    return(invisible())
  }
  lowered <- x$correlation - diag(rounding_noise(x, cov), size)
  if (cpp_leading_rank(lowered, singular_variance, native_runtime()) == size) {
    abort_ggm("impossible_n", c(
      "{.arg n} is {x$rows}, but a full-rank matrix of {size} variables takes more individuals.",
      i = "Give the number of individuals, not of variables or studies. For a matrix from fewer,
           give it before any shrinkage, or give the observations."
    ))
  }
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
    i = if (is.null(x$reliability)) {
      "Check the cells among {.val {few(variables)}}. Typing slips and pairwise deletion are common
       causes."
    } else {
      "It was corrected for attenuation: check the reliabilities of {.val {few(variables)}}."
    },
    i = "Use {.code indefinite = \"repair\"} to adjust it, or {.code indefinite = \"drop\"} in
         {.fn as_studies} to leave the study out."
  ), variables = variables, eigenvalue = eigenvalue)
}
