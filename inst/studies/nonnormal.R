# Coverage and false disagreement where the rows are skewed, heavy-tailed or in categories.
# Usage, from the package root: Rscript inst/studies/nonnormal.R [runs] [pattern of designs]
library(ggmcombine)
source("inst/setup.R")
source("inst/studies/joint-designs.R")

arguments <- commandArgs(trailingOnly = TRUE)
runs <- as.integer(c(arguments, 500)[1])

# The table's rows are the population.
resampled <- function(table, as_column = identity) {
  table <- data.frame(lapply(na.omit(table), as_column))
  draw <- function(n) data.frame(lapply(table, `[`, sample.int(nrow(table), n, TRUE)))
  truth <- partials_of(study(table)$correlation)
  list(draw = draw, truth = structure(truth, dimnames = list(names(table), names(table))))
}

simulated <- function(sigma, distort, truth = NULL) {
  draw <- function(n) distort(draw_study(sigma, n))
  list(draw = draw, truth = partials_of(if (is.null(truth)) cor(draw(1e6)) else truth))
}

student <- function(sigma, df) simulated(sigma, function(x) x / sqrt(rchisq(nrow(x), df)), sigma)

categories <- function(sigma, cuts) {
  cut_up <- function(values) ordered(findInterval(values, cuts))
  simulated(sigma, function(x) data.frame(lapply(x, cut_up)), sigma)
}

# `matrices` is the rate of disagreement when the same samples are given only as matrices.
rates <- function(population, n, width = ncol(population$truth)) {
  rowMeans(replicate(runs, quietly({
    frames <- lapply(n, population$draw)
    one <- pair_table(fit_graph(frames[[1]], NULL))
    frames <- as_studies(Map(`[`, frames, covering_panels(length(n), ncol(frames[[1]]), width)))
    fit <- fit_graph(frames, NULL)
    matrices <- lapply(frames, function(x) {
      study(cor = structure(x$correlation, dimnames = list(NULL, x$variables)), n = x$n)
    })
    c(
      one = mean(covers(one, population$truth)),
      several = mean(covers(pair_table(fit), population$truth)),
      disagree = heterogeneity(fit)$p_value < 0.05,
      matrices = heterogeneity(fit_graph(matrices, NULL))$p_value < 0.05
    )
  })))
}

items <- function(name, package, columns) cran_data(name, package)[columns]
moods <- c("afraid", "angry", "ashamed", "blue", "depressed", "fearful", "gloomy", "lonely")

# The method was set on the designs that are not marked as fresh.
designs <- alist(
  "bfi, 3 of 300" = rates(resampled(items("bfi", "psych", 1:25)), rep(300, 3)),
  "msq, 3 of 300" = rates(resampled(items("msq", "psychTools", moods)), rep(300, 3)),
  "t on 6 df, 3 of 200" = rates(student(chain_population(10), 6), rep(200, 3)),
  "ordered spi, 3 of 400" =
    rates(resampled(items("spi", "psychTools", 31:40), ordered), rep(400, 3)),
  "fresh: spi, 5 panels of 80 to 400" =
    rates(resampled(items("spi", "psychTools", 11:25)), 80 * 1:5, 12),
  "fresh: sai, 4 of 250" = rates(resampled(items("sai", "psychTools", 4:13)), rep(250, 4)),
  "fresh: t on 4.5 df, 6 panels of 150" =
    rates(student(chain_population(8, 0.6), 4.5), rep(150, 6), 6),
  "fresh: t on 8 df, 2 of 500" = rates(student(chain_population(20, 0.3), 8), c(500, 500)),
  "fresh: squares, 4 of 200" =
    rates(simulated(chain_population(6, 0.7), function(x) (x + 1)^2), rep(200, 4)),
  "fresh: 3 categories, 4 of 300" =
    rates(categories(chain_population(8), c(0.3, 1.2)), rep(300, 4)),
  "fresh: ordered bfi, 4 of 300" =
    rates(resampled(items("bfi", "psych", 11:20), ordered), rep(300, 4))
)

set.seed(20270106)
for (name in grep(c(arguments, "", "")[2], names(designs), value = TRUE)) {
  figures <- eval(designs[[name]])
  cat(sprintf("%-40s %s\n", name, toString(sprintf("%s %.3f", names(figures), figures))))
}
