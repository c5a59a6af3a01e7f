# Several studies at once: the joint fit and search, composition, and uncertainty.

named_correlations <- function(studies) {
  lapply(unname(studies), function(x) {
    structure(x$correlation, dimnames = list(x$variables, x$variables))
  })
}

study_sizes <- function(studies) vapply(unname(studies), `[[`, 0, "n")

# `count` studies of `n` rows, each with a random `share` of the variables, and their true graph.
panel_studies <- function(p, count, n, share = 0.7, tau = 0) {
  truth <- simulate_graph(p, "random", degree = 2.5)
  sigma <- suppressMessages(simulate_covariance(truth, c(0.2, 0.3)))
  sets <- replicate(count, sort(sample.int(p, share * p)), simplify = FALSE)
  sets[[1]] <- union(sets[[1]], setdiff(seq_len(p), unlist(sets)))
  list(frames = simulate_studies(sigma, sets, n, tau, scale = "study"), truth = truth)
}

wrong_edges_note <- function(answer, input, seconds) {
  errors <- compare_graphs(answer, input$truth)
  sprintf("%d wrong edges, for %d true", errors$wrong_edges, nrow(edge_table(input$truth)))
}

# One latent variable for each measured one: the loadings are the studies' scales.
lavaan_syntax <- function(matrices) {
  blocks <- vapply(seq_along(matrices), function(k) {
    own <- sort(colnames(matrices[[k]]))
    pairs <- utils::combn(own, 2)
    paste(c(
      paste("group:", k), sprintf("f%1$s =~ NA*%1$s\n%1$s ~~ 0*%1$s\nf%1$s ~~ 1*f%1$s", own),
      sprintf("f%1$s ~~ %1$s_%2$s*f%2$s", pairs[1, ], pairs[2, ])
    ), collapse = "\n")
  }, "")
  paste(blocks, collapse = "\n")
}

benchmark_case(
  "fit_graph(), cooke16",
  input = function() {
    studies <- suppressMessages(as_studies(cooke16, indefinite = "drop"))
    matrices <- named_correlations(studies)
    list(matrices = matrices, n = study_sizes(studies), syntax = lavaan_syntax(matrices))
  },
  ours = function(input) {
    fit_graph(as_studies(input$matrices, input$n), ~ SN:ATT:PBC:BI:BEH, effects = "fixed")
  },
  peers = list(peer(
    "lavaan",
    run = function(input) {
      lavaan::lavaan(input$syntax, sample.cov = input$matrices, sample.nobs = input$n, se = "none")
    },
    agree = function(ours, theirs, input) {
      all.equal(deviance(ours), lavaan::fitMeasures(theirs, "chisq")[[1]], tolerance = 1e-6)
    }
  )),
  target = 100
)

psychonetrics_search <- function(model) {
  psychonetrics::stepup(psychonetrics::prune(psychonetrics::runmodel(model), alpha = 0.01))
}

psychonetrics_graph <- function(model, variables) {
  weights <- psychonetrics::getmatrix(model, "omega")
  if (is.list(weights)) weights <- weights[[1]]
  structure(weights != 0, dimnames = list(variables, variables))
}

benchmark_case(
  "combine_studies(), 4 samples of 16 symptoms",
  input = function() {
    studies <- as_studies(utils::read.csv(real_data_path("ptsd_fried2018.csv")))
    list(matrices = named_correlations(studies), n = study_sizes(studies))
  },
  ours = function(input) combine_studies(input$matrices, n = input$n),
  peers = list(peer(
    "psychonetrics",
    run = function(input) {
      psychonetrics_search(psychonetrics::ggm(
        covs = input$matrices, nobs = input$n, equal = "omega", covtype = "UB"
      ))
    },
    agree = function(ours, theirs, input) {
      graph <- psychonetrics_graph(theirs, colnames(input$matrices[[1]]))
      if (BIC(ours) <= BIC(fit_graph(ours$studies, graph))) TRUE else "a worse BIC"
    }
  )),
  target = 100
)

stacked_panels <- function() {
  input <- panel_studies(16, 4, 300, share = 13 / 16)
  input$stacked <- do.call(rbind, lapply(input$frames, function(frame) {
    frame[] <- scale(frame)
    frame[setdiff(input$truth$nodes, names(frame))] <- NA
    frame[input$truth$nodes]
  }))
  input
}

