// For the tests alone: the package runs only the fastest set of kernels, and they check every set.
#include "core/linalg/kernels.h"
#include "glue_convert.h"

// [[Rcpp::export(rng = false)]]
int cpp_kernel_set_count() { return ggm::kernel_set_count(); }

// Runs the lasso's kernels of one set: a pass from zero on a Gram matrix whose size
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
  return glue::list_of({{"coefficients", glue::to_r(coefficients)},
                        {"gaps", glue::indices_to_r(gaps)},
                        {"moved", glue::to_r(moved)},
                        {"largest", largest}});
}

// Runs the dense kernels of one set on a matrix of at least 8 rows and 22 columns.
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
  return glue::list_of({{"dot", kernel.dot(x.data(), x.col(1).data(), length)},
                        {"add_scaled", glue::to_r(scaled)},
                        {"add_columns", glue::to_r(combined)},
                        {"add_tile_product", glue::to_r(tile)}});
}
