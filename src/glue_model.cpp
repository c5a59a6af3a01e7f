#include "glue_model.h"

#include "core/linalg/product.h"
#include "core/model/pair_evidence.h"
#include "core/model/partial_correlation.h"
#include "core/model/scatter.h"

namespace {

// From reported_cells().
ggm::CellTable table_from(const Rcpp::List& study, const ggm::Runtime& runtime) {
  const Rcpp::NumericMatrix sizes = study["sizes"];
  const Rcpp::NumericMatrix moments = study["moments"];
  ggm::Matrix correlation = glue::view(moments);
  if (Rcpp::as<bool>(study["is_root"])) {
    correlation.setZero(moments.ncol(), moments.ncol());
    ggm::add_product(1.0, ggm::transposed(glue::view(moments)), ggm::as_is(glue::view(moments)),
                     correlation, runtime, ggm::Part::kLower);
    ggm::mirror_lower(correlation, runtime);
  }
  return ggm::cell_table(glue::indices_from(study["variables"]), correlation, glue::view(sizes),
                         glue::vector_from(study["sd"]), runtime);
}

}  // namespace

std::vector<ggm::Block> glue::blocks_from(const Rcpp::List& model) {
  const Rcpp::List inputs = model["blocks"];
  const Rcpp::NumericVector weights = model["weights"];
  std::vector<ggm::Block> blocks;
  blocks.reserve(inputs.size());
  for (int k = 0; k < inputs.size(); ++k) {
    const Rcpp::List block = VECTOR_ELT(inputs, k);
    const Rcpp::NumericMatrix root = block["root"];
    blocks.push_back({{indices_from(block["variables"]), edges_from(block["unreported"]),
                       Rcpp::as<bool>(block["free_scale"]), weights[k]},
                      view(root),
                      vector_from(block["sd"]),
                      Rcpp::as<double>(block["log_det"])});
  }
  return blocks;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_assess_scatter(const Rcpp::List& studies, const Rcpp::List& clusters,
                              const Rcpp::List& runtime) {
  const ggm::Runtime run = glue::runtime_from(runtime);
  std::vector<ggm::CellTable> tables(studies.size());
  for (int k = 0; k < studies.size(); ++k) tables[k] = table_from(VECTOR_ELT(studies, k), run);
  const ggm::Scatter scatter = ggm::assess_scatter(tables, glue::groups_from(clusters), run);
  return glue::list_of({{"statistic", glue::to_r(scatter.test.statistic)},
                        {"expected", glue::to_r(scatter.test.expected)},
                        {"dependence", glue::to_r(scatter.test.dependence)},
                        {"misfit", glue::to_r(scatter.misfit)},
                        {"inflation", glue::to_r(scatter.inflation)},
                        {"tau", scatter.tau},
                        {"tau_degrees", scatter.tau_degrees}});
}

// The rows are the partial correlations of `pairs` and then, if asked, their correlations.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_pair_evidence(const Rcpp::List& model, const Rcpp::List& precision,
                             const Rcpp::List& free, const Rcpp::IntegerMatrix& pairs,
                             bool correlations, const Rcpp::List& runtime) {
  const ggm::Runtime run = glue::runtime_from(runtime);
  const ggm::SparseSymmetric fitted = glue::sparse_from(precision);
  const ggm::Matrix covariance = glue::factor_of(fitted, run).inverse(run);
  const std::vector<ggm::Edge> wanted = glue::edges_from(pairs);
  std::vector<ggm::Measure> measures{ggm::Measure::kPartialCorrelation};
  if (correlations) measures.push_back(ggm::Measure::kCorrelation);
  const ggm::StudyTerms terms =
      ggm::pair_evidence({glue::blocks_from(model),
                          Rf_length(model["independent"]),
                          glue::indices_from(model["owners"]),
                          glue::groups_from(model["clusters"]),
                          Rcpp::as<bool>(model["standardised"]),
                          fitted,
                          covariance,
                          {{ggm::count_of(fitted.diagonal), glue::edges_from(free["listed"])},
                           Rcpp::as<bool>(free["all_but_listed"])}},
                         wanted, measures, run);
  ggm::Vector fitted_correlations(ggm::count_of(wanted));
  for (int k = 0; k < ggm::count_of(wanted); ++k) {
    const auto [a, b] = wanted[k];
    fitted_correlations[k] = covariance(a, b) / std::sqrt(covariance(a, a) * covariance(b, b));
  }
  return glue::list_of({{"step", glue::to_r(terms.step)},
                        {"influence", glue::to_r(terms.influence)},
                        {"variance", glue::to_r(terms.variance)},
                        {"information", glue::to_r(terms.information)},
                        {"expected", glue::to_r(terms.expected)},
                        {"correlation", glue::to_r(fitted_correlations)}});
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_edge_covariance(const Rcpp::List& model, const Rcpp::List& precision,
                                        bool correlations, const Rcpp::List& runtime) {
  const ggm::Runtime run = glue::runtime_from(runtime);
  const ggm::SparseSymmetric fitted = glue::sparse_from(precision);
  std::vector<ggm::Design> designs;
  for (ggm::Block& block : glue::blocks_from(model)) designs.push_back(std::move(block.design));
  const auto covariances = correlations ? ggm::correlation_covariances : ggm::partial_covariances;
  return glue::to_r(covariances({fitted, glue::factor_of(fitted, run).inverse(run), designs}, run));
}
