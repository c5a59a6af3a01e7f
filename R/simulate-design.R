# The design of a simulation: the population, the samples to draw, and what each should recover.

simulated_run_limit <- 1e6

# A covariance that was printed to four decimals has zeros only to about this accuracy.
least_true_partial <- 1e-3

# factor:  the lower Cholesky factor of the covariance.
# n:       one size when all sets see the same rows, or one for each set.
# targets: a new_target() for each step: `whole`, each set, `composed` and `joint`.
simulation_design <- function(sigma, sets, n, truth, tau = 0) {
  sigma <- as_population(sigma)
  variables <- colnames(sigma)
  sets <- as_variable_sets(sets, variables)
  check_set_names(names(sets))
  check_sample_sizes(n, sets, length(variables))
  check_tau(tau, length(variables))
  if (tau > 0 && length(n) < length(sets)) {
    abort_ggm("argument", c(
      "{.arg tau} needs independent studies, and with one {.arg n} all sets see the same rows.",
      i = "Give one {.arg n} for each set."
    ))
  }
  factor <- population_factor(sigma, variables)
  truth <- if (is.null(truth)) graph_of_covariance(sigma) else as_graph(truth, variables, "truth")
  blocks <- Map(new_block, sets, if (length(n) == 1L) 0 else cumsum(n) - n, n)
  alone <- c(list(whole = new_block(variables, 0, sum(n))), blocks)
  seen <- unique(unlist(sets, use.names = FALSE))
  independent <- if (length(n) == 1L) list(new_block(seen, 0, n)) else blocks
  targets <- lapply(alone, function(block) new_target(block$variables, list(block), sigma, truth))
  targets[c("composed", "joint")] <- list(new_target(seen, independent, sigma, truth))
  list(factor = factor, n = n, tau = tau, sets = sets, truth = truth, targets = targets)
}

set_targets <- function(design) {
  design$targets[names(design$sets)]
}

check_set_names <- function(names) {
  taken <- intersect(names, c("whole", "combined", "composed", "joint"))
  if (length(taken) > 0) {
    abort_ggm("argument", c(
      "{.val {taken}} name{?s/} a row of the results.",
      i = "Give each of {.arg sets} another name."
    ))
  }
}

check_runs <- function(runs) {
  check_count(runs)
  check_size(runs, simulated_run_limit, "A simulation", "Add the counts of several.", "runs")
}

graph_of_covariance <- function(sigma) {
  partials <- stats::cov2cor(cpp_inverse(sigma, native_runtime()))
  ends <- which(abs(partials) > least_true_partial & upper.tri(partials), arr.ind = TRUE)
  new_graph(colnames(sigma), tidy_edges(ends[, 1], ends[, 2], ncol(sigma)))
}

# The part of a run that one study sees: its `variables` in `rows` rows, after the first `skipped`.
new_block <- function(variables, skipped, rows) {
  list(variables = variables, skipped = skipped, rows = rows)
}

# The truth on some variables, with a view of each of the independent `blocks` that bear on them.
new_target <- function(variables, blocks, sigma, truth) {
  list(
    truth = new_graph(variables, edges_among(truth, variables)),
    sigma = sigma[variables, variables, drop = FALSE],
    log_det = 2 * sum(log(diag(population_factor(sigma, variables)))),
    views = lapply(blocks, new_view, variables, colnames(sigma))
  )
}

new_view <- function(block, variables, all_variables) {
  places <- sort(match(block$variables, variables))
  c(block[c("skipped", "rows")], list(
    places = places, columns = match(variables[places], all_variables)
  ))
}

# The rows of `runs` runs, one run after another.
draw_batch <- function(design, runs) {
  if (design$tau == 0) {
    return(draw_rows(runs * sum(design$n), design$factor))
  }
  do.call(rbind, lapply(rep(design$n, runs), function(n) {
    draw_rows(n, scatter_factor(design$factor, design$tau))
  }))
}

# The study that the whole or a set has in one run of a batch.
run_study <- function(rows, run, target, design) {
  view <- target$views[[1L]]
  seen <- (run - 1) * sum(design$n) + view$skipped + seq_len(view$rows)
  summarise_rows(rows[seen, view$columns, drop = FALSE], target$truth$nodes, "none")
}

# A run's sets as combine_studies() must see them, so that shared rows count once.
run_studies <- function(rows, run, design) {
  if (length(design$n) == 1L) {
    return(split_study(run_study(rows, run, design$targets$whole, design), design$sets))
  }
  new_studies(lapply(set_targets(design), run_study, rows = rows, run = run, design = design))
}

# A function of one study that calls `select` with `args`, the value of the argument `arg`.
bind_selector <- function(select, args, arg) {
  if (!is.function(select)) abort_argument(select, "select", "a function, such as select_glasso")
  check_named_list(args, arg)
  do.call(function(...) function(x) select(x, ...), args, quote = TRUE)
}
