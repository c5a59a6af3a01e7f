#include "core/model/meta_regression.h"
#include "core/model/moderator_test.h"
#include "glue_convert.h"

namespace {

// From effect_table(), whose matrices hold doubles, so that they are read in place.
ggm::EffectTable effects_from(const Rcpp::List& table) {
  const auto matrix = [&](const char* name) {
    return glue::view(Rcpp::as<Rcpp::NumericMatrix>(table[name]));
  };
  return {matrix("values"), matrix("weights"), matrix("sampling"),
          glue::groups_from(table["clusters"])};
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_residual_scatter(const Rcpp::List& table, const Rcpp::NumericMatrix& design,
                                const Rcpp::List& runtime) {
  const ggm::ResidualScatter scatter =
      ggm::residual_scatter(effects_from(table), glue::view(design), glue::runtime_from(runtime));
  return glue::list_of(
      {{"excess", glue::to_r(scatter.excess)}, {"unit", glue::to_r(scatter.unit)}});
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_estimate_contrasts(const Rcpp::List& table, const Rcpp::NumericMatrix& design,
                                  const Rcpp::NumericMatrix& contrasts,
                                  const Rcpp::NumericVector& between, const Rcpp::List& runtime) {
  const ggm::ContrastEstimates found = ggm::estimate_contrasts(
      effects_from(table), {glue::view(design), glue::view(contrasts), glue::view(between)},
      glue::runtime_from(runtime));
  return glue::list_of({{"estimate", glue::to_r(found.estimate)},
                        {"modelled", glue::to_r(found.modelled)},
                        {"sampling", glue::to_r(found.sampling)},
                        {"ratio", glue::to_r(found.ratio)},
                        {"degrees", glue::to_r(found.degrees)}});
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_moderator_statistics(const Rcpp::List& table,
                                             const Rcpp::NumericMatrix& held,
                                             const Rcpp::NumericMatrix& tested,
                                             const Rcpp::List& options, const Rcpp::List& runtime) {
  return glue::to_r(ggm::moderator_statistics(
      effects_from(table),
      {glue::view(held), glue::view(tested), Rcpp::as<double>(options["prior_degrees"]),
       Rcpp::as<int>(options["permutations"]), Rcpp::as<std::uint32_t>(options["seed"])},
      glue::runtime_from(runtime)));
}
