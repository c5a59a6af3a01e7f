#include "core/data/gap_model.h"

#include <array>
#include <atomic>
#include <cmath>
#include <map>
#include <utility>

#include "core/linalg/cholesky.h"
#include "core/linalg/kernels.h"
#include "core/linalg/product.h"

namespace ggm {
namespace {

// Sums are split a fixed way, so that the thread count can't change their rounding.
constexpr int kShares = 4;
constexpr double kPatternOverheadFlops = 5000;

}  // namespace

GapModel::GapModel(Matrix vectors) : vectors_(std::move(vectors)) {
  std::map<std::vector<int>, std::vector<int>> sharing;
  for (int k = 0; k < vectors_.cols(); ++k) {
    std::vector<int> missing;
    for (int i = 0; i < vectors_.rows(); ++i) {
      if (!std::isnan(vectors_(i, k))) continue;
      missing.push_back(i);
      vectors_(i, k) = 0;
    }
    if (!missing.empty()) sharing[missing].push_back(k);
  }
  for (auto& [missing, members] : sharing) {
    flops_ += kPatternOverheadFlops + std::pow(count_of(missing), 3);
    patterns_.push_back({missing, std::move(members)});
  }
}

bool GapModel::fill(const Pattern& pattern, const Matrix& precision, Expectation& sums,
                    const Runtime& runtime) {
  const std::vector<int>& missing = pattern.missing;
  const int size = count_of(missing);
  Matrix covariance = gather(precision, missing, missing);
  if (!factor_in_place(covariance, runtime)) return false;
  const double weight = count_of(pattern.vectors);
  sums.log_det += weight * log_det_from_factor(covariance);
  Vector mean(size);
  for (const int k : pattern.vectors) {
    auto vector = vectors_.col(k);
    for (const int i : missing) vector[i] = 0;
    for (int a = 0; a < size; ++a) {
      mean[a] = -kernels().dot(precision.col(missing[a]).data(), vector.data(), vector.size());
    }
    solve_with_factor(covariance, mean);
    for (int a = 0; a < size; ++a) vector[missing[a]] = mean[a];
  }
  invert_from_factor(covariance, runtime);
  for (int b = 0; b < size; ++b) {
    for (int a = 0; a < size; ++a) {
      sums.gap_covariance(missing[a], missing[b]) += weight * covariance(a, b);
    }
  }
  return true;
}

std::optional<Expectation> GapModel::expect(const Matrix& precision, const Runtime& runtime) {
  const Index size = vectors_.rows();
  std::array<Expectation, kShares> shares;
  std::atomic<bool> failed{false};
  const auto fill_share = [&](Index share, int /*worker*/) {
    shares[share].gap_covariance.setZero(size, size);
    for (Index k = share; k < count_of(patterns_); k += kShares) {
      runtime.check_interrupt();
      if (!fill(patterns_[k], precision, shares[share], runtime)) failed = true;
    }
  };
  runtime.parallel_for(kShares, fill_share, flops_);
  if (failed) return std::nullopt;

  Expectation total{Matrix::Zero(size, size), Matrix::Zero(size, size)};
  for (const Expectation& share : shares) {
    total.gap_covariance += share.gap_covariance;
    total.log_det += share.log_det;
  }
  add_product(1.0, as_is(vectors_), transposed(vectors_), total.filled_scatter, runtime,
              Part::kLower);
  mirror_lower(total.filled_scatter, runtime);
  return total;
}

Matrix GapModel::retained_precision(const Matrix& precision, const Runtime& runtime) const {
  Matrix retained = Matrix::Ones(vectors_.rows(), vectors_.cols());
  const auto assess = [&](Index index, int /*worker*/) {
    const Pattern& pattern = patterns_[index];
    Matrix factor = gather(precision, pattern.missing, pattern.missing);
    Matrix links = gather_columns(precision, pattern.missing);
    Vector share = Vector::Zero(precision.rows());
    if (factor_in_place(factor, runtime)) {
      whiten_rows(factor, links, runtime);
      share = (1 - links.rowwise().squaredNorm().array() / precision.diagonal().array()).max(0.0);
    }
    for (const int k : pattern.vectors) retained.col(k) = share;
  };
  runtime.parallel_for(count_of(patterns_), assess, flops_);
  return retained;
}

}  // namespace ggm
