#include "core/model/scatter.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace ggm {
namespace {

constexpr int kMaxScatterRounds = 200;
// As a share of each study's variance.
constexpr double kScatterTolerance = 1e-4;
// A study stands out from this many times the misfit that chance gives one study in a thousand.
constexpr double kOutlyingMargin = 3;
constexpr double kNormalThousandth = 3.09;

// Adds to each table's column of sums.
using Tally = std::function<void(std::vector<Report>& reports, Matrix& sums)>;

// A row for each table, and a column for each of `count` sums.
Matrix sum_over_cells(const std::vector<CellTable>& tables, int count, const Tally& tally,
                      const Runtime& runtime) {
  std::array<Matrix, kCellShares> shares;
  for (Matrix& share : shares) share.setZero(count, count_of(tables));
  for_each_shared_cell(
      tables, [&](std::vector<Report>& reports, int share) { tally(reports, shares[share]); },
      runtime);
  for (int share = 1; share < kCellShares; ++share) shares[0] += shares[share];
  return shares[0].transpose();
}

// Of the values that are not NaN; NaN if there is none.
double median_of(const Vector& values) {
  std::vector<double> known;
  for (Index k = 0; k < values.size(); ++k) {
    if (!std::isnan(values[k])) known.push_back(values[k]);
  }
  if (known.empty()) return kNaN;
  std::sort(known.begin(), known.end());
  return (known[known.size() / 2] + known[(known.size() - 1) / 2]) / 2;
}

// The summed squared correlations of one cell's z with those of all `cells`: itself, those that
// share a variable with it, and the rest. It is exact for equal correlations and for sparse ones.
double cell_dependence(double cells, double mean_square, double mean_size) {
  const double others = std::max((std::sqrt(1 + 8 * cells) - 3) / 2, 0.0);
  const double damping = std::pow(1 + mean_size, 4);
  const double sharing = mean_square * std::pow(1 + 1.5 * mean_size, 2) / damping;
  const double apart = 2 * (mean_square * mean_square + std::pow(mean_size, 4)) / damping;
  return 1 + 2 * others * sharing + others * std::max(others - 1, 0.0) / 2 * apart;
}

struct Survey {
  Homogeneity test;
  Vector cells;
  Vector variance;  // The mean from sampling.
};

Survey survey(const std::vector<CellTable>& tables, const Runtime& runtime) {
  enum Sum { kCells, kVariance, kStatistic, kExpected, kSquare, kSize, kSums };
  const auto tally = [](const std::vector<Report>& reports, Matrix& sums) {
    double total = 0;
    double mean = 0;
    for (const auto& [table, z, variance] : reports) {
      total += 1 / variance;
      mean += z / variance;
    }
    mean /= total;
    const double squared = std::pow(std::tanh(mean), 2);
    const double signal = squared - (1 - squared) * (1 - squared) / total;
    const double size = std::sqrt(std::max(signal, 0.0));
    for (const auto& [table, z, variance] : reports) {
      double* own = &sums(0, table);
      own[kCells] += 1;
      own[kVariance] += variance;
      own[kStatistic] += (z - mean) * (z - mean) / variance;
      own[kExpected] += 1 - 1 / (variance * total);
      own[kSquare] += signal;
      own[kSize] += size;
    }
  };
  const Matrix sums = sum_over_cells(tables, kSums, tally, runtime);
  Survey result{{sums.col(kStatistic), sums.col(kExpected), Vector::Ones(sums.rows())},
                sums.col(kCells),
                sums.col(kVariance).cwiseQuotient(sums.col(kCells))};
  for (Index k = 0; k < sums.rows(); ++k) {
    const double cells = sums(k, kCells);
    if (cells == 0) continue;
    const double square = std::max(sums(k, kSquare) / cells, 0.0);
    result.test.dependence[k] =
        cell_dependence(cells, square, std::min(sums(k, kSize) / cells, std::sqrt(square)));
  }
  return result;
}

// Solves for tau and, if asked, the inflations.
class ScatterFit {
 public:
  ScatterFit(const std::vector<CellTable>& tables, const Runtime& runtime)
      : tables_(tables),
        runtime_(runtime),
        survey_(survey(tables, runtime)),
        typical_variance_(median_of(survey_.variance)) {}

  Scatter with_inflation(const Vector& inflation) {
    inflation_ = inflation;
    return settle(false);
  }

  // From the median of each cell, or with three studies a corrupt one would hide.
  Scatter resisting() {
    const auto tally = [&](std::vector<Report>& reports, Matrix& sums) {
      std::sort(reports.begin(), reports.end(), [](auto& a, auto& b) { return a.z < b.z; });
      const double median =
          (reports[reports.size() / 2].z + reports[(reports.size() - 1) / 2].z) / 2;
      for (const auto& [table, z, variance] : reports) {
        sums(0, table) += (z - median) * (z - median) / (variance + typical_variance_);
      }
    };
    const Vector misfit = sum_over_cells(tables_, 1, tally, runtime_).cwiseQuotient(survey_.cells);
    inflation_ = inflation_for(misfit, 0.5, Vector::Ones(misfit.size()));
    return settle(true);
  }

