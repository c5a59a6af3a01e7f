# Pooling, moderators, comparisons of groups, and the tables of a paper.

# The peer refuses an indefinite matrix.
metasem_collection <- function(name) {
  found <- new.env()
  utils::data(list = name, package = "metaSEM", envir = found)
  kept <- !metaSEM::is.pd(found[[name]]$data) %in% FALSE
  lapply(found[[name]], `[`, kept)
}

quietly <- function(code) suppressWarnings(suppressMessages(code))

pooling_case <- function(name) {
  benchmark_case(
    paste("pooled_correlations(),", name),
    input = function() metasem_collection(name)[c("data", "n")],
    ours = function(input) quietly(pooled_correlations(input)),
    peers = list(peer(
      "metaSEM",
      run = function(input) metaSEM::tssem1(input$data, input$n),
      agree = function(ours, theirs, input) {
        order <- colnames(input$data[[1]])
        own <- ours$correlation[order, order]
        gaps <- own[lower.tri(own)] - stats::coef(theirs, select = "fixed")
        gap <- max(abs(gaps) / sqrt(diag(stats::vcov(theirs, select = "fixed"))))
        if (gap < 2) TRUE else sprintf("correlations differ by %.1f standard errors", gap)
      }
    )),
    needs = "metaSEM", target = 50
  )
}

for (name in c("Becker09", "Roorda11", "Digman97", "Cooke16", "Boer16")) pooling_case(name)

# The peer needs a model with the moderator and one without. It moderates the regression `paths`.
moderator_case <- function(name, moderator, paths, others) {
  run_peer <- function(input) {
    # Its models look for OpenMx's functions on the search path.
    suppressMessages(library(metaSEM))
    table <- metaSEM::Cor2DataFrame(input$data, input$n, acov = "weighted")
    table$data$x <- c(scale(input[[moderator]]))
    model <- metaSEM::lavaan2RAM(paste(paths, others), obs.variables = colnames(input$data[[1]]))
    moderated <- ifelse(model$A == "0", "0", "0*data.x")
    stats::anova(
      metaSEM::osmasem(RAM = model, Ax = moderated, data = table),
      metaSEM::osmasem(RAM = model, data = table)
    )
  }
  benchmark_case(
    sprintf("moderate(), %s by %s", name, moderator),
    input = function() {
      input <- metasem_collection(name)
      c(input, list(fit = quietly(fit_graph(input, "saturated"))))
    },
    ours = function(input) moderate(input$fit, stats::reformulate(moderator)),
    peers = list(peer("metaSEM", run_peer, function(ours, theirs, input) {
      if ((ours$test$p_value < 0.01) == (theirs$p[2] < 0.001)) TRUE else "another conclusion"
    })),
    needs = "metaSEM", target = 1000
  )
}

moderator_case(
  "Roorda11", "SES", "enga ~ pos + neg; achiev ~ enga;", "pos ~~ neg; pos ~~ 1*pos; neg ~~ 1*neg"
)
moderator_case(
  "Nohe15A1", "Lag", "W2 ~ W1 + S1; S2 ~ W1 + S1;", "W1 ~~ S1; W2 ~~ S2; W1 ~~ 1*W1; S1 ~~ 1*S1"
)

# The peer's time is that of 100 permutations, scaled to its usual 1,000. It takes no gaps.
benchmark_case(
  "compare_networks(), 25 items by gender",
  input = function() {
    rows <- stats::na.omit(psych::bfi[1:26])
    split(rows[1:25], rows$gender)
  },
  ours = function(groups) compare_networks(groups),
  peers = list(peer(
    "NetworkComparisonTest",
    run = function(groups) {
      quietly(NetworkComparisonTest::NCT(groups[[1]], groups[[2]], it = 100, progressbar = FALSE))
    },
    agree = function(ours, theirs, groups) {
      if (ours$p_value < max(theirs$nwinv.pval, 0.05)) TRUE else "a larger p-value"
    },
    scale = 10
  )),
  needs = "psych", target = 200
)

for (p in c(10, 100)) {
  local({
    p <- p
    fitted <- function() {
      sigma <- quietly(simulate_covariance(simulate_graph(p, "random", degree = 2.5), c(0.2, 0.3)))
      sets <- rep(list(seq_len(p)), 12)
      quietly(combine_studies(simulate_studies(sigma, sets, rep(c(150, 400), 6), tau = 0.005)))
    }
    calls <- list(
      "moderate()" = function(fit) moderate(fit, ~n), "node_table()" = ggmcombine::node_table,
      "small_study_test()" = ggmcombine::small_study_test, "summary()" = summary,
      "study_influence()" = ggmcombine::study_influence, "residuals()" = stats::residuals,
      "compare_networks() of 2 studies" = function(fit) compare_networks(fit$studies[1:2]),
      "pooled_correlations()" = ggmcombine::pooled_correlations
    )
    for (name in names(calls)) benchmark_case(paste0(name, ", p = ", p), fitted, calls[[name]])
  })
}
