#include "core/model/cell_table.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/linalg/sorted.h"

namespace ggm {
namespace {

// Keeps z finite. Reports are rounded, so a correlation of 1 says no more than this.
constexpr double kLargestCorrelation = 0.9999;
constexpr double kFlopsPerCell = 400;

Index cell_index(Index row, Index column) { return column * (column + 1) / 2 + row; }

double variance_at(const CellTable& table, Index cell) {
  return table.variance[table.variance.size() == 1 ? 0 : cell];
}

// Of the z of independent variables: trigamma(n / 2 - 1) / 2, by recurrence and then its series.
double z_variance(double n) {
  double x = std::max(n, 3.0) / 2 - 1;
  double sum = 0;
  for (; x < 10; x += 1) sum += 1 / (x * x);
  const double r = 1 / (x * x);
  return (sum + r / 2 + (1 + r * (1.0 / 6 - r * (1.0 / 30 - r / 42))) / x) / 2;
}

struct Holder {
  int table;
  int column;
};

// For each variable, the tables that have it.
std::vector<std::vector<Holder>> holders_of(const std::vector<CellTable>& tables) {
  std::vector<std::vector<Holder>> holders;
  for (int k = 0; k < count_of(tables); ++k) {
    const std::vector<int>& variables = tables[k].variables;
    holders.resize(std::max(count_of(holders), variables.back() + 1));
    for (int j = 0; j < count_of(variables); ++j) holders[variables[j]].push_back({k, j});
  }
  return holders;
}

}  // namespace

CellTable cell_table(std::vector<int> variables, const ConstMatrixRef& correlation,
                     const ConstMatrixRef& sizes, const ConstVectorRef& sd,
                     const Runtime& runtime) {
  const Index count = cell_index(0, count_of(variables));
  const bool one_size = sizes.size() == 1;
  CellTable table{
      std::move(variables), std::vector<float>(count, NAN),
      std::vector<float>(one_size ? 1 : count, static_cast<float>(z_variance(sizes(0, 0))))};
  const auto fill_column = [&](Index j, int /*worker*/) {
    for (Index i = 0; i < j + (sd.size() > 0 ? 1 : 0); ++i) {
      const Index cell = cell_index(i, j);
      if (!one_size) {
        if (sizes(i, j) == 0) continue;
        table.variance[cell] = static_cast<float>(z_variance(sizes(i, j)));
      }
      const double r = std::clamp(correlation(i, j), -kLargestCorrelation, kLargestCorrelation);
      table.z[cell] = static_cast<float>(i == j ? std::sqrt(2.0) * std::log(sd[j])
                                                : std::log((1 + r) / (1 - r)) / 2);
    }
  };
  runtime.parallel_for(correlation.cols(), fill_column, kFlopsPerCell * static_cast<double>(count));
  return table;
}

CellTable merge_tables(const std::vector<CellTable>& tables, const std::vector<int>& members,
                       const Vector& inflation) {
  std::vector<int> variables;
  for (const int k : members) {
    variables.insert(variables.end(), tables[k].variables.begin(), tables[k].variables.end());
  }
  std::sort(variables.begin(), variables.end());
  variables.erase(std::unique(variables.begin(), variables.end()), variables.end());
  const Index count = cell_index(0, count_of(variables));
  std::vector<double> sums(count);
  std::vector<double> weights(count);
  std::vector<double> precisions(count);
  for (const int k : members) {
    const CellTable& table = tables[k];
    std::vector<int> places;
    for (const int variable : table.variables) places.push_back(place_of(variables, variable));
    for (int j = 0; j < count_of(places); ++j) {
      for (int i = 0; i <= j; ++i) {
        const Index own = cell_index(i, j);
        if (std::isnan(table.z[own])) continue;
        const Index cell = cell_index(places[i], places[j]);
        const double precision = 1 / variance_at(table, own);
        precisions[cell] += precision;
        weights[cell] += precision / inflation[k];
        sums[cell] += precision / inflation[k] * table.z[own];
      }
    }
  }
  CellTable merged{std::move(variables), std::vector<float>(count, NAN), std::vector<float>(count)};
  for (Index cell = 0; cell < count; ++cell) {
    if (weights[cell] == 0) continue;
    merged.z[cell] = static_cast<float>(sums[cell] / weights[cell]);
    merged.variance[cell] = static_cast<float>(1 / precisions[cell]);
  }
  return merged;
}

void for_each_shared_cell(const std::vector<CellTable>& tables, const CellVisitor& visit,
                          const Runtime& runtime) {
  const std::vector<std::vector<Holder>> holders = holders_of(tables);
  const int size = count_of(holders);
  const auto read_share = [&](Index share, int /*worker*/) {
    std::vector<std::vector<Report>> column(size);
    for (Index j = share; j < size; j += kCellShares) {
      runtime.check_interrupt();
      for (const auto [k, own] : holders[j]) {
        const CellTable& table = tables[k];
        for (int i = 0; i <= own; ++i) {
          const Index cell = cell_index(i, own);
          if (std::isnan(table.z[cell])) continue;
          column[table.variables[i]].push_back({k, table.z[cell], variance_at(table, cell)});
        }
      }
      for (Index i = 0; i <= j; ++i) {
        if (column[i].size() > 1) visit(column[i], static_cast<int>(share));
        column[i].clear();
      }
    }
  };
  double cells = 0;
  for (const CellTable& table : tables) cells += static_cast<double>(table.z.size());
  runtime.parallel_for(kCellShares, read_share, kFlopsPerCell * cells);
}

}  // namespace ggm
