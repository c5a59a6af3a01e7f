# The joint model on real collections, and on simulated ones with their faults.
# Usage, from the package root: Rscript inst/studies/joint-real.R [runs] [pattern of checks]
library(ggmcombine)
source("inst/setup.R")
source("inst/studies/joint-designs.R")

arguments <- commandArgs(trailingOnly = TRUE)
runs <- as.integer(c(arguments, 500)[1])

mean_of_runs <- function(run, count = runs) {
  colMeans(do.call(rbind, replicate(count, run(), simplify = FALSE)), na.rm = TRUE)
}

# The root mean square of each pair's difference between random halves, over its standard error.
halves <- function(studies) {
  keys <- pair_keys(pair_table(fit_graph(studies, NULL)))
  squares <- mean_of_runs(function() {
    first <- sample(seq_along(studies) %% 2 == 0)
    tables <- lapply(list(first, !first), function(half) {
      table <- quietly(pair_table(fit_graph(studies[half], NULL)))
      table[match(keys, pair_keys(table)), ]
    })
    (tables[[1]]$partial_correlation - tables[[2]]$partial_correlation)^2 /
      (tables[[1]]$std_error^2 + tables[[2]]$std_error^2)
  })
  c(worst = sqrt(max(squares)), median = sqrt(median(squares)))
}

pair_keys <- function(table) paste(pmin(table$from, table$to), pmax(table$from, table$to))

# One partial correlation varies between studies, about its value in `sigma`. The truth is that of
# the mean correlation matrix.
varying_edge <- function(sigma, pair, sd, n) {
  shifts <- sd * qnorm(ppoints(99))
  populations <- lapply(shifts, shift_partial, sigma = sigma, pair = pair)
  truth <- partials_of(Reduce(`+`, populations))
  mean_of_runs(function() {
    fit <- combine_studies(Map(draw_study, sample(populations, length(n), TRUE), n))
    table <- pair_table(fit)
    own <- pair_keys(table) == paste0("x", pair[1], " x", pair[2])
    covered <- covers(table, truth)
    c(coverage = covered[own], others = mean(covered[!own]), selected = has_edge(fit, pair))
  })
}

# The samples of a paper share a population, which is a Wishart draw.
nested <- function(sigma, samples, n, tau) {
  paper <- rep(seq_along(samples), samples)
  mean_of_runs(function() {
    populations <- lapply(samples, function(count) rWishart(1, 1 / tau, sigma)[, , 1])
    frames <- lapply(populations[paper], function(own) {
      draw_study(structure(own, dimnames = dimnames(sigma)), n)
    })
    coverage <- function(...) {
      mean(covers(pair_table(fit_graph(as_studies(frames, ...), NULL)), partials_of(sigma)))
    }
    c(coverage = coverage(cluster = paper), without_cluster = coverage())
  })
}

scattered <- function(p, width, n, tau) {
  mean_of_runs(function() {
    sigma <- random_population(p)
    fit <- combine_studies(simulate_studies(sigma, covering_panels(length(n), p, width), n, tau))
    c(coverage = mean(covers(pair_table(fit), partials_of(sigma))))
  })
}

# The table's rows are the population.
real_ratings <- function(table, count, width, n, repeats = runs / 5) {
  table <- na.omit(table)
  truth <- partials_of(cor(table))
  mean_of_runs(function() {
    frames <- lapply(covering_panels(count, ncol(table), width), function(set) {
      data.frame(table[sample.int(nrow(table), n, TRUE), set], row.names = NULL)
    })
    fit <- combine_studies(frames)
    c(
      selected = mean(covers(edge_limits(fit), truth)),
      graph_as_given = mean(covers(edge_limits(fit_graph(frames, fit)), truth)),
      all_pairs = mean(covers(pair_table(fit), truth))
    )
  }, repeats)
}

spi_items <- function(items) cran_data("spi", "psychTools")[10 + items]

faults <- list(
  batch = function(rows) rows + 2 * (seq_len(nrow(rows)) %% 2),
  wild_row = function(rows) replace(rows, row(rows) == 11, 99),
  missing_code = function(rows) replace(rows, row(rows) <= 3 & col(rows) %% 2 == 0, -99)
)

# True edges found with a corrupt study, as a share of those found without it.
corrupt <- function(p, width, n) {
  counts <- mean_of_runs(function() {
    sigma <- random_population(p)
    frames <- simulate_studies(sigma, covering_panels(length(n), p, width), n)
    true <- function(frames) {
      found <- adjacency_matrix(quietly(combine_studies(frames)))
      sum(found * (abs(partials_of(sigma)) > 1e-8)[rownames(found), colnames(found)])
    }
    spoilt <- vapply(faults, function(fault) true(replace(frames, 1, list(fault(frames[[1]])))), 0)
    c(true(frames[-1]), spoilt)
  }, runs / 10)
  counts[-1] / counts[1]
}

