// The plain way to the best graph by BIC, as a baseline: fit every graph by cycling regressions.
// [[Rcpp::plugins(cpp17)]]
#include <Rcpp.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

namespace {

constexpr int kMostNodes = 7;
constexpr int kMaxSweeps = 1000;
constexpr double kTolerance = 1e-6;

using Row = std::array<double, kMostNodes>;
using Square = std::array<Row, kMostNodes>;
using Adjacency = std::array<std::array<bool, kMostNodes>, kMostNodes>;

// Gaussian elimination: `right` becomes the solution, and the determinant is returned.
double solve(Square matrix, Row& right, int size) {
  double determinant = 1;
  for (int j = 0; j < size; ++j) {
    determinant *= matrix[j][j];
    for (int i = j + 1; i < size; ++i) {
      const double factor = matrix[i][j] / matrix[j][j];
      for (int k = j + 1; k < size; ++k) matrix[i][k] -= factor * matrix[j][k];
      right[i] -= factor * right[j];
    }
  }
  for (int j = size - 1; j >= 0; --j) {
    for (int k = j + 1; k < size; ++k) right[j] -= matrix[j][k] * right[k];
    right[j] /= matrix[j][j];
  }
  return determinant;
}

// Regresses the node on its neighbours, and returns the largest change in `fitted`.
double regress(int node, const Adjacency& graph, const Square& sample, Square& fitted, int size) {
  std::array<int, kMostNodes> neighbours{};
  int degree = 0;
  for (int other = 0; other < size; ++other) {
    if (graph[node][other]) neighbours[degree++] = other;
  }
  Square block{};
  Row weights{};
  for (int i = 0; i < degree; ++i) {
    weights[i] = sample[node][neighbours[i]];
    for (int j = 0; j < degree; ++j) block[i][j] = fitted[neighbours[i]][neighbours[j]];
  }
  solve(block, weights, degree);
  double change = 0;
  for (int other = 0; other < size; ++other) {
    if (other == node) continue;
    double value = 0;
    for (int i = 0; i < degree; ++i) value += weights[i] * fitted[other][neighbours[i]];
    change = std::max(change, std::abs(value - fitted[node][other]));
    fitted[node][other] = fitted[other][node] = value;
  }
  return change;
}

double fitted_log_det(const Adjacency& graph, const Square& sample, int size) {
  Square fitted = sample;
  double change = 1;
  for (int sweep = 0; sweep < kMaxSweeps && change > kTolerance; ++sweep) {
    change = 0;
    for (int node = 0; node < size; ++node) {
      change = std::max(change, regress(node, graph, sample, fitted, size));
    }
  }
  Row unused{};
  return std::log(solve(fitted, unused, size));
}

}  // namespace

// [[Rcpp::export]]
Rcpp::LogicalMatrix enumerate_graphs(const Rcpp::NumericMatrix& correlation, double n) {
  const int size = correlation.nrow();
  if (size > kMostNodes) Rcpp::stop("Too many variables to enumerate.");
  Square sample{};
  std::vector<std::pair<int, int>> pairs;
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j < size; ++j) sample[i][j] = correlation(i, j);
    for (int j = 0; j < i; ++j) pairs.emplace_back(i, j);
  }
  Rcpp::LogicalMatrix best(size, size);
  double least = R_PosInf;
  for (unsigned code = 0; code < 1U << pairs.size(); ++code) {
    Adjacency graph{};
    int edges = 0;
    for (unsigned k = 0; k < pairs.size(); ++k) {
      const auto [i, j] = pairs[k];
      graph[i][j] = graph[j][i] = (code >> k & 1U) != 0;
      edges += graph[i][j] ? 1 : 0;
    }
    const double score = n * fitted_log_det(graph, sample, size) + edges * std::log(n);
    if (score >= least) continue;
    least = score;
    for (const auto& [i, j] : pairs) best(i, j) = best(j, i) = graph[i][j] ? 1 : 0;
  }
  return best;
}
