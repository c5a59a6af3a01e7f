# What the runs of a batch select. A run's selection is NULL if it failed, a matrix of edges, or
# list(precision, sd) where the method has its own fit.

# A function(rows, runs, log, step) that gives the selection of each run in the whole or a set.
batch_selector <- function(target, design, select, args, arg) {
  select_one <- bind_selector(select, args, arg)
  view <- target$views[[1L]]
  if (identical(select, select_stepwise) && is_plain_search(args, view)) {
    search <- stepwise_settings(select_one, view)
    return(function(rows, runs, log, step) {
      cpp_search_each_run(rows, runs, view, search, native_runtime())
    })
  }
  function(rows, runs, log, step) {
    log$each_run(step, function(run) {
      as_selection(select_one(run_study(rows, run, target, design)), target$truth$nodes)
    })
  }
}

# The default selector runs a whole batch in C++, where it can't fail and has no constraints: on a
# few variables its R wrapper takes ten times as long as its search.
is_plain_search <- function(args, view) {
  plain <- c("direction", "criterion", "alpha", "coherent", "decomposable", "ebic_gamma")
  all(names(args) %in% plain) && view$rows > length(view$columns) + 1L
}

# One search of independent variables checks the arguments, and fills in their defaults.
stepwise_settings <- function(select_one, view) {
  size <- length(view$columns)
  independent <- new_study(paste0("V", seq_len(size)), view$rows, diag(size), rep(1, size))
  stepwise_options(select_one(independent)$selector$args, view$rows, size)
}

as_selection <- function(result, variables) {
  if (inherits(result, "ggm_estimate") && identical(result$graph$nodes, variables)) {
    return(list(precision = result$precision, sd = result$sd))
  }
  as_graph(result, variables, "select")$edges
}

selection_edges <- function(selection) {
  if (is.list(selection)) selection$precision$edges else selection
}

# Joins the sets' selections, in each run where none of them failed.
compose_batch <- function(selections, rows, design, conflict, log) {
  edges <- lapply(selections, lapply, selection_edges)
  complete <- !Reduce(`|`, lapply(edges, vapply, is.null, NA))
  variables <- design$targets$composed$truth$nodes
  if (conflict == "union") {
    return(replace(union_each_run(edges, design$sets, variables), !complete, list(NULL)))
  }
  log$each_run("composed", function(run) {
    graphs <- Map(new_graph, design$sets, lapply(edges, `[[`, run))
    if (complete[run] && conflict == "likelihood") {
      studies <- run_studies(rows, run, design)
      in_common_units(combine_studies(studies, select = replay(graphs), conflict = conflict))
    } else if (complete[run]) {
      as_selection(combine_graphs(graphs, conflict, rep_len(design$n, length(graphs))), variables)
    }
  })
}

# The union needs no votes, so all runs are joined at once, as one graph with a copy of `variables`
# for each run.
union_each_run <- function(edges, sets, variables) {
  size <- length(variables)
  runs <- seq_along(edges[[1L]])
  ends <- do.call(rbind, Map(function(graphs, set) {
    offsets <- rep((runs - 1L) * size, lengths(graphs) %/% 2L)
    matrix(match(set, variables)[do.call(rbind, graphs)] + offsets, ncol = 2L)
  }, edges, sets))
  joined <- tidy_edges(ends[, 1L], ends[, 2L], size * length(runs)) - 1L
  by_run <- split(seq_len(nrow(joined)), factor(joined[, 1L] %/% size + 1L, runs))
  joined <- joined %% size + 1L
  lapply(unname(by_run), function(rows) joined[rows, , drop = FALSE])
}

# A selector that gives back `graphs` in turn, so that no selection is made twice.
replay <- function(graphs) {
  given <- 0L
  function(x) {
    given <<- given + 1L
    graphs[[given]]
  }
}

# A combination in each study's own units has unit variances. To compare it with the truth, it gets
# the studies' pooled standard deviations.
in_common_units <- function(fit) {
  places <- lapply(fit$studies, function(x) match(x$variables, fit$graph$nodes))
  sd <- if (fit$scale == "study") pooled_sd(fit$studies, places, length(fit$sd)) else fit$sd
  list(precision = fit$precision, sd = sd)
}
