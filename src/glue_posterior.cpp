#include "core/bayes/wishart_posterior.h"
#include "glue_convert.h"

// The graph is decomposable and has a fit.

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_posterior_mean(const Rcpp::NumericMatrix& correlation, double n,
                              const Rcpp::List& graph, const Rcpp::List& runtime) {
  ggm::PosteriorMean mean;
  mean.add_graph(ggm::junction_tree(glue::graph_from(graph)).value(), 1);
  return glue::to_r(mean.precision(ggm::SampleCorrelations::of_matrix(glue::view(correlation)), n,
                                   glue::runtime_from(runtime)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_posterior_draws(const Rcpp::NumericMatrix& correlation, double n,
                                        const Rcpp::List& graph,
                                        const Rcpp::NumericMatrix& variates,
                                        const Rcpp::List& runtime) {
  return glue::to_r(
      ggm::posterior_draws(ggm::SampleCorrelations::of_matrix(glue::view(correlation)), n,
                           ggm::junction_tree(glue::graph_from(graph)).value(),
                           glue::view(variates), glue::runtime_from(runtime)));
}
