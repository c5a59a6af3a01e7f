# The two tests of homogeneity, each as assess_heterogeneity() describes it.

likelihood_test_limit <- 1500L

# NULL where the complete graph has no fit or is too large.
likelihood_ratio_test <- function(model) {
  size <- length(model$variables)
  if (anyNA(vapply(model$panels, `[[`, 0, "log_det")) || size > likelihood_test_limit) {
    return(NULL)
  }
  observed <- all_edges_except(studies_unobserved(model$studies), size)
  fit <- if (size + nrow(observed) <= likelihood_test_limit) fit_joint(model, observed)
  if (is.null(fit)) {
    return(NULL)
  }
  cells <- shared_cells(model$independent, model$variables)
  c(
    list(method = "likelihood ratio", sizes = model$sizes, discrepancies = function(sizes) {
      if (!identical(sizes, model$sizes)) {
        model$sizes <- sizes
        fit <<- cpp_fit_joint(model, fit$precision, native_runtime()) %||% fit
      }
      study_discrepancies(model, fit)
    }),
    likelihood_ratio_moments(model, cells)
  )
}

# Each study's own matrix adds to the statistic, and the shared matrix takes away, what a Wishart
# matrix of that size and width would.
likelihood_ratio_moments <- function(model, cells) {
  counts <- tabulate(cells$study, length(model$sizes))
  if (model$scale == "common") {
    measured <- studies_incidence(model$studies)
    shared <- rowSums(measured) > 1
    counts <- counts + colSums(measured[shared, , drop = FALSE])
  }
  pooled_count <- cells$pairs + if (model$scale == "common") sum(shared) else 0
  own <- mapply(wishart_factors, model$sizes, model$sizes - 1, cells$widths)
  pair_sizes <- if (cells$pairs > 0) rowsum(model$sizes[cells$study], cells$pair)
  pooled_size <- 1 / mean(1 / (pair_sizes %||% sum(model$sizes)))
  reports <- sum(counts) / pooled_count
  width <- stats::weighted.mean(cells$widths, counts)
  pooled <- wishart_factors(pooled_size, pooled_size - reports, width)
  # Free scales also follow the error of the shared matrix, which takes away a little more.
  if (model$scale == "study") {
    pooled <- pooled + (reports - 1) / pooled_size * stats::weighted.mean(own[1L, ], counts)
  }
  df <- sum(counts) - pooled_count
  pooled_parts <- pooled_count * counts / sum(counts)
  list(
    df = df, excess = counts * (own[1L, ] - 1) - pooled_parts * (pooled[1L] - 1),
    variance = 2 * max(df, sum(counts * own[2L, ] - pooled_parts * pooled[2L]))
  )
}

# The mean and variance of -n log det R, for the correlations R of `width` independent variables,
# each as a multiple of that of its chi-squared limit.
wishart_factors <- function(n, degrees, width) {
  width <- max(min(round(width), floor(degrees)), 2, na.rm = TRUE)
  halves <- pmax.int(degrees - seq_len(width) + 1, 1, na.rm = TRUE) / 2
  c(
    n * sum(digamma(halves[1L]) - digamma(halves)),
    n^2 * sum(trigamma(halves) - trigamma(halves[1L])) / 2
  ) / choose(width, 2)
}

cochran_test <- function(model) {
  cells <- shared_cells(model$independent, widely_measured(model))
  count <- length(model$sizes)
  z <- atanh(pmax.int(pmin.int(cells$correlation, 1 - 1e-8), -1 + 1e-8))
  z_variance <- function(n) trigamma((pmax(n, 3) - 2) / 2) / 2
  sizes <- 1 / z_variance(model$sizes)
  # A pair with gaps has fewer individuals than its study's size.
  gapped <- which(cells$n != model$sizes[cells$study])
  weights <- rep(1, length(z))
  weights[gapped] <- 1 / (z_variance(cells$n[gapped]) * sizes[cells$study[gapped]])
  df <- length(z) - cells$pairs
  by_pair <- group_summer(cells$pair, cells$pairs)
  by_study <- group_summer(cells$study, count)
  list(
    method = "Cochran's Q", sizes = sizes, df = df, excess = numeric(count),
    variance = 2 * df * cochran_dependence(cells),
    discrepancies = function(sizes) {
      weight <- sizes[cells$study] * weights
      by_study(weights * (z - (by_pair(weight * z) / by_pair(weight))[cells$pair])^2)
    }
  )
}

# The sum of squared correlations between one pair's z and every pair's: itself, those that share a
# variable with it, and the rest.
cochran_dependence <- function(cells) {
  squared <- max(mean(1 - (1 - cells$correlation^2) * (cells$n - 1) / pmax(cells$n - 2, 1)), 0)
  others <- mean(cells$widths[cells$study]) - 2
  1 + 2 * others * squared + others * max(others - 1, 0) * squared^2
}
