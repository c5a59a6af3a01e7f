#include "core/data/correlation.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/product.h"
#include "glue_convert.h"

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_moments(const Rcpp::NumericMatrix& data, bool with_correlation,
                       const Rcpp::List& runtime) {
  const ggm::Runtime run = glue::runtime_from(runtime);
  const ggm::Standardized standardized = ggm::standardize(glue::view(data), run);
  Rcpp::RObject correlation;
  if (with_correlation) {
    Rcpp::NumericMatrix matrix = glue::unset_square(data.ncol());
    ggm::correlate(standardized.columns, glue::writable(matrix), run);
    correlation = matrix;
  }
  return glue::list_of({{"mean", glue::to_r(standardized.mean)},
                        {"sd", glue::to_r(standardized.sd)},
                        {"correlation", correlation}});
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_edge_products(const Rcpp::NumericMatrix& columns,
                                      const Rcpp::IntegerMatrix& edges) {
  return glue::to_r(ggm::column_products(glue::view(columns), glue::edges_from(edges)));
}

// The inverse of a positive definite matrix, or NULL for any other.
// [[Rcpp::export(rng = false)]]
Rcpp::RObject cpp_inverse(const Rcpp::NumericMatrix& matrix, const Rcpp::List& runtime) {
  const ggm::Runtime run = glue::runtime_from(runtime);
  Rcpp::NumericMatrix inverse = Rcpp::clone(matrix);
  if (!ggm::invert_in_place(glue::writable(inverse), run)) return R_NilValue;
  return inverse;
}

// How many leading variables of a correlation matrix are linearly independent.
// [[Rcpp::export(rng = false)]]
int cpp_leading_rank(const Rcpp::NumericMatrix& correlation, double min_pivot,
                     const Rcpp::List& runtime) {
  ggm::Matrix factor = glue::view(correlation);
  return static_cast<int>(ggm::factor_leading(factor, glue::runtime_from(runtime), min_pivot));
}

// The lower Cholesky factor of a positive definite matrix, or NULL for any other.
// [[Rcpp::export(rng = false)]]
Rcpp::RObject cpp_lower_factor(const Rcpp::NumericMatrix& matrix, const Rcpp::List& runtime) {
  Rcpp::NumericMatrix factor = Rcpp::clone(matrix);
  if (!ggm::factor_in_place(glue::writable(factor), glue::runtime_from(runtime))) return R_NilValue;
  glue::writable(factor).triangularView<Eigen::StrictlyUpper>().setZero();
  return factor;
}

// a %*% t(b), which R's reference BLAS would take many times longer over.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_tcrossprod(const Rcpp::NumericMatrix& a, const Rcpp::NumericMatrix& b,
                                   const Rcpp::List& runtime) {
  Rcpp::NumericMatrix result(a.nrow(), b.nrow());
  ggm::add_product(1.0, ggm::as_is(glue::view(a)), ggm::transposed(glue::view(b)),
                   glue::writable(result), glue::runtime_from(runtime));
  return result;
}
