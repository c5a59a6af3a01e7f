tuning_labels <- c(
  refit = "refitted EBIC", ebic = "EBIC", cv = "cross-validation", stars = "StARS"
)

# list(fits, path, chosen). The default path ends once the score has clearly turned; a path that the
# user gave is fitted whole.
tune_path <- function(x, method, settings) {
  penalty <- method$penalty(x)
  whole <- !is.null(settings$lambda)
  lambda <- if (whole) {
    sort(unique(as.double(settings$lambda)), decreasing = TRUE)
  } else {
    default_lambdas(x, penalty, settings)
  }
  tuner <- if (settings$tune %in% c("refit", "ebic")) tune_by_ebic else tune_by_resampling
  tuned <- tuner(x, method, penalty, lambda, settings, whole)
  exists <- vapply(tuned$fits, `[[`, NA, "exists")
  if (!exists[1L] || (whole && !all(exists))) {
    abort_no_solution(lambda[which.min(exists)], penalty$force)
  }
  kept <- which(cumsum(!exists) == 0L)
  fits <- tuned$fits[kept]
  score <- if (settings$tune == "stars") cummax(tuned$score[kept]) else tuned$score[kept]
  path <- list2DF(list(
    lambda = lambda[kept], edges = vapply(fits, function(fit) nrow(fit$edges), 0L), score = score,
    residual = vapply(fits, `[[`, 0, "residual")
  ))
  chosen <- if (settings$tune == "stars") {
    last_stable_step(path, settings$instability)
  } else {
    # Of the fits that share the best graph, the last is the least shrunk.
    max(which(score == min(score)))
  }
  list(fits = fits, path = path, chosen = chosen)
}

default_lambdas <- function(x, penalty, settings) {
  largest <- cpp_largest_lambda(x$correlation, penalty, native_runtime())
  # Just above the first edge's entry, so that rounding can't admit it. With no edge to admit, any
  # path will do.
  largest <- if (largest > 0) largest * (1 + 1e-9) else 1
  largest * settings$lambda_min_ratio^seq(0, 1, length.out = settings$n_lambda)
}

# What an edge adds to the score. With p far above n the usual cost would admit more chance edges
# than there are variables, so the default for refits is never below 2 log p + 1.
path_edge_cost <- function(x, settings) {
  size <- length(x$variables)
  cost_at <- function(gamma) edge_penalty("ebic", x$n, size, gamma)
  if (!is.null(settings$ebic_gamma)) {
    return(cost_at(settings$ebic_gamma))
  }
  if (settings$tune == "ebic") cost_at(0.5) else max(cost_at(0.25), 2 * log(size) + 1)
}

tune_by_ebic <- function(x, method, penalty, lambda, settings, whole) {
  cost <- path_edge_cost(x, settings)
  refitted_score <- refit_scorer(x, cost)
  penalised_score <- function(fit) x$n * fit$loss + cost * fit$parameters
  score_of <- if (settings$tune == "refit") refitted_score else penalised_score
  # While the penalty is well above the noise, strong edges may follow a run of idle ones.
  may_end <- !whole & x$n * (lambda / lambda[1L])^2 < 4 * cost
  score <- edges <- numeric()
  is_last <- function(fit) {
    score <<- c(score, if (fit$exists) score_of(fit) else Inf)
    edges <<- c(edges, nrow(fit$edges))
    step <- length(score)
    bar <- hopeless_score(score, edges, cost)
    # Shrinkage can lift a penalised score for a while, so the unshrunk one must trail as well.
    !fit$exists || (may_end[step] && score[step] > bar &&
                      (is.null(fit$precision) || refitted_score(fit) > bar))
  }
  fits <- fit_path(x, method, penalty, lambda, settings$tol, is_last)
  list(fits = fits, score = score)
}

# A score that trails the best by the cost of many edges.
hopeless_score <- function(score, edges, cost) {
  best <- which.min(score)
  score[best] + cost * min(20 + edges[best] / 4, 150)
}

# Scores fits in turn by the EBIC of their graph's maximum-likelihood fit. Where the graph has none,
# the penalised fit stands in, if the method has one.
refit_scorer <- function(x, cost) {
  edges <- loss <- NULL
  function(fit) {
    if (!identical(fit$edges, edges)) {
      edges <<- fit$edges
      refit <- try_fit_study(x, edges)
      loss <<- if (refit$status == "converged") length(x$variables) - refit$log_det
    }
    x$n * (loss %||% if (is.null(fit$precision)) Inf else fit$loss) + cost * nrow(edges)
  }
}
