# The level of compare_networks() on random splits, and its power beside NetworkComparisonTest's.
# Usage, from the package root: Rscript inst/studies/group-differences.R [runs] [pattern of checks]
library(ggmcombine)
source("inst/setup.R")
source("inst/studies/joint-designs.R")

arguments <- commandArgs(trailingOnly = TRUE)
runs <- as.integer(c(arguments, 1000)[1])

bfi <- cran_data("bfi", "psych")[1:25]
complete_bfi <- na.omit(bfi)
spi <- cran_data("spi", "psychTools")[11:50]
msq <- na.omit(cran_data("msq", "psychTools")[1:15])

random_groups <- function(table, sizes) {
  split(table[sample.int(nrow(table), sum(sizes)), ], rep(seq_along(sizes), sizes))
}

level_of <- function(groups) {
  function() {
    function() {
      found <- compare_networks(groups())
      c(
        test = found$p_value < 0.05, found$tests < 0.05,
        each = mean(edge_table(found)$p_value < 0.05)
      )
    }
  }
}

with_gaps <- function(table, share) {
  replace(table, matrix(runif(prod(dim(table))) < share, nrow(table)), NA)
}

# The peer's statistic is its largest difference. Its critical value comes from splits with no
# difference, which is what its permutations estimate.
power_of <- function(table, n, change) {
  function() {
    use_script_library("peers")
    install_missing("NetworkComparisonTest")
    peer <- function(groups) {
      networks <- lapply(groups, NetworkComparisonTest:::NCT_estimator_GGM)
      max(abs(networks[[1]] - networks[[2]]))
    }
    critical <- quantile(quietly(replicate(runs, peer(random_groups(table, c(n, n))))), 0.95)
    function() {
      groups <- random_groups(table, c(n, n))
      groups[[2]] <- change(groups[[2]], cor(table))
      c(ours = compare_networks(groups)$p_value < 0.05, peer = peer(groups) > critical[[1]])
    }
  }
}

root <- function(x, power) {
  parts <- eigen(x, symmetric = TRUE)
  parts$vectors %*% (parts$values^power * t(parts$vectors))
}

# Real rows, mapped linearly so that their population has the partial correlations `changed`.
remapped <- function(changed) {
  function(rows, sigma) {
    partials <- changed(partials_of(sigma))
    target <- cov2cor(solve(-(partials + t(partials)) / 2))
    setNames(data.frame(scale(rows) %*% root(sigma, -0.5) %*% root(target, 0.5)), names(rows))
  }
}

# The strongest `count` edges, or pairs with almost none, move by `shift`.
moved <- function(count, shift, strong) {
  remapped(function(partials) {
    cells <- which(upper.tri(partials))
    cells <- cells[order(abs(partials[cells]), decreasing = strong)[seq_len(count) + 1]]
    replace(partials, cells, partials[cells] - 2 * shift * sign(partials[cells]))
  })
}

weakened <- remapped(function(partials) 0.85 * partials - 0.15 * diag(nrow(partials)))

report_checks(list(
  "level, bfi, 2 of 300" = level_of(function() random_groups(complete_bfi, c(300, 300))),
  "level, bfi, 2 of 80" = level_of(function() random_groups(complete_bfi, c(80, 80))),
  "level, bfi, 2 of 40" = level_of(function() random_groups(complete_bfi, c(40, 40))),
  "level, 10 of bfi, 100 and 1,000" = level_of(function() random_groups(bfi[1:10], c(100, 1000))),
  "level, 12 of spi, 4 of 200" = level_of(function() random_groups(spi[1:12], rep(200, 4))),
  "level, msq, 2 of 300" = level_of(function() random_groups(msq, c(300, 300))),
  "level, 10 of spi, 15% missing" = level_of(function() {
    Map(with_gaps, random_groups(spi[21:30], c(250, 250)), c(0.15, 0.02))
  }),
  "level, spi, 10 of 12 in each" = level_of(function() {
    Map(`[`, random_groups(spi[29:40], c(300, 200, 200)), list(1:10, 3:12, c(1:5, 8:12)))
  }),
  "level, normal matrices" = level_of(function() {
    lapply(c(100, 400), reported_study, sigma = chain_population(10), degrees = 1e7)
  }),
  "level, 2 groups of 6 studies" = level_of(function() {
    replicate(2, lapply(rep(c(100, 400), 3), reported_study, sigma = chain_population(6)), FALSE)
  }),
  "power, bfi, one strong edge by 0.25" = power_of(complete_bfi, 400, moved(1, 0.25, TRUE)),
  "power, bfi, one new edge of 0.22" = power_of(complete_bfi, 400, moved(1, 0.22, FALSE)),
  "power, bfi, 8 strong edges by 0.12" = power_of(complete_bfi, 400, moved(8, 0.12, TRUE)),
  "power, bfi, all edges by 15%" = power_of(complete_bfi, 400, weakened),
  "power, 10 of spi, one strong edge by 0.25" = power_of(spi[1:10], 250, moved(1, 0.25, TRUE)),
  "power, msq, one strong edge by 0.3" = power_of(msq, 300, moved(1, 0.3, TRUE))
), runs, c(arguments[-1], "")[1])
