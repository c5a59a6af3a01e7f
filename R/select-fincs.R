fincs_variable_limit <- 5000L

#' Bayesian search among decomposable graphs (FINCS)
#'
#' Feature-inclusion stochastic search looks for the decomposable graphs of highest posterior
#' probability. It works with fewer rows than variables, and has no penalty to tune. Where the true
#' graph has a cycle without a chord, the search adds chords to it or drops one of its edges.
#'
#' # The posterior
#'
#' A graph's weight is its [log_marginal_likelihood()] times its prior. By default a graph with
#' \eqn{k} of the \eqn{m} possible edges has prior weight \eqn{1 / {m \choose k}}{1 / choose(m, k)},
#' so that each edge needs more evidence as the variables grow in number. `force`, `forbid` and
#' `max_clique` rule graphs out, and leave the weights of the rest as they are. Forced edges that
#' are not decomposable get the chords that the data favour.
#'
#' # The search
#'
#' Each chain stores the graphs that it visits, and keeps for each edge the share \eqn{q} of their
#' posterior weight that holds it. An iteration is one of three moves.
#'
#' * A *local* move adds an edge at some node with weight \eqn{q}, or removes one with weight
#'   \eqn{1 / q}, so that the graph stays decomposable. Here \eqn{q} is held between 0.2 and 0.8.
#' * One move in ten *resamples* a stored graph by its posterior.
#' * One move in \eqn{2p}, and at most one in 50, is *global*. It draws each edge with probability
#'   \eqn{q}, and picks by posterior between a maximal decomposable subgraph of the result and a
#'   minimal decomposable supergraph.
#'
#' With `climb = TRUE` a chain also goes uphill, one edge at a time, at its start, before each
#' resampling and after each global move. This finds far better graphs in the same time.
#'
#' The chains run on `getOption("ggmcombine.threads", 2)` threads, and [set.seed()] fixes the result
#' at any number of threads. The limit is 5,000 variables.
#'
#' @inheritParams select_stepwise
#' @param iterations A whole number: the moves in each chain. `NULL` gives 25,000 plus 100 for each
#'   variable, and fewer for up to five variables.
#' @param chains A whole number, at most 100: how many independent chains to run.
#' @param edge_probability A number between 0 and 1, for a prior that includes each edge
#'   independently with that probability. `NULL` gives the prior described below.
#' @param max_clique A whole number: the most variables in a clique, unless `force` needs more.
#'   `NULL` sets no limit where there are more rows than variables, and otherwise half the sample
#'   size, because larger cliques fit by chance. A clique always has fewer variables than rows.
#' @param climb `FALSE` for the three moves alone, starting from the forced edges.
#' @param top A whole number: how many of the best graphs to keep for [top_graphs()].
#' @param store A whole number: the most graphs that a chain stores, and that the probabilities rest
#'   on. The least probable go first. All chains together may store 10 million.
#' @return An estimate of class `ggm_fincs`: the best graph, with its maximum-likelihood fit. See
#'   [inclusion_probabilities()], [top_graphs()] and [averaged_precision()] for the posterior, and
#'   `plot(x, type = "inclusion")` and `plot(x, type = "trace")` for pictures. It also has:
#'   * `trace`: a data frame that follows each `chain`. At each recorded `iteration` it has the
#'     `log_posterior` of the graph last resampled, and the `best` so far.
#'   * `agreement`: the mean overlap of two chains' inclusion probabilities, from 0 to 1: the sum
#'     over edges of the smaller of the two, as a share of the sum of the larger. Under about 0.9
#'     the chains have settled on different graphs. `NA` for one chain.
#'   * `stored`: the number of distinct graphs behind the probabilities.
#' @references Scott, J. G. and Carvalho, C. M. (2008). Feature-inclusion stochastic search for
#'   Gaussian graphical models. *Journal of Computational and Graphical Statistics* 17, 790-808.
#' @family selectors
#' @examples
#' set.seed(1)
#' fit <- select_fincs(swiss)
#' fit
#' top_graphs(fit, 3)
#' plot(fit, type = "inclusion")
#' @export
select_fincs <- function(x, iterations = NULL, chains = 4, edge_probability = NULL,
                         max_clique = NULL, climb = TRUE, top = 100, store = 25000, force = NULL,
                         forbid = NULL, ...) {
  check_no_dots(...)
  args <- list(
    iterations = iterations, chains = chains, edge_probability = edge_probability,
    max_clique = max_clique, climb = climb, top = top, store = store
  )
  x <- study_for_selection(x)
  check_size(length(x$variables), fincs_variable_limit, "select_fincs()", "Use select_glasso().")
  settings <- fincs_settings(args, x)
  constraints <- edge_constraints(x$variables, force, forbid, x$unobserved)
  warn_collinear(x)
  found <- run_fincs(x, constraints, settings)
  x <- study_as_given(x)
  new_estimate(
    fit_study(x, found$edges), x$variables, study_ml_sd(x), list(x),
    "stochastic search among decomposable graphs (FINCS)", "ggm_fincs",
    selector = list(name = "select_fincs", args = c(args, list(force = force, forbid = forbid))),
    settings = settings, top = found$top, stored = found$stored, inclusion = found$inclusion,
    average = found$average, trace = list2DF(found$trace),
    agreement = if (chains > 1) mean(found$agreements) else NA_real_
  )
}

