#include "core/model/moderator_test.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/linalg/kernels.h"
#include "core/runtime/random.h"

namespace ggm {
namespace {

// Between 1, which suits a change in every edge, and 0, which suits a change in one.
constexpr double kModeratedShare = 0.2;
// Permutations that share a random stream.
constexpr Index kPermutationRun = 32;

// A study's variance is what its other edges show, with this many more of an ordinary size.
constexpr double kOrdinaryEdges = 1;
constexpr int kReweightings = 3;
// Above this leverage a residual says nothing of its study's variance.
constexpr double kFullLeverage = 0.999;

// The squared residuals under `weights`, as a ratio to those of the edge's average study; NaN where
// there is none.
Matrix relative_squares(const EffectTable& table, const Matrix& weights,
                        const ModeratorProblem& problem) {
  Matrix squares = Matrix::Constant(weights.rows(), weights.cols(), kNaN);
  const EffectTable weighted{table.values, weights, table.sampling, table.clusters};
  for (Index e = 0; e < weights.cols(); ++e) {
    const EdgeStudies edge(weighted, e);
    const EdgeRegression fit(edge, problem.held);
    double total = problem.prior_degrees;
    double count = problem.prior_degrees;
    for (int k = 0; k < count_of(edge.studies); ++k) {
      const double leverage = fit.basis.row(k).squaredNorm();
      if (leverage > kFullLeverage) continue;
      const int study = edge.studies[k];
      squares(study, e) =
          table.weights(study, e) * std::pow(fit.residuals[k] / edge.roots[k], 2) / (1 - leverage);
      total += squares(study, e);
      ++count;
    }
    squares.col(e) *= count / total;
  }
  return squares;
}

// Permuting assumes that the weighted studies scatter alike, and one kind of study often scatters
// more. An edge's own residual is left out, or it would weigh down the very change that is sought.
Matrix equalising_weights(const EffectTable& table, const ModeratorProblem& problem) {
  Matrix weights = table.weights;
  for (int round = 0; round < kReweightings; ++round) {
    const Matrix squares = relative_squares(table, weights, problem);
    for (Index study = 0; study < weights.rows(); ++study) {
      double total = kOrdinaryEdges;
      double count = kOrdinaryEdges;
      for (Index e = 0; e < weights.cols(); ++e) {
        if (std::isnan(squares(study, e))) continue;
        total += squares(study, e);
        ++count;
      }
      for (Index e = 0; e < weights.cols(); ++e) {
        const double own = squares(study, e);
        const double ratio = std::isnan(own) ? total / count : (total - own) / (count - 1);
        weights(study, e) = table.weights(study, e) / ratio;
      }
    }
  }
  return weights;
}

class NullEdge {
 public:
  NullEdge(const EffectTable& table, Index edge, const ModeratorProblem& problem)
      : edge_(table, edge), fit_(edge_, problem.held), prior_degrees_(problem.prior_degrees) {
    if (!edge_.studies.empty()) {
      squares_ = fit_.residuals.squaredNorm();
      prior_squares_ = prior_degrees_ * edge_.sampling.mean();
    }
  }

  double likelihood_ratio(const Matrix& tested, Matrix& workspace) const {
    const Index held = fit_.basis.cols();
    MatrixRef basis = workspace.topRows(fit_.basis.rows());
    basis.leftCols(held) = fit_.basis;
    edge_.weigh(tested, basis.rightCols(tested.cols()));
    double degrees = static_cast<double>(basis.rows() - fit_.rank) + prior_degrees_;
    double explained = 0;
    for (Index j = held; j < basis.cols(); ++j) {
      if (!extend_basis(basis, j)) continue;
      const double score = kernels().dot(&basis(0, j), fit_.residuals.data(), basis.rows());
      explained += score * score;
      --degrees;
    }
    if (explained == 0) return 0;
    return degrees * std::log1p(explained / (std::max(squares_ - explained, 0.0) + prior_squares_));
  }

 private:
  EdgeStudies edge_;
  EdgeRegression fit_;
  double prior_degrees_;
  double squares_ = 0;
  double prior_squares_ = 0;
};

class ClusterShuffle {
 public:
  ClusterShuffle(const std::vector<std::vector<int>>& clusters, const ConstMatrixRef& columns)
      : clusters_(clusters),
        means_(Matrix::Zero(count_of(clusters), columns.cols())),
        departures_(columns) {
    for (int c = 0; c < count_of(clusters); ++c) {
      for (const int study : clusters[c]) means_.row(c) += columns.row(study);
      means_.row(c) /= static_cast<double>(clusters[c].size());
      for (const int study : clusters[c]) departures_.row(study) -= means_.row(c);
    }
  }

  void draw(RandomStream& random, Matrix& columns) const {
    std::vector<int> order(clusters_.size());
    std::iota(order.begin(), order.end(), 0);
    for (int c = 0; c < count_of(order); ++c) {
      std::swap(order[c], order[c + random.below(count_of(order) - c)]);
      const double sign = random.below(2) == 0 ? 1 : -1;
      for (const int study : clusters_[c]) {
        columns.row(study) = means_.row(order[c]) + sign * departures_.row(study);
      }
    }
  }

 private:
  const std::vector<std::vector<int>>& clusters_;
  Matrix means_;
  Matrix departures_;
};

double mixture_evidence(double likelihood_ratio) {
  const double half = likelihood_ratio / 2;
  return half + std::log(kModeratedShare + (1 - kModeratedShare) * std::exp(-half));
}

}  // namespace

Vector moderator_statistics(const EffectTable& table, const ModeratorProblem& problem,
                            const Runtime& runtime) {
  const Matrix weights = equalising_weights(table, problem);
  const EffectTable equalised{table.values, weights, table.sampling, table.clusters};
  std::vector<NullEdge> edges;
  edges.reserve(table.values.cols());
  for (Index e = 0; e < table.values.cols(); ++e) edges.emplace_back(equalised, e, problem);
  const ClusterShuffle shuffle(table.clusters, problem.tested);
  const Index width = problem.held.cols() + problem.tested.cols();
  Vector statistics = Vector::Zero(problem.permutations + 1);
  const auto take_run = [&](Index first, Index end, int /*worker*/) {
    RandomStream random(problem.seed, static_cast<std::uint32_t>(first));
    Matrix tested = problem.tested;
    Matrix workspace(tested.rows(), width);
    for (Index draw = first; draw < end; ++draw) {
      runtime.check_interrupt();
      if (draw > 0) shuffle.draw(random, tested);
      double total = 0;
      for (const NullEdge& edge : edges) {
        total += mixture_evidence(edge.likelihood_ratio(tested, workspace));
      }
      statistics[draw] = total;
    }
    runtime.set_progress(static_cast<double>(end) / static_cast<double>(statistics.size()));
  };
  const auto visits = static_cast<double>(table.values.size() * width * statistics.size());
  runtime.parallel_for_runs(statistics.size(), kPermutationRun, take_run,
                            kFlopsPerSparseVisit * visits);
  return statistics;
}

}  // namespace ggm
