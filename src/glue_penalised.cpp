#include <numeric>

#include "core/data/correlation.h"
#include "core/penalised/glasso.h"
#include "core/penalised/linkage.h"
#include "core/penalised/neighbourhood.h"
#include "core/penalised/screening.h"
#include "glue_convert.h"

namespace {

Rcpp::List fit_to_r(const ggm::GlassoFit& fit) {
  const Rcpp::List precision = glue::to_r(fit.precision);
  return glue::list_of({{"precision", precision},
                        {"edges", precision["edges"]},
                        {"parameters", ggm::count_of(fit.precision.edges)},
                        {"loss", fit.certificate.trace - fit.certificate.log_det},
                        {"residual", fit.certificate.residual},
                        {"exists", fit.status != ggm::PathStatus::kNoSolution}});
}

Rcpp::List fit_to_r(const ggm::NeighbourhoodFit& fit) {
  return glue::list_of({{"edges", glue::to_r(fit.edges)},
                        {"parameters", fit.coefficient_count},
                        {"loss", fit.log_variance},
                        {"residual", fit.residual},
                        {"exists", true}});
}

// Keeps each fit in `fits`, until the function `is_last`, if given, says TRUE of one.
auto collect_into(Rcpp::List& fits, const Rcpp::RObject& is_last) {
  return [&fits, &is_last](const auto& fit) {
    const Rcpp::List converted = fit_to_r(fit);
    fits.push_back(converted);
    return is_last.isNULL() || !Rcpp::as<bool>(Rcpp::Function(is_last)(converted));
  };
}

}  // namespace

ggm::PenaltyWeights glue::weights_from(const Rcpp::List& penalty) {
  ggm::PenaltyWeights weights;
  weights.scale = glue::view(Rcpp::NumericVector(penalty["scale"]));
  weights.diagonal = glue::view(Rcpp::NumericVector(penalty["diagonal"]));
  weights.common = Rcpp::as<double>(penalty["common"]);
  const ggm::Index size = weights.scale.size();
  if (const SEXP matrix = penalty["matrix"]; matrix != R_NilValue) {
    weights.matrix = REAL(matrix);
    weights.matrix_stride = size;
    weights.matrix_rows.resize(size);
    std::iota(weights.matrix_rows.begin(), weights.matrix_rows.end(), 0);
  }
  weights.listed.resize(size);
  const Rcpp::NumericVector listed = penalty["weights"];
  const std::vector<ggm::Edge> pairs = glue::edges_from(penalty["pairs"]);
  for (int k = 0; k < ggm::count_of(pairs); ++k) weights.list(pairs[k], listed[k]);
  for (const ggm::Edge pair : glue::edges_from(penalty["force"])) weights.list(pair, 0);
  for (const ggm::Edge pair : glue::edges_from(penalty["forbid"])) {
    weights.list(pair, ggm::kForbidden);
  }
  return weights;
}

// [[Rcpp::export(rng = false)]]
double cpp_largest_lambda(const Rcpp::NumericMatrix& correlation, const Rcpp::List& penalty,
                          const Rcpp::List& runtime) {
  return ggm::largest_useful_lambda(glue::view(correlation), glue::weights_from(penalty),
                                    glue::runtime_from(runtime));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_glasso_path(const Rcpp::NumericMatrix& correlation, const Rcpp::List& penalty,
                           const std::vector<double>& lambdas, double tolerance,
                           const Rcpp::RObject& is_last, const Rcpp::List& runtime) {
  const ggm::Runtime run = glue::runtime_from(runtime);
  Rcpp::List fits;
  ggm::follow_glasso_path(glue::view(correlation), glue::weights_from(penalty), lambdas,
                          {tolerance}, run, collect_into(fits, is_last));
  return fits;
}

// The fit from complete rows, or only the size of the largest component where that is over `limit`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_glasso_rows(const Rcpp::NumericMatrix& data, const Rcpp::List& penalty,
                           double lambda, double tolerance, int limit, const Rcpp::List& runtime) {
  const ggm::Runtime run = glue::runtime_from(runtime);
  const ggm::Matrix columns = ggm::standardize(glue::view(data), run).columns;
  const ggm::PenaltyWeights weights = glue::weights_from(penalty);
  const auto components = ggm::screen_components(columns, weights, lambda, run);
  int largest = 0;
  for (const auto& nodes : components) largest = std::max(largest, ggm::count_of(nodes));
  Rcpp::RObject fit;
  if (largest <= limit) {
    fit =
        fit_to_r(ggm::glasso_by_components(columns, components, weights, lambda, {tolerance}, run));
  }
  return glue::list_of({{"fit", fit}, {"largest", largest}});
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_neighbourhood_path(const Rcpp::NumericMatrix& correlation, const Rcpp::List& penalty,
                                  const std::vector<double>& lambdas, double tolerance, bool both,
                                  const Rcpp::RObject& is_last, const Rcpp::List& runtime) {
  const ggm::Runtime run = glue::runtime_from(runtime);
  const ggm::EdgeRule rule = both ? ggm::EdgeRule::kAnd : ggm::EdgeRule::kOr;
  Rcpp::List fits;
  ggm::follow_neighbourhood_path(glue::view(correlation), glue::weights_from(penalty), lambdas,
                                 {rule, tolerance}, run, collect_into(fits, is_last));
  return fits;
}
