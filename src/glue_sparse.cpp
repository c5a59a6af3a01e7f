#include "core/linalg/sparse_cholesky.h"
#include "glue_convert.h"

// The log determinant of a sparse matrix, and its inverse on the diagonal and the edges. NULL
// unless the matrix is positive definite.
// [[Rcpp::export(rng = false)]]
Rcpp::RObject cpp_sparse_inverse(const Rcpp::List& matrix, const Rcpp::List& runtime) {
  const ggm::Runtime run = glue::runtime_from(runtime);
  ggm::SparseSymmetric entries = glue::sparse_from(matrix);
  ggm::SparseCholesky cholesky(ggm::count_of(entries.diagonal), entries.edges);
  if (!cholesky.factor(entries.diagonal, entries.values, run)) return R_NilValue;
  cholesky.inverse_on_pattern(entries.diagonal, entries.values, run);
  return glue::list_of({{"log_det", cholesky.log_det()}, {"inverse", glue::to_r(entries)}});
}

// [[Rcpp::export(rng = false)]]
double cpp_sparse_log_det(const Rcpp::List& matrix, const Rcpp::List& runtime) {
  return glue::factor_of(glue::sparse_from(matrix), glue::runtime_from(runtime)).log_det();
}

// `rows` times the inverse of a sparse positive definite matrix.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_sparse_solve(const Rcpp::List& matrix, const Rcpp::NumericMatrix& rows,
                                     const Rcpp::List& runtime) {
  const ggm::Runtime run = glue::runtime_from(runtime);
  ggm::SparseCholesky cholesky = glue::factor_of(glue::sparse_from(matrix), run);
  Rcpp::NumericMatrix solved = Rcpp::clone(rows);
  cholesky.solve_rows(glue::writable(solved), run);
  return solved;
}
