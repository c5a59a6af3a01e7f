#include "core/data/correlation.h"
#include "core/single/single_fit.h"
#include "glue_convert.h"

namespace {

Rcpp::List fit_to_r(const ggm::GraphFit& fit) {
  const char* status = "converged";
  if (fit.status == ggm::FitStatus::kNoFit) status = "no_fit";
  if (fit.status == ggm::FitStatus::kNotConverged) status = "not_converged";
  return glue::list_of({{"status", status},
                        {"precision", glue::to_r(fit.precision)},
                        {"log_det", fit.log_det},
                        {"failed_nodes", glue::indices_to_r(fit.failed_nodes)}});
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_correlation(const Rcpp::NumericMatrix& correlation,
                               const Rcpp::IntegerMatrix& edges, const Rcpp::List& runtime) {
  return fit_to_r(ggm::fit_graph(ggm::SampleCorrelations::of_matrix(glue::view(correlation)),
                                 glue::edges_from(edges), glue::runtime_from(runtime)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_rows(const Rcpp::NumericMatrix& data, const Rcpp::IntegerMatrix& edges,
                        const Rcpp::List& runtime) {
  const ggm::Runtime run = glue::runtime_from(runtime);
  const ggm::Standardized standardized = ggm::standardize(glue::view(data), run);
  return fit_to_r(ggm::fit_graph(ggm::SampleCorrelations::of_columns(standardized.columns),
                                 glue::edges_from(edges), run));
}
