# Hidden factors: variables that no study measured, each joined to all the others. A fit has the
# `precision` given the factors, and a matrix of `loadings`, which may have no column.

factor_limit <- 20L

# `count` factors need as many pairs as they have free loadings, and each variable as many partners.
most_factors <- function(model) {
  size <- length(model$variables)
  unobserved <- studies_unobserved(model$studies)
  count <- seq_len(factor_limit)
  sum(
    count * (size - (count - 1) / 2) <= choose(size, 2) - nrow(unobserved) &
      count <= min(size - 1 - tabulate(unobserved, size)) & 2 * count < size &
      2 * count < sum(study_field(model$independent, "rows"))
  )
}

check_factor_count <- function(model, count) {
  most <- if (count > 0L) most_factors(model) else 0L
  if (count > most) {
    abort_ggm("too_many_factors", c(
      "These studies can identify at most {most} factor{?s}, and {.arg factors} is {count}.",
      i = 'Ask for fewer, or use {.code factors = "auto"}.'
    ), most = most)
  }
}

with_factor_nodes <- function(model, count) {
  model$variables <- c(model$variables, character(count))
  model
}

# The fit, as from fit_joint(), at a given `precision` and `loadings`.
evaluate_factors <- function(model, fit) {
  whole <- cpp_evaluate_joint(
    with_factor_nodes(model, ncol(fit$loadings)), cpp_whole_precision(fit), native_runtime()
  )
  whole$variances <- whole$variances[seq_along(model$variables)]
  replace(whole, c("precision", "loadings"), fit[c("precision", "loadings")])
}

# The model of what the factors leave: each block has the expected moments of its residuals.
given_factors <- function(model, fit) {
  if (length(fit$loadings) == 0L) {
    return(model)
  }
  runtime <- native_runtime()
  roots <- cpp_residual_roots(with_factor_nodes(model, ncol(fit$loadings)), fit, runtime)
  model$blocks <- Map(function(block, rows) {
    root <- if (nrow(block$unreported) > 0L) {
      profiled_root(crossprod(rows), block$unreported, runtime)
    } else {
      list(rows = rows, log_det = NaN)
    }
    block[c("root", "log_det", "free_scale")] <- list(root$rows, root$log_det, FALSE)
    replace(block, "sd", list(rep(1, ncol(rows))))
  }, model$blocks, roots)
  # The rows still hold the factors, so each study keeps its mean ratio of variance.
  model$heterogeneity$sampling$nonnormal <- 0
  model$standardised <- FALSE
  model
}

# The rotation in which the factors are uncorrelated given the variables, the strongest first.
canonical_loadings <- function(fit) {
  size <- nrow(fit$loadings)
  count <- ncol(fit$loadings)
  if (count == 0L) {
    return(fit$loadings)
  }
  among <- dense_entries(sparse_block(cpp_whole_precision(fit), size + seq_len(count)))
  loadings <- fit$loadings %*% eigen(among, symmetric = TRUE)$vectors
  loadings * rep(ifelse(colSums(loadings^3) < 0, -1, 1), each = size)
}

refit_factors <- function(model, fit) {
  cpp_fit_factors(with_factor_nodes(model, ncol(fit$loadings)), fit, native_runtime())
}

no_factors <- function(size) {
  precision <- list(diagonal = rep(1, size), edges = no_edges, values = numeric())
  list(precision = precision, loadings = matrix(0, size, 0L))
}

# A factor analysis with one factor more than `fit`, which has no edges.
add_factor <- function(fit, model) {
  residual <- given_factors(model, fit)
  sizes <- numeric(length(model$variables))
  for (k in seq_along(model$blocks)) {
    place <- model$blocks[[k]]$variables
    sizes[place] <- sizes[place] + model$weights[k]
  }
  scale <- sqrt(fit$precision$diagonal / sizes)
  leading <- leading_eigen(length(sizes), function(vectors) {
    total <- vectors * 0
    for (k in seq_along(model$blocks)) {
      block <- residual$blocks[[k]]
      place <- block$variables
      scores <- block$root %*% (vectors[place, , drop = FALSE] * scale[place] * block$sd)
      total[place, ] <- total[place, ] + model$weights[k] * block$sd * crossprod(block$root, scores)
    }
    total * scale
  })
  share <- pmin(pmax(leading$vector * sqrt(max(leading$values[1L] - 1, 0.1)), -0.9), 0.9)
  fit$loadings <- cbind(fit$loadings, share / sqrt(fit$precision$diagonal))
  fit$precision$diagonal <- fit$precision$diagonal / (1 - share^2)
  refit_factors(model, fit)
}

# The first `vector` and about the first two `values` of a positive semidefinite matrix, which
# `multiply` applies to columns, by subspace iteration.
leading_eigen <- function(size, multiply, steps = 25L) {
  images <- withr::with_seed(1L, matrix(stats::rnorm(3L * size), size))
  for (step in seq_len(steps)) {
    vectors <- qr.Q(qr(images))
    images <- multiply(vectors)
  }
  found <- eigen(crossprod(vectors, images), symmetric = TRUE)
  list(values = found$values, vector = drop(vectors %*% found$vectors[, 1L]))
}

# The factor analysis from which a fit starts. Under "auto", factors are added while each lowers the
# criterion of a first, quick search, in which a loading is charged as by BIC.
starting_factors <- function(model, constraints, args) {
  fit <- no_factors(length(model$variables))
  factors <- args$factors %||% 0L
  if (is.numeric(factors)) {
    check_factor_count(model, factors)
    for (count in seq_len(factors)) fit <- add_factor(fit, model)
    return(fit)
  }
  best <- sketch_criterion(model, constraints, args$ebic_gamma, fit)
  for (count in seq_len(most_factors(model))) {
    more <- add_factor(fit, model)
    criterion <- sketch_criterion(model, constraints, args$ebic_gamma, more)
    if (criterion >= best) break
    fit <- more
    best <- criterion
  }
  fit
}

# Factors first take up some of the graph, and give it back over a few passes.
sketch_passes <- 4L
hub_communality <- 0.9

sketch_criterion <- function(model, constraints, ebic_gamma, start) {
  for (pass in seq_len(sketch_passes)) {
    fit <- search_joint(model, constraints, ebic_gamma, start = start, rounds = 1L)
    if (!isTRUE(fit$unsettled)) break
    start <- fit[c("precision", "loadings")]
  }
  if (fit$status != "converged") {
    return(Inf)
  }
  pairs <- candidate_pairs(model, fit$pairs, fit)
  edges <- nrow(fit$precision$edges)
  # A factor that is nearly one of the variables only stands in for that one's edges.
  is_hub <- any(rowSums(fit$loadings^2) > hub_communality * fit$variances)
  charge <- if (is_hub) mean(pairs$penalties) else log(mean(pairs$sizes)) * fit$mean_ratio
  sum(
    model$weights * fit$misfits
  ) + mean(pairs$penalties) * edges + charge * (free_entries(fit) - edges)
}

# Rotation takes up some of the loadings.
free_entries <- function(fit) {
  nrow(fit$precision$edges) + length(fit$loadings) - choose(ncol(fit$loadings) %||% 0, 2)
}
