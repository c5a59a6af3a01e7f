#include "core/linalg/cholesky.h"
#include "core/linalg/product.h"
#include "glue_convert.h"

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