 private:
  enum Sum { kScore, kCurvature, kMisfit, kOwnShare, kSums };

  // Fisher scoring on the restricted likelihood, in which a tiny study has a tiny say.
  Scatter settle(bool resist) {
    Vector misfit = Vector::Constant(count_of(tables_), kNaN);
    double last_step = 0;
    double pace = 1;
    for (int round = 0; round < kMaxScatterRounds && !std::isnan(typical_variance_); ++round) {
      const Matrix sums = sum_over_cells(
          tables_, kSums, [&](auto& reports, Matrix& own) { tally(reports, own); }, runtime_);
      misfit = sums.col(kMisfit).cwiseQuotient(survey_.cells);
      const double step = std::max(sums.col(kScore).sum() / sums.col(kCurvature).sum(), -tau_);
      if (step * last_step < -last_step * last_step / 2) pace /= 2;
      last_step = step;
      tau_ += pace * step;
      double change = std::abs(step) / (tau_ + typical_variance_);
      if (resist) {
        const Vector wanted = inflation_for(misfit, typical_variance_ / (typical_variance_ + tau_),
                                            sums.col(kOwnShare).cwiseQuotient(survey_.cells));
        change = std::max(change, (wanted.array() / inflation_.array() - 1).abs().maxCoeff());
        inflation_ += pace * (wanted - inflation_);
      }
      if (change < kScatterTolerance) break;
    }
    const Homogeneity& test = survey_.test;
    return {test, misfit, inflation_, tau_, test.expected.cwiseQuotient(test.dependence).sum()};
  }

  void tally(const std::vector<Report>& reports, Matrix& sums) const {
    double total = 0;
    double mean = 0;
    double squares = 0;
    double slopes = 0;
    for (const auto& [table, z, variance] : reports) {
      const double weight = 1 / (inflation_[table] * (variance + tau_));
      total += weight;
      mean += weight * z;
      squares += weight * weight;
      slopes += weight * weight * inflation_[table];
    }
    const double pooled_variance = 1 / total;
    mean *= pooled_variance;
    sums(kCurvature, reports[0].table) += squares * slopes * pooled_variance * pooled_variance;
    for (const auto& [table, z, variance] : reports) {
      const double weight = 1 / (inflation_[table] * (variance + tau_));
      const double leverage = weight * pooled_variance;
      const double square = (z - mean) * (z - mean);
      // Its distance from the others' mean has this variance, times the square of 1 - leverage.
      const double own_part = (1 - leverage) * (variance + tau_);
      const double spread = own_part + pooled_variance;
      double* own = &sums(0, table);
      own[kScore] += weight * (weight * square - (1 - leverage));
      own[kCurvature] += weight * weight * inflation_[table] * (1 - 2 * leverage);
      own[kMisfit] += square / ((1 - leverage) * spread);
      own[kOwnShare] += own_part / spread;
    }
  }

  // Where a misfit is far beyond the median study's, a rises smoothly until it explains that
  // misfit. `own_share` is the part of the expected misfit that is the study's own.
  [[nodiscard]] Vector inflation_for(const Vector& misfit, double least_typical,
                                     const Vector& own_share) const {
    const double typical = std::max(median_of(misfit), least_typical);
    Vector inflation = Vector::Ones(misfit.size());
    for (Index k = 0; k < misfit.size(); ++k) {
      if (survey_.cells[k] == 0) continue;
      // Wilson and Hilferty's quantile of a chi-squared variable over its degrees of freedom.
      const double spread = 2 * survey_.test.dependence[k] / (9 * survey_.cells[k]);
      const double chance = std::pow(1 - spread + kNormalThousandth * std::sqrt(spread), 3);
      const double ratio = misfit[k] / typical;
      const double power = std::clamp(ratio / (kOutlyingMargin * chance) - 1, 0.0, 1.0);
      inflation[k] += (std::pow(ratio, power) - 1) / own_share[k];
    }
    return inflation;
  }

  const std::vector<CellTable>& tables_;
  const Runtime& runtime_;
  Survey survey_;
  double typical_variance_;
  Vector inflation_;
  double tau_ = 0;
};

}  // namespace

Scatter assess_scatter(const std::vector<CellTable>& studies,
                       const std::vector<std::vector<int>>& clusters, const Runtime& runtime) {
  ScatterFit fit(studies, runtime);
  Scatter scatter = fit.resisting();
  if (clusters.size() == studies.size()) return scatter;
  std::vector<CellTable> merged;
  Vector inflation(count_of(clusters));
  for (const std::vector<int>& members : clusters) {
    inflation[count_of(merged)] = gather(scatter.inflation, members, {0}).minCoeff();
    merged.push_back(merge_tables(studies, members, scatter.inflation));
  }
  const Scatter between = ScatterFit(merged, runtime).with_inflation(inflation);
  scatter.tau = between.tau;
  scatter.tau_degrees = between.tau_degrees;
  return scatter;
}

}  // namespace ggm