fincs_settings <- function(args, x) {
  size <- length(x$variables)
  args$iterations <- args$iterations %||% (100 * size + min(25000, 4 * 2^choose(size, 2)))
  args$max_clique <- args$max_clique %||% if (size < x$rows) size else max(2, floor(x$n / 2))
  for (name in c("iterations", "chains", "max_clique", "top", "store")) {
    check_count(args[[name]], arg = name)
  }
  check_flag(args$climb, "climb")
  if (!is.null(args$edge_probability)) {
    check_number(args$edge_probability, 0, 1, open = TRUE, arg = "edge_probability")
  }
  check_size(args$chains, 100, "select_fincs()", "Use longer chains instead.", "chains")
  stored <- as.numeric(args$chains) * args$store
  check_size(stored, 1e7, "select_fincs()", "Lower `store` or `chains`.", "stored graphs")
  args$max_clique <- min(args$max_clique, size, ceiling(x$rows) - 1)
  args
}

run_fincs <- function(x, constraints, settings) {
  correlation <- study_correlation(x)
  order <- data_order(correlation, x$variables)
  ordered <- x$variables[order]
  constraints <- lapply(constraints, function(edges) {
    edges_among(new_graph(x$variables, edges), ordered)
  })
  start <- decomposable_start(ordered, constraints)
  model <- decomposable_model(x, new_graph(ordered, start))
  settings$max_clique <- max(settings$max_clique, model$earlier + 1L)
  found <- cpp_fincs(
    correlation[order, order, drop = FALSE], x$n, constraints, start, order,
    c(settings, seed = draw_seed()), native_runtime()
  )
  # The search scores each graph against its start.
  level <- fractional_likelihood(model) + log_graph_prior(nrow(start), length(order), settings)
  found$top$log_posterior <- found$top$log_posterior + level
  found$trace$log_posterior <- found$trace$log_posterior + level
  found$trace$best <- found$trace$best + level
  found
}

# An order of the variables that comes from the data, so that with one seed the search takes the
# same path whatever the columns' order, names and units.
data_order <- function(correlation, variables) {
  order(round(colSums(correlation^2), 8L), enc2utf8(variables), method = "radix")
}

log_graph_prior <- function(edges, size, settings) {
  pairs <- choose(size, 2)
  chance <- settings$edge_probability
  if (is.null(chance)) {
    return(-lchoose(pairs, edges))
  }
  edges * log(chance) + (pairs - edges) * log1p(-chance)
}
