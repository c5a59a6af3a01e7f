#include "core/data/extremes.h"
#include "core/data/latent_matrix.h"
#include "core/data/row_variance.h"
#include "core/data/twins.h"
#include "glue_convert.h"

namespace {

std::vector<ggm::LatentMargin> margins_from(const Rcpp::NumericMatrix& values,
                                            const Rcpp::LogicalVector& ordinal) {
  return ggm::latent_margins(glue::view(values), std::vector<bool>(ordinal.begin(), ordinal.end()),
                             [](double share) { return R::qnorm(share, 0, 1, 1, 0); });
}

}  // namespace

// Four rows: each column's lowest value, its highest, and the next to each.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_column_extremes(const Rcpp::NumericMatrix& data) {
  ggm::Matrix table(4, data.ncol());
  for (int j = 0; j < data.ncol(); ++j) {
    const ggm::Extremes found = ggm::column_extremes(glue::view(data).col(j));
    table(0, j) = found.lowest;
    table(1, j) = found.highest;
    table(2, j) = found.next_lowest;
    table(3, j) = found.next_highest;
  }
  return glue::to_r(table);
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_row_distances(const Rcpp::NumericMatrix& data,
                                      const Rcpp::NumericVector& mean,
                                      const Rcpp::NumericVector& sd) {
  return glue::to_r(ggm::row_distances(glue::view(data), glue::view(mean), glue::view(sd)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerMatrix cpp_twin_studies(const Rcpp::NumericMatrix& cells,
                                     const Rcpp::NumericVector& sizes, const Rcpp::List& runtime) {
  return glue::to_r(
      ggm::twin_studies(glue::view(cells), glue::view(sizes), glue::runtime_from(runtime)));
}

// The variance ratios of the correlations of `pairs`, and each column's departure from normality.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_correlation_ratios(const Rcpp::NumericMatrix& data, const Rcpp::IntegerMatrix& pairs,
                                  const Rcpp::List& runtime) {
  const ggm::Matrix standard = ggm::standard_columns(glue::view(data));
  const ggm::Vector ratios = ggm::correlation_variance_ratios(standard, glue::edges_from(pairs),
                                                              glue::runtime_from(runtime));
  return glue::list_of({{"ratios", glue::to_r(ratios)},
                        {"departures", glue::to_r(ggm::departures_from_normal(standard))}});
}

// [[Rcpp::export(rng = false)]]
double cpp_correlation_dependence(const Rcpp::NumericMatrix& data, const Rcpp::IntegerMatrix& pairs,
                                  const Rcpp::List& runtime) {
  return ggm::correlation_dependence(ggm::standard_columns(glue::view(data)),
                                     glue::edges_from(pairs), glue::runtime_from(runtime));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_partial_ratios(const Rcpp::NumericMatrix& data, const Rcpp::List& precision,
                                       double leverage, const Rcpp::IntegerMatrix& pairs,
                                       const Rcpp::List& runtime) {
  const ggm::Matrix residuals = ggm::standard_residuals(ggm::standard_columns(glue::view(data)),
                                                        glue::sparse_from(precision), leverage);
  return glue::to_r(ggm::correlation_variance_ratios(residuals, glue::edges_from(pairs),
                                                     glue::runtime_from(runtime)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_latent_correlations(const Rcpp::NumericMatrix& values,
                                   const Rcpp::LogicalVector& ordinal, const Rcpp::List& runtime) {
  const ggm::LatentCorrelations found =
      ggm::latent_correlations(margins_from(values, ordinal), glue::runtime_from(runtime));
  return glue::list_of(
      {{"correlation", glue::to_r(found.correlation)}, {"rows", glue::to_r(found.rows)}});
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_latent_ratios(const Rcpp::NumericMatrix& values, const Rcpp::LogicalVector& ordinal,
                             const Rcpp::NumericMatrix& precision, const Rcpp::List& runtime) {
  const ggm::LatentRatios ratios = ggm::latent_variance_ratios(
      margins_from(values, ordinal), glue::view(precision), glue::runtime_from(runtime));
  return glue::list_of(
      {{"correlation", glue::to_r(ratios.correlation)}, {"partial", glue::to_r(ratios.partial)}});
}
