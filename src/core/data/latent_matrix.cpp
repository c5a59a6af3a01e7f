#include "core/data/latent_matrix.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/data/row_variance.h"
#include "core/linalg/product.h"

namespace ggm {
namespace {

// A row's influence on every partial correlation costs the cube of the variables. As many rows are
// read as this allows, and no fewer than kFewestInfluenceRows.
constexpr double kInfluenceBudget = 5e9;
constexpr double kFewestInfluenceRows = 200;
// Sums are split a fixed way, so that the thread count can't change their rounding.
constexpr int kRowShares = 8;

LatentMargin ordinal_margin(const ConstVectorRef& column,
                            const std::function<double(double)>& normal_quantile) {
  const auto slot = [&](Index i) {
    return std::isnan(column[i]) ? 0 : static_cast<int>(column[i]);
  };
  std::vector<Index> counts(kMostCategories + 1);
  for (Index i = 0; i < column.size(); ++i) ++counts[slot(i)];
  LatentMargin margin;
  std::vector<int> codes(counts.size());
  const auto present = static_cast<double>(column.size() - counts[0]);
  double below = 0;
  for (int value = 1; value <= kMostCategories; ++value) {
    if (counts[value] == 0) continue;
    if (below > 0) margin.thresholds.push_back(normal_quantile(below / present));
    codes[value] = count_of(margin.thresholds);
    below += static_cast<double>(counts[value]);
  }
  codes[0] = margin.categories();
  margin.codes.resize(column.size());
  for (Index i = 0; i < column.size(); ++i) {
    margin.codes[i] = static_cast<std::uint8_t>(codes[slot(i)]);
  }
  return margin;
}

// Calls visit(i, j) for each i < j, on any thread.
void for_each_latent_pair(int size, const std::function<void(int, int)>& visit,
                          const Runtime& runtime) {
  runtime.parallel_for(size, [&](Index task, int /*worker*/) {
    const int j = size - 1 - static_cast<int>(task);
    for (int i = 0; i < j; ++i) {
      runtime.check_interrupt();
      visit(i, j);
    }
  });
}

Index pair_position(Index i, Index j) { return j * (j - 1) / 2 + i; }

// The mean square of the rows' influences on each partial correlation, from those on the
// correlations, which have a row for each individual and a column for each pair.
Matrix partial_mean_squares(const Eigen::MatrixXf& influences, const ConstMatrixRef& precision,
                            const Runtime& runtime) {
  const Index size = precision.rows();
  const Vector scales = precision.diagonal().cwiseSqrt().cwiseInverse();
  const Matrix slopes = precision * scales.asDiagonal();
  const Matrix unit = scales.asDiagonal() * slopes;
  std::array<Matrix, kRowShares> sums;
  runtime.parallel_for(kRowShares, [&](Index share, int /*worker*/) {
    Matrix& sum = sums.at(share) = Matrix::Zero(size, size);
    Matrix change = Matrix::Zero(size, size);
    for (Index row = share * influences.rows() / kRowShares;
         row < (share + 1) * influences.rows() / kRowShares; ++row) {
      runtime.check_interrupt();
      for (Index j = 0; j < size; ++j) {
        for (Index i = 0; i < j; ++i) {
          change(i, j) = change(j, i) = influences(row, pair_position(i, j));
        }
      }
      const Matrix half = product(as_is(change), as_is(slopes), runtime);
      const Matrix moved = product(transposed(slopes), as_is(half), runtime);
      for (Index j = 0; j < size; ++j) {
        for (Index i = 0; i < j; ++i) {
          sum(i, j) += std::pow(moved(i, j) - unit(i, j) * (moved(i, i) + moved(j, j)) / 2, 2);
        }
      }
    }
  });
  for (int share = 1; share < kRowShares; ++share) sums[0] += sums.at(share);
  const Matrix normal = (1 - unit.array().square()).square();
  return sums[0].cwiseQuotient(normal) / influences.rows();
}

}  // namespace

std::vector<LatentMargin> latent_margins(const ConstMatrixRef& values,
                                         const std::vector<bool>& ordinal,
                                         const std::function<double(double)>& normal_quantile) {
  std::vector<LatentMargin> margins(values.cols());
  for (Index j = 0; j < values.cols(); ++j) {
    if (ordinal[j]) margins[j] = ordinal_margin(values.col(j), normal_quantile);
    margins[j].scores = standard_columns(values.col(j));
  }
  return margins;
}

LatentCorrelations latent_correlations(const std::vector<LatentMargin>& margins,
                                       const Runtime& runtime) {
  const int size = count_of(margins);
  LatentCorrelations result{Matrix::Identity(size, size), Matrix::Zero(size, size)};
  const auto fit = [&](int i, int j) {
    const LatentPair pair = fit_latent_pair(margins[i], margins[j]);
    result.correlation(i, j) = result.correlation(j, i) = pair.correlation;
    result.rows(i, j) = result.rows(j, i) = pair.rows;
  };
  for_each_latent_pair(size, fit, runtime);
  return result;
}

LatentRatios latent_variance_ratios(const std::vector<LatentMargin>& margins,
                                    const ConstMatrixRef& precision, const Runtime& runtime) {
  const int size = count_of(margins);
  const Index rows = margins[0].scores.size();
  const double affordable = std::max(kInfluenceBudget / std::pow(size, 3), kFewestInfluenceRows);
  const Index read = precision.size() == 0 ? 0 : std::min(static_cast<Index>(affordable), rows);
  Eigen::MatrixXf influences(read, pair_position(0, size));
  LatentRatios ratios{Matrix::Ones(size, size), Matrix::Ones(size, size)};
  Matrix shares = Matrix::Zero(size, size);
  const auto fit = [&](int i, int j) {
    Vector influence;
    const auto [rho, own_rows] = fit_latent_pair(margins[i], margins[j], &influence);
    shares(i, j) = own_rows / static_cast<double>(rows);
    if (!std::isnan(rho)) {
      ratios.correlation(i, j) = ratios.correlation(j, i) =
          influence.squaredNorm() / own_rows / std::pow(1 - rho * rho, 2);
      influence /= shares(i, j);
    }
    for (Index k = 0; k < read; ++k) {
      influences(k, pair_position(i, j)) = static_cast<float>(influence[k * rows / read]);
    }
  };
  for_each_latent_pair(size, fit, runtime);
  if (read == 0) return ratios;
  const Matrix squares = partial_mean_squares(influences, precision, runtime);
  for (int j = 0; j < size; ++j) {
    for (int i = 0; i < j; ++i) {
      ratios.partial(i, j) = ratios.partial(j, i) = squares(i, j) * shares(i, j);
    }
  }
  return ratios;
}

}  // namespace ggm
