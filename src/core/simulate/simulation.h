// The steps of a simulation that need no R function, for many runs at a time.
#pragma once

#include <optional>
#include <vector>

#include "core/graph/graph.h"
#include "core/search/stepwise.h"

namespace ggm {

// The rows of several runs, one run after another.
struct RunBatch {
  ConstMatrixRef rows;
  Index rows_per_run;

  [[nodiscard]] int runs() const { return static_cast<int>(rows.rows() / rows_per_run); }
};

// The part of each run that one study sees.
struct StudyView {
  Index first_row;
  Index rows;
  std::vector<int> columns;
  std::vector<int> places;  // Of those columns among the target's variables, in increasing order.
};

// What a selection should recover, and the independent studies to which its graph is fitted.
struct SimulationTarget {
  Graph truth;
  Matrix sigma;
  double log_det;
  std::vector<StudyView> views;
};

// `precision` is that of the variables divided by `sd`.
struct ScaledFit {
  SparseSymmetric precision;
  Vector sd;
};

struct Selection {
  std::vector<Edge> edges;
  std::optional<ScaledFit> fit;  // Without one, the graph gets its maximum-likelihood fit.
};

struct SelectionScore {
  int right;
  int found;
  double loss;  // Kullback-Leibler, of the fit from the truth. NaN if the graph has no fit.
};

// Each run's graph, by search_from_ends() with no constraints.
std::vector<std::vector<Edge>> search_each_run(const RunBatch& batch, const StudyView& view,
                                               const StepwiseOptions& options,
                                               const Runtime& runtime);

// One score for each run that has a selection.
std::vector<std::optional<SelectionScore>> score_each_run(
    const RunBatch& batch, const SimulationTarget& target,
    const std::vector<std::optional<Selection>>& selections, const Runtime& runtime);

}  // namespace ggm
