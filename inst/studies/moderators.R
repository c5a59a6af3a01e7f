# Error rates and coverage of moderate(), small_study_test(), node_table() and the pooled
# covariance.
# Usage, from the package root: Rscript inst/studies/moderators.R [runs] [pattern of checks]
library(ggmcombine)
source("inst/setup.R")
source("inst/studies/joint-designs.R")

arguments <- commandArgs(trailingOnly = TRUE)

rejections <- function(fit, formula, data) {
  found <- moderate(fit, formula, data, permutations = 199)
  slopes <- edge_table(found)
  slopes <- slopes[startsWith(slopes$term, "x"), ]
  c(
    test = found$terms$p_value[found$terms$term == "x"] <= 0.05,
    edges = mean(slopes$p_value < 0.05, na.rm = TRUE),
    any_edge = any(slopes$p_adjusted < 0.05, na.rm = TRUE)
  )
}

# A moderator with no effect, on `count` of a published collection's studies.
shuffled <- function(name, values, count = NULL, formula = ~x) {
  function() {
    studies <- published(name)
    whole <- quietly(combine_studies(studies))
    function() {
      fit <- if (is.null(count)) whole else update(whole, studies = sample(studies, count))
      size <- length(fit$studies)
      data <- data.frame(x = sample(values(size)), z = rnorm(size))
      data$z <- data$z + as.numeric(data$x) / sd(as.numeric(data$x))
      rejections(fit, formula, data)
    }
  }
}

halves <- function(size) factor(rep_len(1:2, size))
thirds <- function(size) factor(rep_len(1:3, size))
skewed <- function(size) qexp(ppoints(size))

chain <- chain_population(8, 0.4)

# `make` gives a study for each value of the moderator.
simulated <- function(x, make, cluster = NULL) {
  function() {
    function() {
      values <- if (is.function(x)) x() else x
      fit <- combine_studies(lapply(seq_along(values), make, values), cluster = cluster)
      rejections(fit, ~x, data.frame(x = values))
    }
  }
}

panel_study <- function(k, x) reported_study(chain, sample(c(60, 150, 600), 1), 100, sample(8, 6))

nested <- function(within) {
  function() {
    paper <- rep(1:10, rep_len(c(2, 5, 3), 10))
    function() {
      populations <- replicate(10, wishart_correlation(chain, 60), FALSE)
      studies <- lapply(populations[paper], reported_study, 150, 300)
      x <- if (within) rnorm(length(paper)) + rnorm(10)[paper] else rnorm(10)[paper]
      rejections(combine_studies(studies, cluster = paper), ~x, data.frame(x))
    }
  }
}

known_slope <- function(count, slope) {
  function() {
    x <- seq(-1, 1, length.out = count)
    function() {
      studies <- lapply(x, function(at) reported_study(shift_partial(chain, 2:3, slope * at), 200))
      found <- moderate(combine_studies(studies), ~x, data.frame(x), permutations = 199)
      own <- merge(edge_table(found), data.frame(from = "x2", to = "x3"))
      c(
        slope = own$estimate, coverage = own$lower <= slope && slope <= own$upper,
        test = found$test$p_value <= 0.05
      )
    }
  }
}

# Egger's test where a study's size is unrelated to its result, or small ones must be significant.
funnel <- function(selective) {
  function() {
    sigma <- chain_population(4, 0.15)
    draw <- function(n) {
      repeat {
        x <- reported_study(sigma, n)
        if (!selective || x$correlation[1, 2] * sqrt(n) > 1.96 || runif(1) < 0.1) break
      }
      x
    }
    function() {
      fit <- fit_graph(lapply(round(exp(runif(25, log(40), log(1000)))), draw), "saturated")
      c(test = small_study_test(fit, c("x1", "x2"))$p_value < 0.05)
    }
  }
}

# Subsets of a collection, drawn with replacement, against the whole of it.
redrawn <- function(name, judge) {
  function() {
    studies <- published(name)
    whole <- quietly(combine_studies(studies))
    function() judge(whole, unname(unclass(studies))[sample.int(length(studies), replace = TRUE)])
  }
}

