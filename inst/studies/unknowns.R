# Negligible pairs, indirect edges, chosen subsets and planned studies, in simulation.
# Usage, from the package root: Rscript inst/studies/unknowns.R [runs] [pattern of checks]
library(ggmcombine)
source("inst/setup.R")
source("inst/studies/joint-designs.R")

arguments <- commandArgs(trailingOnly = TRUE)
ratings <- as.matrix(na.omit(cran_data("bfi", "psych")[1:15]))

draw_ratings <- function(n, set) ratings[sample.int(nrow(ratings), n, TRUE), set]
true_values <- function(table, truth) truth[cbind(table$from, table$to)]

# The shares of pairs beyond the margin, and of those near zero, that are called negligible.
negligible <- function(sigma, draw, n) {
  function() {
    function() {
      sets <- covering_panels(4, ncol(sigma), ncol(sigma) - 2)
      table <- pair_table(combine_studies(lapply(sets, draw, n = n)))
      truth <- abs(true_values(table, partials_of(sigma)))
      called <- table$evidence == "negligible"
      c(beyond = mean(called[truth > 0.1]), zero = mean(called[truth < 0.01]))
    }
  }
}

# The truth has edges on pairs that the studies never measure together.
indirect <- function(p, sets) {
  function() {
    function() {
      sigma <- random_population(p)
      table <- pair_table(combine_studies(simulate_studies(sigma, sets(), 2000)))
      edges <- table[table$status == "present", ]
      false <- abs(true_values(edges, partials_of(sigma))) < 1e-8
      c(
        false = sum(false), caught = sum(edges$maybe_indirect[false]),
        true_marked = mean(edges$maybe_indirect[!false])
      )
    }
  }
}

subsets <- function(p, type, ...) {
  function() {
    function() {
      truth <- simulate_graph(p, type, ...)
      x <- study(
        simulate_studies(simulate_covariance(truth, c(0.2, 0.35)), list(sample(p)), 500)[[1]]
      )
      wrong <- function(fit) compare_graphs(fit, truth)$wrong_edges
      composed <- function(sets) {
        wrong(
          combine_studies(
            split_study(x, sets), select = select_exhaustive, select_args = list(criterion = "ebic")
          )
        )
      }
      sets <- choose_subsets(x, 8)
      c(
        whole = wrong(select_stepwise(x, "both", "ebic")), chosen = composed(sets),
        cut = nrow(attr(sets, "cut")),
        consecutive = composed(lapply(seq(1, p - 2, 6), function(at) at:min(at + 7, p)))
      )
    }
  }
}

# A panel is judged by the unobserved pairs that remain, and then by the edges' summed variance.
planned <- function(sigma, draw, sets) {
  function() {
    function() {
      studies <- lapply(sets(), draw, n = 200)
      fit <- combine_studies(studies)
      after <- function(panel) {
        pair_table(fit_graph(c(studies, list(draw(300, panel))), fit))
      }
      loss <- function(table) {
        sum(table$status == "unobserved") + sum(table$std_error[table$status == "present"]^2)
      }
      plan <- plan_study(fit, 6, 300)
      obtained <- after(plan$variables)
      both <- merge(plan$pairs, obtained, 1:2)
      ratios <- both$predicted_std_error / both$std_error.y
      others <- replicate(10, loss(after(sample(colnames(sigma), 6))))
      c(
        beats = mean(loss(obtained) < others), ratio = mean(ratios),
        near = mean(abs(ratios - 1) < 0.15)
      )
    }
  }
}

chain <- chain_population(15, 0.4)
draw_chain <- function(n, set) draw_study(chain, n, set)

report_checks(list(
  "negligible, bfi, 4 of 90" = negligible(cor(ratings), draw_ratings, 90),
  "negligible, bfi, 4 of 500" = negligible(cor(ratings), draw_ratings, 500),
  "negligible, bfi, 4 of 2,000" = negligible(cor(ratings), draw_ratings, 2000),
  "negligible, chain, 4 of 1,000" = negligible(chain, draw_chain, 1000),
  "indirect, 2 blocks of 14 in 20" = indirect(20, function() list(1:14, 7:20)),
  "indirect, 4 panels of 20 in 30" = indirect(30, function() {
    list(1:20, 11:30, sample(30, 20), sample(30, 20))
  }),
  "subsets, chain of 40" = subsets(40, "chain"),
  "subsets, hubs of 100" = subsets(100, "hub"),
  "subsets, random 40, degree 2.5" = subsets(40, "random", degree = 2.5),
  "subsets, random 200, degree 2" = subsets(200, "random", degree = 2),
  "plan, chain in 2 blocks" = planned(chain, draw_chain, function() list(1:10, 6:15)),
  "plan, bfi in 4 panels" = planned(
    cor(ratings), draw_ratings, function() covering_panels(4, 15, 12)
  )
), as.integer(c(arguments, 50)[1]), c(arguments[-1], "")[1])
