#include <array>

#include "core/data/completion.h"
#include "core/data/copies.h"
#include "core/data/reported_matrix.h"
#include "core/graph/coverage.h"
#include "core/linalg/spectrum.h"
#include "glue_convert.h"

namespace {

// In the order of ggm::MatrixFault.
constexpr std::array<const char*, 8> kFaultNames{
    "none",          "infinite",   "no_variance", "zero_variance", "negative_variance",
    "zero_triangle", "asymmetric", "beyond_one"};

}  // namespace

// The correlations of the measured variables of a square matrix, with unreported cells completed.
// They are `regular` when no variable has under `least_variance` given those before it.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_read_matrix(const Rcpp::NumericMatrix& matrix, double least_variance,
                           const Rcpp::List& runtime) {
  const ggm::Runtime run = glue::runtime_from(runtime);
  const std::vector<int> measured = ggm::measured_variables(glue::view(matrix));
  Rcpp::NumericMatrix correlation = glue::unset_square(ggm::count_of(measured));
  const auto cells = glue::writable(correlation);
  const ggm::ReportedMatrix read = ggm::read_reported(glue::view(matrix), measured, cells, run);
  if (read.fault != ggm::MatrixFault::kNone) {
    return glue::list_of({{"fault", kFaultNames.at(static_cast<std::size_t>(read.fault))},
                          {"cell", glue::indices_to_r({read.cell.from, read.cell.to})}});
  }
  if (!read.unreported.empty()) ggm::complete_correlation(cells, read.unreported, run);
  const bool regular = ggm::is_regular(cells, least_variance, run);
  return glue::list_of({{"measured", glue::indices_to_r(measured)},
                        {"sd", glue::to_r(read.sd)},
                        {"correlation", correlation},
                        {"unreported", glue::to_r(read.unreported)},
                        {"regular", regular},
                        {"semidefinite", regular || ggm::is_semidefinite(cells, run)}});
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_complete(const Rcpp::NumericMatrix& correlation,
                                 const Rcpp::IntegerMatrix& unknown, const Rcpp::List& runtime) {
  Rcpp::NumericMatrix completed = Rcpp::clone(correlation);
  ggm::complete_correlation(glue::writable(completed), glue::edges_from(unknown),
                            glue::runtime_from(runtime));
  return completed;
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_copied_columns(const Rcpp::NumericMatrix& matrix) {
  return glue::indices_to_r(ggm::copied_columns(glue::view(matrix)));
}

// `variables` and `gaps` hold, for each study, its positions and its unobserved pairs.
// [[Rcpp::export(rng = false)]]
Rcpp::IntegerMatrix cpp_unobserved_pairs(int size, const Rcpp::List& variables,
                                         const Rcpp::List& gaps, const Rcpp::List& runtime) {
  std::vector<ggm::Coverage> studies(variables.size());
  for (int k = 0; k < ggm::count_of(studies); ++k) {
    studies[k] = {glue::indices_from(Rcpp::as<Rcpp::IntegerVector>(variables[k])),
                  glue::edges_from(Rcpp::as<Rcpp::IntegerMatrix>(gaps[k]))};
  }
  return glue::to_r(ggm::uncovered_pairs(size, studies, glue::runtime_from(runtime)));
}

// [[Rcpp::export(rng = false)]]
double cpp_negative_eigenvalue(const Rcpp::NumericMatrix& correlation, const Rcpp::List& runtime) {
  return ggm::negative_eigenvalue(glue::view(correlation), glue::runtime_from(runtime));
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_replace_eigenvalues(const Rcpp::NumericMatrix& correlation, double below,
                                            double by, const Rcpp::List& runtime) {
  return glue::to_r(
      ggm::replace_eigenvalues(glue::view(correlation), below, by, glue::runtime_from(runtime)));
}
