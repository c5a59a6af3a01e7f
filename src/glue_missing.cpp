#include <array>

#include "core/data/missing.h"
#include "core/data/presence.h"
#include "glue_convert.h"

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_gap_moments(const Rcpp::NumericMatrix& data, int fewest_rows,
                           const Rcpp::List& runtime) {
  // In the order of ggm::GapMethod.
  constexpr std::array<const char*, 3> kMethodNames{"likelihood", "ridge", "similar_rows"};
  Rcpp::NumericMatrix correlation = glue::unset_square(data.ncol());
  const ggm::GapEstimate estimate = ggm::estimate_with_gaps(
      glue::view(data), fewest_rows, glue::writable(correlation), glue::runtime_from(runtime));
  return glue::list_of({{"mean", glue::to_r(estimate.mean)},
                        {"sd", glue::to_r(estimate.sd)},
                        {"correlation", correlation},
                        {"n", estimate.effective.size},
                        {"shares", glue::to_r(estimate.effective.shares)},
                        {"method", kMethodNames.at(static_cast<std::size_t>(estimate.method))},
                        {"converged", estimate.converged}});
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_joint_rows(const Rcpp::NumericMatrix& data,
                                   const Rcpp::IntegerMatrix& edges) {
  const ggm::Presence presence(glue::view(data));
  Rcpp::NumericVector rows(edges.nrow());
  R_xlen_t next = 0;
  for (const ggm::Edge edge : glue::edges_from(edges)) {
    rows[next++] = static_cast<double>(presence.joint_rows(edge));
  }
  return rows;
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerMatrix cpp_rare_pairs(const Rcpp::NumericMatrix& data, int fewest_rows,
                                   const Rcpp::List& runtime) {
  const ggm::Presence presence(glue::view(data));
  return glue::to_r(presence.pairs_with_fewer(fewest_rows, glue::runtime_from(runtime)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_common_size(const Rcpp::NumericMatrix& sizes) {
  const auto cells = glue::view(sizes);
  const ggm::CommonSize common = ggm::common_size(
      sizes.ncol(), [&](ggm::Edge pair) { return cells(pair.to, pair.from); }, ggm::Runtime());
  return glue::list_of({{"n", common.size}, {"shares", glue::to_r(common.shares)}});
}