node_coverage <- function(fit, truth) {
  found <- node_table(fit)
  measures <- names(found)[2:6]
  vapply(measures, function(name) {
    value <- truth[[name]][match(found$variable, truth$variable)]
    limit <- function(side) found[[paste0(name, side)]]
    mean(limit("_lower") <= value & value <= limit("_upper"), na.rm = TRUE)
  }, 0)
}

sampled_ratings <- function() {
  ratings <- na.omit(cran_data("bfi", "psych")[1:15])
  function() {
    fit <- combine_studies(replicate(4, ratings[sample.int(nrow(ratings), 200, TRUE), ], FALSE))
    node_coverage(fit, node_table(fit_graph(ratings, fit), draws = 0))
  }
}

# Coverage of random contrasts of the pooled correlations, which needs their covariances.
contrast_coverage <- function(pooled, truth) {
  errors <- (pooled$correlation - truth)[lower.tri(truth)]
  weights <- cbind(mean = 1, contrast = scale(rnorm(length(errors)))[, 1])
  abs(colSums(weights * errors)) < 1.96 * sqrt(colSums(weights * (pooled$vcov %*% weights)))
}

redrawn_nodes <- function(whole, studies) {
  node_coverage(fit_graph(studies, whole), node_table(whole, draws = 0))
}

redrawn_pool <- function(whole, studies) {
  truth <- pooled_correlations(whole)$correlation
  pooled <- tryCatch(
    pooled_correlations(studies, rownames(truth)),
    ggmcombine_error_unknown_variable = function(condition) NULL
  )
  if (!is.null(pooled)) contrast_coverage(pooled, truth)
}

report_checks(list(
  "shuffled, Norton13, halves" = shuffled("Norton13", halves),
  "shuffled, Roorda11, skewed" = shuffled("Roorda11", skewed),
  "shuffled, Cooke16, thirds" = shuffled("Cooke16", thirds),
  "shuffled, 10 of Nohe15A1, halves" = shuffled("Nohe15A1", halves, 10),
  "shuffled, 10 of Digman97, skewed" = shuffled("Digman97", skewed, 10),
  "shuffled, Scalco17, with a covariate" = shuffled("Scalco17", skewed, formula = ~ z + x),
  "shuffled, 10 of Gnambs18, with a covariate" = shuffled("Gnambs18", halves, 10, ~ z + x),
  "no effect, 10 panels" = simulated(function() rnorm(10), panel_study),
  "no effect, 100 panels" = simulated(function() rnorm(100), panel_study),
  "no effect, between 10 papers" = nested(FALSE),
  "no effect, within 10 papers" = nested(TRUE),
  "no effect, 4 of 15 with twice the variance" = simulated(rep(0:1, c(11, 4)), function(k, x) {
    reported_study(chain, 200, if (x[k] == 1) 100 else 400)
  }),
  "slope 0.1, 10 studies" = known_slope(10, 0.1),
  "slope 0.1, 40 studies" = known_slope(40, 0.1),
  "funnel, no selection" = funnel(FALSE),
  "funnel, selection" = funnel(TRUE),
  "nodes, 4 samples of bfi" = sampled_ratings,
  "nodes, Cooke16 redrawn" = redrawn("Cooke16", redrawn_nodes),
  "nodes, Nohe15A1 redrawn" = redrawn("Nohe15A1", redrawn_nodes),
  "pooled, Cooke16 redrawn" = redrawn("Cooke16", redrawn_pool),
  "pooled, Scalco17 redrawn" = redrawn("Scalco17", redrawn_pool),
  "pooled, 10 simulated panels" = function() {
    function() {
      studies <- lapply(
        covering_panels(10, 8, 6), reported_study, sigma = chain, n = 200, degrees = 100
      )
      contrast_coverage(pooled_correlations(studies, colnames(chain)), chain)
    }
  }
), as.integer(c(arguments, 1000)[1]), c(arguments[-1], "")[1])
