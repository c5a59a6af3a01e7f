#include <array>

#include "core/data/correlation.h"
#include "core/model/factor_fit.h"
#include "core/model/penalised_fit.h"
#include "core/search/joint_screening.h"
#include "core/search/joint_search.h"
#include "glue_model.h"

namespace {

// In the order of ggm::JointStatus.
constexpr std::array<const char*, 4> kJointStatusNames{"converged", "abandoned", "no_fit",
                                                       "not_converged"};

// A model's blocks, ready to be fitted.
class LoadedModel {
 public:
  LoadedModel(const Rcpp::List& model, const Rcpp::List& runtime)
      : runtime_(glue::runtime_from(runtime)),
        blocks_(glue::blocks_from(model)),
        problem_{Rf_length(model["variables"]), profiles_, runtime_} {
    profiles_.reserve(blocks_.size());
    for (const ggm::Block& block : blocks_) profiles_.emplace_back(block, runtime_);
  }

  [[nodiscard]] const ggm::JointProblem& problem() const { return problem_; }

  [[nodiscard]] Rcpp::List to_r(const ggm::JointFit& fit) const {
    const char* status = kJointStatusNames.at(static_cast<std::size_t>(fit.status));
    if (fit.status != ggm::JointStatus::kConverged) {
      return glue::list_of(
          {{"status", status}, {"failed_nodes", glue::indices_to_r(fit.failed_nodes)}});
    }
    ggm::Vector misfits(ggm::count_of(profiles_));
    Rcpp::List sample_sd(ggm::count_of(profiles_));
    for (int k = 0; k < ggm::count_of(profiles_); ++k) {
      misfits[k] = profiles_[k].misfit();
      sample_sd[k] = glue::to_r(profiles_[k].sd());
    }
    return glue::list_of({{"status", status},
                          {"precision", glue::to_r(fit.precision)},
                          {"variances", glue::to_r(fit.likelihood->variances())},
                          {"misfits", glue::to_r(misfits)},
                          {"sample_sd", sample_sd}});
  }

 private:
  ggm::Runtime runtime_;
  std::vector<ggm::Block> blocks_;
  std::vector<ggm::BlockProfile> profiles_;
  ggm::JointProblem problem_;
};

ggm::FactorModel factors_from(const Rcpp::List& fit) {
  return {glue::sparse_from(fit["precision"]),
          glue::view(Rcpp::as<Rcpp::NumericMatrix>(fit["loadings"]))};
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_correlation_root(const Rcpp::NumericMatrix& correlation, const Rcpp::List& runtime) {
  const ggm::CorrelationRoot root =
      ggm::correlation_root(glue::view(correlation), glue::runtime_from(runtime));
  return glue::list_of({{"rows", glue::to_r(root.rows)}, {"log_det", root.log_det}});
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_standardized_columns(const Rcpp::NumericMatrix& data,
                                             const Rcpp::List& runtime) {
  return glue::to_r(ggm::standardize(glue::view(data), glue::runtime_from(runtime)).columns);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_joint(const Rcpp::List& model, const Rcpp::IntegerMatrix& edges,
                         const Rcpp::List& runtime) {
  const LoadedModel loaded(model, runtime);
  return loaded.to_r(ggm::fit_joint(loaded.problem(), glue::edges_from(edges)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_evaluate_joint(const Rcpp::List& model, const Rcpp::List& precision,
                              const Rcpp::List& runtime) {
  const LoadedModel loaded(model, runtime);
  return loaded.to_r(ggm::evaluate_joint(loaded.problem(), glue::sparse_from(precision)));
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_search_joint(const Rcpp::List& model, const Rcpp::List& start,
                            const Rcpp::List& candidates, bool thorough,
                            const Rcpp::List& runtime) {
  const LoadedModel loaded(model, runtime);
  const auto search = thorough ? ggm::search_joint : ggm::climb_joint;
  return loaded.to_r(search(
      loaded.problem(), glue::sparse_from(start),
      {glue::edges_from(candidates["edges"]), glue::vector_from(candidates["penalties"]),
       glue::vector_from(candidates["sizes"]), glue::vector_from(candidates["degree_limits"])}));
}

// `precision` is positive definite.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_screen_pairs(const Rcpp::List& model, const Rcpp::List& precision,
                            const Rcpp::IntegerMatrix& excluded, int count,
                            const Rcpp::List& runtime) {
  const LoadedModel loaded(model, runtime);
  const ggm::JointFit fit = ggm::evaluate_joint(loaded.problem(), glue::sparse_from(precision));
  const ggm::ScreenedPairs found =
      ggm::screen_pairs(loaded.problem(), fit, glue::edges_from(excluded), count);
  return glue::list_of(
      {{"pairs", glue::to_r(found.pairs)}, {"statistics", glue::to_r(found.statistics)}});
}

// `fit` has `precision` and `loadings`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_whole_precision(const Rcpp::List& fit) {
  return glue::to_r(ggm::whole_precision(factors_from(fit)));
}

// The model's variables include the factors. `options` has lambda, ridge, tolerance and most_steps.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_penalised(const Rcpp::List& model, const Rcpp::List& penalty,
                             const Rcpp::List& start, const Rcpp::List& options,
                             const Rcpp::List& runtime) {
  const LoadedModel loaded(model, runtime);
  const ggm::PenalisedFit fit = ggm::fit_penalised(
      loaded.problem(),
      {glue::weights_from(penalty), Rcpp::as<double>(options["lambda"]),
       Rcpp::as<double>(options["ridge"])},
      factors_from(start),
      {Rcpp::as<double>(options["tolerance"]), Rcpp::as<int>(options["most_steps"])});
  return glue::list_of({{"status", kJointStatusNames.at(static_cast<std::size_t>(fit.status))},
                        {"precision", glue::to_r(fit.model.precision)},
                        {"loadings", glue::to_r(fit.model.loadings)},
                        {"steps", fit.steps}});
}

// The model's variables include the factors.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_residual_roots(const Rcpp::List& model, const Rcpp::List& fit,
                              const Rcpp::List& runtime) {
  const LoadedModel loaded(model, runtime);
  const ggm::FactorModel factors = factors_from(fit);
  ggm::evaluate_joint(loaded.problem(), ggm::whole_precision(factors));
  const std::vector<ggm::Matrix> roots = ggm::residual_roots(loaded.problem(), factors);
  Rcpp::List converted(ggm::count_of(roots));
  for (int k = 0; k < converted.size(); ++k) converted[k] = glue::to_r(roots[k]);
  return converted;
}

// The model's variables include the factors.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_fit_factors(const Rcpp::List& model, const Rcpp::List& start,
                           const Rcpp::List& runtime) {
  const LoadedModel loaded(model, runtime);
  const ggm::FactorModel fit = ggm::fit_factors(loaded.problem(), factors_from(start));
  return glue::list_of(
      {{"precision", glue::to_r(fit.precision)}, {"loadings", glue::to_r(fit.loadings)}});
}