# Against the studies' own mean correlation, for the worst pair.
bias <- function(sigma, count, width, n, tau) {
  errors <- mean_of_runs(function() {
    frames <- simulate_studies(sigma, rep(list(colnames(sigma)), count), n, tau)
    own <- Reduce(`+`, lapply(frames, cor)) / count
    panels <- Map(`[`, frames, covering_panels(count, ncol(sigma), width))
    table <- pair_table(fit_graph(panels, NULL))
    (table$correlation - own[cbind(table$from, table$to)])[order(pair_keys(table))]
  })
  c(mean = mean(errors), worst = errors[which.max(abs(errors))])
}

widths <- function(p, width, n) {
  mean_of_runs(function() {
    sigma <- random_population(p)
    frames <- as_studies(simulate_studies(sigma, covering_panels(length(n), p, width), n))
    tables <- lapply(c("random", "fixed"), function(effects) {
      pair_table(fit_graph(frames, NULL, effects))
    })
    spans <- vapply(tables, function(table) mean(table$upper - table$lower), 0)
    c(ratio = spans[1] / spans[2], coverage = mean(covers(tables[[1]], partials_of(sigma))))
  })
}

# The constants of the model were set on the designs that are not marked as fresh.
checks <- alist(
  "halves, Cooke16" = halves(published("Cooke16")),
  "halves, Digman97" = halves(published("Digman97")),
  "halves, Norton13" = halves(published("Norton13")),
  "halves, Roorda11" = halves(published("Roorda11")),
  "halves, Becker09" = halves(published("Becker09")),
  "halves, Nohe15A1" = halves(published("Nohe15A1")),
  "halves, Scalco17" = halves(published("Scalco17")),
  "halves, Boer16" = halves(published("Boer16")),
  "varying edge, 10 of 200" = varying_edge(chain_population(6, 0.4), 3:4, 0.15, rep(200, 10)),
  "varying edge, 10 of 500" = varying_edge(chain_population(10, 0.3), 3:4, 0.15, rep(500, 10)),
  "about zero, 10 of 200" = varying_edge(chain_population(6, 0.4), c(1, 5), 0.15, rep(200, 10)),
  "about zero, 10 of 500" = varying_edge(chain_population(10, 0.3), c(1, 5), 0.15, rep(500, 10)),
  "nested, 6 papers of 4" = nested(chain_population(5), rep(4, 6), 200, 1 / 60),
  "unequal, 40, 60 and 10,000" = scattered(6, 5, c(40, 60, 10000), 1 / 60),
  "unequal, 100, 150 and 5,000" = scattered(6, 6, c(100, 150, 5000), 1 / 60),
  "ratings, bfi" = real_ratings(cran_data("bfi", "psych")[1:25], 6, 19, 300),
  "corrupt, 5 of 150" = corrupt(30, 30, rep(150, 5)),
  "bias, chain" = bias(chain_population(5, 0.6), 20, 4, 200, 1 / 15),
  "width, 8 panels of 200" = widths(8, 6, rep(200, 8)),
  "width, 8 of 200" = widths(8, 8, rep(200, 8)),
  "fresh: halves, Gnambs18" = halves(published("Gnambs18")),
  "fresh: halves, Mathieu15" = halves(published("Mathieu15")),
  "fresh: halves, Hunter83" = halves(published("Hunter83")),
  "fresh: halves, Becker94" = halves(published("Becker94")),
  "fresh: varying edge, 10 of 80 to 800" =
    varying_edge(chain_population(8, 0.5), 1:2, 0.12, 80 * 1:10),
  "fresh: varying edge, 4 of 400" = varying_edge(chain_population(5, 0.4), 2:3, 0.15, rep(400, 4)),
  "fresh: about zero, 10 of 80 to 800" =
    varying_edge(chain_population(8, 0.5), c(2, 7), 0.12, 80 * 1:10),
  "fresh: nested, 8 papers of 1 to 6" = nested(chain_population(7, 0.3), c(1, 1:6, 2), 120, 1 / 40),
  "fresh: unequal, 30, 300 and 3,000" = scattered(8, 6, c(30, 300, 3000), 1 / 100),
  "fresh: ratings, 20 of spi" = real_ratings(spi_items(1:20), 4, 16, 150),
  "fresh: ratings, 60 of spi" = real_ratings(spi_items(21:80), 6, 50, 300, runs / 25),
  "fresh: ratings, 135 of spi, n = 60" = real_ratings(spi_items(1:135), 4, 130, 60, runs / 50),
  "fresh: corrupt, 5 unequal panels" = corrupt(20, 16, c(400, 80, 120, 200, 300)),
  "fresh: bias, panels" = bias(chain_population(6, 0.7), 12, 4, 100, 1 / 20),
  "fresh: width, 8 panels of 60 to 480" = widths(10, 8, 60 * 1:8)
)

set.seed(20270105)
for (name in grep(c(arguments, "", "")[2], names(checks), value = TRUE)) {
  figures <- eval(checks[[name]])
  cat(sprintf("%-40s %s\n", name, toString(sprintf("%s %.3f", names(figures), figures))))
}
