#include "core/linalg/cholesky.h"
#include "core/linalg/correlation.h"
#include "core/linalg/kernels.h"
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
  return Rcpp::List::create(Rcpp::Named("mean") = glue::to_r(standardized.mean),
                            Rcpp::Named("sd") = glue::to_r(standardized.sd),
                            Rcpp::Named("correlation") = correlation);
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
  if (!ggm::factor_in_place(glue::writable(inverse), run)) return R_NilValue;
  ggm::invert_from_factor(glue::writable(inverse), run);
  return inverse;
}

// How many leading variables of a correlation matrix are linearly independent.
// [[Rcpp::export(rng = false)]]
int cpp_leading_rank(const Rcpp::NumericMatrix& correlation, double min_pivot,
                     const Rcpp::List& runtime) {
  ggm::Matrix factor = glue::view(correlation);
  return static_cast<int>(ggm::factor_leading(factor, glue::runtime_from(runtime), min_pivot));
}

// [[Rcpp::export(rng = false)]]
int cpp_kernel_set_count() { return ggm::kernel_set_count(); }

// Runs the lasso's kernels of one set, for the tests: a pass from zero on a Gram matrix whose size
// is a multiple of kLassoPadding, and the other two on x and y.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_run_lasso_kernels(const Rcpp::NumericMatrix& gram, const Rcpp::NumericVector& x,
                                 const Rcpp::NumericVector& y, int set) {
  const ggm::Kernels& kernel = ggm::kernel_set(set - 1);
  const ggm::Index size = gram.ncol();
  const ggm::Matrix block = glue::view(gram);
  const ggm::Vector bound = ggm::Vector::Constant(x.size(), 0.5);
  const ggm::Vector reciprocal = block.diagonal().cwiseInverse();
  ggm::Vector coefficients = ggm::Vector::Zero(size);
  ggm::Vector gradient = glue::view(x);
  const ggm::LassoBlock lasso{
      block.data(), bound.data(), reciprocal.data(), coefficients.data(), gradient.data(),
      size,         size};
  kernel.lasso_pass(&lasso, 1);
  std::vector<int> gaps(x.size());
  gaps.resize(kernel.find_gaps(5.0, bound.data(), x.begin(), y.begin(), x.size(), gaps.data()));
  ggm::Vector moved = glue::view(y);
  const double largest = kernel.move_towards(1.5, x.begin(), moved.data(), x.size());
  return Rcpp::List::create(Rcpp::Named("coefficients") = glue::to_r(coefficients),
                            Rcpp::Named("gaps") = glue::indices_to_r(gaps),
                            Rcpp::Named("moved") = glue::to_r(moved),
                            Rcpp::Named("largest") = largest);
}

// Runs the dense kernels of one set on a matrix of at least 8 rows and 22 columns, for the tests.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_run_kernels(const Rcpp::NumericMatrix& input, int set) {
  const ggm::Kernels& kernel = ggm::kernel_set(set - 1);
  const auto x = glue::view(input);
  const ggm::Index length = x.rows();
  ggm::Vector scaled = x.col(1);
  kernel.add_scaled(0.5, x.data(), scaled.data(), length);
  const std::vector<int> columns{4, 1, 2};
  ggm::Vector combined = x.col(0);
  kernel.add_columns(x.data(), length, columns.data(), x.data(), 3, combined.data(), length);
  const ggm::Matrix a = x.leftCols(ggm::kTileRows).transpose();
  const ggm::TileFactors factors{
      a.data(), x.rightCols(ggm::kTileColumns).data(), 1, length, length, ggm::kTileColumns};
  ggm::Matrix tile = ggm::Matrix::Ones(ggm::kTileRows, ggm::kTileColumns);
  kernel.add_tile_product(2.0, &factors, tile.data(), ggm::kTileRows);
  return Rcpp::List::create(Rcpp::Named("dot") = kernel.dot(x.data(), x.col(1).data(), length),
                            Rcpp::Named("add_scaled") = glue::to_r(scaled),
                            Rcpp::Named("add_columns") = glue::to_r(combined),
                            Rcpp::Named("add_tile_product") = glue::to_r(tile));
}
