#include "core/data/correlation.h"
#include "core/linalg/sparse_cholesky.h"
#include "core/model/edge_uncertainty.h"
#include "core/model/information.h"
#include "core/model/pooled_correlation.h"
#include "core/search/joint_search.h"
#include "glue_convert.h"

namespace {

ggm::Vector vector_from(const Rcpp::NumericVector& values) { return glue::view(values); }

// From new_design().
ggm::Design design_from(const Rcpp::List& design, double size) {
  std::vector<int> variables = glue::indices_from(design["variables"]);
  ggm::Graph unreported(ggm::count_of(variables), glue::edges_from(design["unreported"]));
  return {std::move(variables), std::move(unreported), Rcpp::as<bool>(design["free_scale"]), size};
}

// From joint_model().
std::vector<ggm::Panel> panels_from(const Rcpp::List& model) {
  const Rcpp::List inputs = model["panels"];
  const Rcpp::NumericVector sizes = model["sizes"];
  std::vector<ggm::Panel> panels;
  panels.reserve(inputs.size());
  for (int k = 0; k < inputs.size(); ++k) {
    const auto panel = Rcpp::as<Rcpp::List>(inputs[k]);
    const Rcpp::NumericMatrix root = panel["root"];
    panels.push_back({design_from(panel["design"], sizes[k]), glue::view(root),
                      vector_from(panel["sd"]), Rcpp::as<double>(panel["log_det"])});
  }
  return panels;
}

// Gives `solve` the model's problem, and returns its fit, or NULL if there is none.
template <typename Solve>
Rcpp::RObject solve_joint(const Rcpp::List& model, const Rcpp::List& runtime, const Solve& solve) {
  const ggm::Runtime run = glue::runtime_from(runtime);
  const std::vector<ggm::Panel> panels = panels_from(model);
  std::vector<ggm::PanelProfile> profiles;
  profiles.reserve(panels.size());
  for (const ggm::Panel& panel : panels) profiles.emplace_back(panel, run);
  const ggm::JointFit fit = solve(ggm::JointProblem{Rf_length(model["variables"]), profiles, run});
  if (fit.status != ggm::JointStatus::kConverged) return R_NilValue;
  Rcpp::NumericVector misfits(ggm::count_of(profiles));
  Rcpp::List sample_sd(ggm::count_of(profiles));
  for (int k = 0; k < ggm::count_of(profiles); ++k) {
    misfits[k] = profiles[k].misfit();
    sample_sd[k] = glue::to_r(profiles[k].sd());
  }
  return Rcpp::List::create(Rcpp::Named("precision") = glue::to_r(fit.precision),
                            Rcpp::Named("variances") = glue::to_r(fit.likelihood->variances()),
                            Rcpp::Named("misfits") = misfits, Rcpp::Named("sample_sd") = sample_sd);
}

// Gives `compute` a fitted model, from its precision matrix and the designs behind it.
template <typename Compute>
auto with_fitted_model(const Rcpp::List& matrix, const Rcpp::List& inputs,
                       const Rcpp::NumericVector& sizes, const ggm::Runtime& run,
                       const Compute& compute) {
  const ggm::SparseSymmetric precision = glue::sparse_from(matrix);
  ggm::SparseCholesky cholesky = glue::factor_of(precision, run);
  std::vector<ggm::Design> designs;
  designs.reserve(inputs.size());
  for (int k = 0; k < inputs.size(); ++k)
    designs.push_back(design_from(Rcpp::as<Rcpp::List>(inputs[k]), sizes[k]));
  return glue::to_r(compute(ggm::FittedModel{precision, cholesky.inverse(run), designs}));
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_correlation_root(const Rcpp::NumericMatrix& correlation, const Rcpp::List& runtime) {
  const ggm::CorrelationRoot root =
      ggm::correlation_root(glue::view(correlation), glue::runtime_from(runtime));
  return Rcpp::List::create(Rcpp::Named("rows") = glue::to_r(root.rows),
                            Rcpp::Named("log_det") = root.log_det);
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_standardized_columns(const Rcpp::NumericMatrix& data,
                                             const Rcpp::List& runtime) {
  return glue::to_r(ggm::standardize(glue::view(data), glue::runtime_from(runtime)).columns);
}

// [[Rcpp::export(rng = false)]]
Rcpp::RObject cpp_fit_joint(const Rcpp::List& model, const Rcpp::List& start,
                            const Rcpp::List& runtime) {
  return solve_joint(model, runtime, [&](const ggm::JointProblem& problem) {
    return ggm::fit_joint(problem, glue::sparse_from(start));
  });
}

// [[Rcpp::export(rng = false)]]
Rcpp::RObject cpp_search_joint(const Rcpp::List& model, const Rcpp::List& start,
                               const Rcpp::List& candidates, bool sketch,
                               const Rcpp::List& runtime) {
  const auto search = sketch ? ggm::sketch_joint : ggm::search_joint;
  return solve_joint(model, runtime, [&](const ggm::JointProblem& problem) {
    return search(problem, glue::sparse_from(start),
                  {glue::edges_from(candidates["edges"]), vector_from(candidates["penalties"]),
                   vector_from(candidates["sizes"]), vector_from(candidates["degree_limits"])});
  });
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_pool_correlations(const Rcpp::List& model, const Rcpp::List& runtime) {
  const int count = Rf_length(model["variables"]);
  Rcpp::NumericMatrix pooled = glue::unset_square(count);
  const double size = ggm::pool_correlations(panels_from(model), glue::writable(pooled),
                                             glue::runtime_from(runtime));
  return Rcpp::List::create(Rcpp::Named("correlation") = pooled, Rcpp::Named("size") = size);
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_edge_variances(const Rcpp::List& precision, const Rcpp::List& designs,
                                       const Rcpp::NumericVector& sizes,
                                       const Rcpp::List& runtime) {
  const ggm::Runtime run = glue::runtime_from(runtime);
  return with_fitted_model(precision, designs, sizes, run, [&](const ggm::FittedModel& model) {
    return ggm::edge_uncertainty(model, {}, ggm::kDenseParameterLimit, run).correlation_variances;
  });
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_edge_covariance(const Rcpp::List& precision, const Rcpp::List& designs,
                                        const Rcpp::NumericVector& sizes,
                                        const Rcpp::List& runtime) {
  const ggm::Runtime run = glue::runtime_from(runtime);
  return with_fitted_model(precision, designs, sizes, run, [&](const ggm::FittedModel& model) {
    return ggm::correlation_covariance(model, run);
  });
}