# The peer has the easier job here: one scale for all studies, and no test of heterogeneity. Its
# time varies fourfold with the data, hence the ten draws.
benchmark_case(
  "combine_studies(), 4 panels of 13 among 16 variables, 10 draws",
  input = function() replicate(10, stacked_panels(), simplify = FALSE),
  ours = function(draws) lapply(draws, function(draw) combine_studies(draw$frames)),
  peers = list(peer(
    "psychonetrics",
    run = function(draws) {
      lapply(draws, function(draw) {
        suppressWarnings(psychonetrics_search(psychonetrics::ggm(draw$stacked, estimator = "FIML")))
      })
    },
    agree = function(ours, theirs, draws) {
      differing <- max(mapply(function(fit, model, draw) {
        compare_graphs(fit, psychonetrics_graph(model, draw$truth$nodes))$wrong_edges
      }, ours, theirs, draws))
      if (differing <= 6) TRUE else paste(differing, "edges differ")
    }
  )),
  target = 100
)

scale_case <- function(p, count, n, memory = NA, ...) {
  benchmark_case(
    sprintf("combine_studies(), %d variables in %d studies of %d", p, count, n),
    input = function() panel_studies(p, count, n, ...),
    ours = function(input) combine_studies(input$frames),
    note = wrong_edges_note, memory = memory
  )
}

scale_case(20, 10, 100, tau = 0.01)
scale_case(20, 10, 1000, tau = 0.01)
scale_case(20, 100, 100, tau = 0.01)
scale_case(20, 1000, 100, tau = 0.01)
scale_case(200, 10, 300)
scale_case(2000, 10, 300, memory = 4096)
scale_case(5000, 10, 300, memory = 4096)

for (p in c(10, 100)) {
  local({
    p <- p
    frames <- function() panel_studies(p, 6, 300)$frames
    fitted <- function() combine_studies(frames())
    calls <- list(
      "heterogeneity()" = ggmcombine::heterogeneity, "vcov()" = stats::vcov,
      "pair_table()" = ggmcombine::pair_table, "study_estimates()" = ggmcombine::study_estimates,
      "confint()" = stats::confint, "leave_one_out()" = ggmcombine::leave_one_out,
      "bootstrap_edges(), 20 resamples" = function(fit) bootstrap_edges(fit, 20)
    )
    for (name in names(calls)) benchmark_case(paste0(name, ", p = ", p), fitted, calls[[name]])
    benchmark_case(
      paste("composition, p =", p), frames,
      function(frames) combine_studies(frames, select = select_glasso)
    )
  })
}

# Four periods of the returns, each with half of the `p` stocks, and their pooled correlations.
stock_windows <- function(p) {
  returns <- stock_returns(p)
  rows <- split(sample(nrow(returns), 1000), rep(1:4, each = 250))
  sets <- lapply(round(seq(0, p / 2, length.out = 4)), `+`, seq_len(p / 2))
  frames <- unname(Map(function(own, set) returns[own, set], rows, sets))
  sums <- counts <- matrix(0, p, p)
  for (k in 1:4) {
    set <- sets[[k]]
    sums[set, set] <- sums[set, set] + stats::cor(frames[[k]])
    counts[set, set] <- counts[set, set] + 1
  }
  parts <- eigen(sums / pmax(counts, 1), symmetric = TRUE)
  pooled <- stats::cov2cor(parts$vectors %*% (pmax(parts$values, 1e-3) * t(parts$vectors)))
  list(frames = frames, pooled = pooled)
}

quiet_combination <- function(frames, ...) suppressWarnings(combine_studies(frames, ...))

# The two estimate different things, so there is no answer to agree on.
pooled_glasso_peer <- function(run, ...) peer("glassoFast", run, function(...) TRUE, ...)

for (p in c(200, 452)) {
  local({
    p <- p
    benchmark_case(
      sprintf("dense, search on %d stocks", p), function() stock_windows(p),
      function(input) quiet_combination(input$frames),
      list(pooled_glasso_peer(function(input) glassoFast::glassoFast(input$pooled, 0.1))),
      target = 0.1, needs = "huge"
    )
    # The peer fits the penalties that the tuning tries, scaled from one fold to four.
    benchmark_case(
      sprintf("dense, penalised fit on %d stocks", p),
      input = function() {
        input <- stock_windows(p)
        c(input, list(tried = quiet_combination(input$frames, "penalised")$tuning))
      },
      ours = function(input) quiet_combination(input$frames, "penalised"),
      peers = list(pooled_glasso_peer(scale = 4, function(input) {
        Map(function(lambda, ridge) {
          glassoFast::glassoFast(input$pooled + diag(ridge, p), lambda)
        }, input$tried$lambda, input$tried$ridge)
      })),
      target = 1, needs = "huge"
    )
  })
}

benchmark_case(
  "dense, penalised fit, 2000 variables in 10 studies of 300",
  input = function() panel_studies(2000, 10, 300),
  ours = function(input) quiet_combination(input$frames, "penalised"),
  memory = 2048
)
