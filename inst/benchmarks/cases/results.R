# Reading a result: accessors, prediction, simulation, printing and layout.

fitted_random_graph <- function(p) {
  graph <- simulate_graph(p, "random", degree = 2)
  sigma <- suppressMessages(simulate_covariance(graph))
  fit_graph(simulate_studies(sigma, list(seq_len(p)), 300)[[1]], graph)
}

readers <- list(
  "adjacency_matrix()" = ggmcombine::adjacency_matrix,
  "precision_matrix()" = ggmcombine::precision_matrix,
  "covariance_matrix()" = ggmcombine::covariance_matrix,
  "partial_correlations()" = ggmcombine::partial_correlations,
  "edge_table()" = ggmcombine::edge_table,
  "network_layout()" = ggmcombine::network_layout,
  "summary()" = summary,
  "print()" = function(fit) utils::capture.output(print(fit)),
  "plot(), drawn" = function(fit) {
    withr::local_pdf(NULL)
    print(plot(fit))
    NULL
  },
  "coef()" = stats::coef,
  "logLik()" = stats::logLik,
  "df.residual()" = stats::df.residual,
  "anova(), against no edges" = function(fit) stats::anova(fit, fit_graph(fit$studies[[1]], NULL)),
  "as.igraph()" = function(fit) igraph::as.igraph(fit),
  "tidy()" = function(fit) generics::tidy(fit),
  "glance()" = function(fit) generics::glance(fit),
  "simulate(), 100 rows" = function(fit) stats::simulate(fit, 100),
  "predict(), half of the variables" = function(fit) {
    rows <- fit$studies[[1]]$data
    stats::predict(fit, rows[, seq(1, ncol(rows), 2)])
  }
)

for (p in c(10, 2000)) {
  for (name in names(readers)) {
    benchmark_case(
      sprintf("%s, %d variables", name, p),
      input = local({
        size <- p
        function() fitted_random_graph(size)
      }),
      ours = readers[[name]], needs = "generics"
    )
  }
}
