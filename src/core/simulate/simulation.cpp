#include "core/simulate/simulation.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/data/correlation.h"
#include "core/linalg/sparse_cholesky.h"
#include "core/model/joint_fit.h"
#include "core/single/single_fit.h"

namespace ggm {
namespace {

// Roughly, in fits to one study.
constexpr double kJointFitCost = 10;

struct SampleMoments {
  Matrix correlation;
  Vector sd;  // With divisor n.
};

SampleMoments moments_of(const RunBatch& batch, Index run, const StudyView& view,
                         const Runtime& runtime) {
  const int size = count_of(view.columns);
  Matrix data(view.rows, size);
  for (int j = 0; j < size; ++j) {
    data.col(j) = batch.rows.col(view.columns[j])
                      .segment(run * batch.rows_per_run + view.first_row, view.rows);
  }
  const Standardized standardized = standardize(data, runtime);
  const auto rows = static_cast<double>(view.rows);
  SampleMoments moments{Matrix(size, size), standardized.sd * std::sqrt((rows - 1) / rows)};
  correlate(standardized.columns, moments.correlation, runtime);
  return moments;
}

// A rough cost: a search or a fit is thousands of small steps, even on a few variables.
double batch_flops(const RunBatch& batch, int size) {
  return batch.runs() * (5e4 + 100 * std::pow(size, 3));
}

std::optional<ScaledFit> fit_one_study(const SampleMoments& moments, const std::vector<Edge>& edges,
                                       const Runtime& runtime) {
  GraphFit fit = fit_graph(SampleCorrelations::of_matrix(moments.correlation), edges, runtime);
  if (fit.status != FitStatus::kConverged) return std::nullopt;
  return ScaledFit{std::move(fit.precision), moments.sd};
}

// With fixed effects and common units. The true deviations only scale the problem.
std::optional<ScaledFit> fit_several_studies(const RunBatch& batch, Index run,
                                             const SimulationTarget& target,
                                             const std::vector<Edge>& edges,
                                             const Runtime& runtime) {
  const Vector units = target.sigma.diagonal().cwiseSqrt();
  std::vector<Block> blocks;
  blocks.reserve(target.views.size());
  for (const StudyView& view : target.views) {
    SampleMoments moments = moments_of(batch, run, view, runtime);
    for (int j = 0; j < count_of(view.places); ++j) moments.sd[j] /= units[view.places[j]];
    CorrelationRoot root = correlation_root(moments.correlation, runtime);
    Design design{view.places, {}, false, static_cast<double>(view.rows)};
    blocks.push_back({std::move(design), std::move(root.rows), moments.sd, root.log_det});
  }
  std::vector<BlockProfile> profiles;
  profiles.reserve(blocks.size());
  for (const Block& block : blocks) profiles.emplace_back(block, runtime);
  JointFit fit = fit_joint({count_of(units), profiles, runtime}, edges);
  if (fit.status != JointStatus::kConverged) return std::nullopt;
  return ScaledFit{std::move(fit.precision), units};
}

// (tr(K Sigma) - log det K - log det Sigma - p) / 2.
double kullback_leibler(const SimulationTarget& target, const ScaledFit& fit,
                        const Runtime& runtime) {
  const auto& [precision, sd] = fit;
  SparseCholesky cholesky(count_of(sd), precision.edges);
  if (!cholesky.factor(precision.diagonal, precision.values, runtime)) return kNaN;
  double trace = precision.diagonal.dot(target.sigma.diagonal().cwiseQuotient(sd.cwiseAbs2()));
  for (int k = 0; k < count_of(precision.edges); ++k) {
    const auto [from, to] = precision.edges[k];
    trace += 2 * precision.values[k] * target.sigma(from, to) / (sd[from] * sd[to]);
  }
  const double log_det = cholesky.log_det() - 2 * sd.array().log().sum();
  return (trace - log_det - target.log_det - count_of(sd)) / 2;
}

SelectionScore score_run(const RunBatch& batch, Index run, const SimulationTarget& target,
                         const Selection& selection, const Runtime& runtime) {
  const std::vector<Edge>& edges = selection.edges;
  std::optional<ScaledFit> fit = selection.fit;
  if (!fit) {
    fit = target.views.size() == 1
              ? fit_one_study(moments_of(batch, run, target.views[0], runtime), edges, runtime)
              : fit_several_studies(batch, run, target, edges, runtime);
  }
  const auto right = std::count_if(edges.begin(), edges.end(), [&](Edge edge) {
    return target.truth.has_edge(edge.from, edge.to);
  });
  return {static_cast<int>(right), count_of(edges),
          fit ? kullback_leibler(target, *fit, runtime) : kNaN};
}

}  // namespace

std::vector<std::vector<Edge>> search_each_run(const RunBatch& batch, const StudyView& view,
                                               const StepwiseOptions& options,
                                               const Runtime& runtime) {
  const int size = count_of(view.columns);
  const auto rows = static_cast<double>(view.rows);
  std::vector<std::vector<Edge>> graphs(batch.runs());
  const auto search = [&](Index run, int /*worker*/) {
    const SearchProblem problem{moments_of(batch, run, view, runtime).correlation,
                                rows,
                                rows - 1,
                                {Graph(size), Graph(size)}};
    graphs[run] = search_from_ends(problem, {}, options, runtime).edges;
  };
  runtime.parallel_for(batch.runs(), search, batch_flops(batch, size));
  return graphs;
}

std::vector<std::optional<SelectionScore>> score_each_run(
    const RunBatch& batch, const SimulationTarget& target,
    const std::vector<std::optional<Selection>>& selections, const Runtime& runtime) {
  std::vector<std::optional<SelectionScore>> scores(selections.size());
  const auto score = [&](Index run, int /*worker*/) {
    if (selections[run]) scores[run] = score_run(batch, run, target, *selections[run], runtime);
  };
  const double fits = target.views.size() == 1 ? 1 : kJointFitCost;
  runtime.parallel_for(batch.runs(), score, fits * batch_flops(batch, target.truth.size()));
  return scores;
}

}  // namespace ggm
