// Feature-inclusion stochastic search among decomposable graphs (Scott and Carvalho 2008).
//
// Each chain stores the graphs that it visits, and steers by the share q of their posterior weight
// that holds each edge. Scores are log posteriors less that of the starting graph.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/bayes/graph_store.h"
#include "core/graph/graph.h"
#include "core/runtime/runtime.h"

namespace ggm {

struct FincsOptions {
  int iterations = 0;  // For each chain.
  int chains = 1;
  // Without it, each number of edges is equally likely, and so is each graph with that number.
  std::optional<double> edge_probability;
  int largest_clique = 2;
  // Whether to go uphill to a local optimum before each resampling move.
  bool climb = true;
  int capacity = 1;  // Of each store.
  int top = 1;       // How many graphs to keep however improbable they are.
  std::uint32_t seed = 0;
};

struct FincsProblem {
  ConstMatrixRef correlation;
  double n;
  EdgeConstraints constraints;
  std::vector<Edge> start;  // Decomposable, within the constraints, and with a fit.
};

struct TracePoint {
  int iteration;
  double score;  // Of the graph that the chain last resampled.
  double best;
};

struct FincsResult {
  GraphStore store;  // Of all chains, centred on the best graph.
  SparseSymmetric mean_precision;
  std::vector<std::vector<TracePoint>> traces;
  // For each two chains, the sum over edges of the smaller q, as a share of the sum of the larger.
  std::vector<double> agreements;
};

FincsResult fincs(const FincsProblem& problem, const FincsOptions& options, const Runtime& runtime);

}  // namespace ggm
