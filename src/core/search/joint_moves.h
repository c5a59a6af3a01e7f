// The moves that the joint search could make from a fit, ranked by score and Wald statistics.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "core/linalg/sorted.h"
#include "core/model/information.h"
#include "core/model/joint_fit.h"

namespace ggm {

// Up to this many variables and edges together, moves are ranked on the whole information matrix.
// Few variables make that cheap, and their dense graphs suit windows least.
inline int small_model_limit(int size) {
  return size <= kFewVariables ? kDenseParameterLimit : 400;
}

// The pairs that the search may add or delete.
struct Candidates {
  std::vector<Edge> edges;
  Vector penalties;
  Vector sizes;  // The effective size of the studies that saw the pair.
  // A pair may join only while one of its ends has at most this many other neighbours, which keeps
  // to graphs that the rows can support.
  Vector degree_limits;

  [[nodiscard]] std::optional<int> find(Edge edge) const { return find_in(edges, edge); }
};

// An addition, a deletion, or both at once.
struct Move {
  std::optional<Edge> added;
  std::optional<Edge> deleted;
  double gain;  // The predicted fall in the criterion.
};

// Best first. Moves that are predicted to miss narrowly come last, with a negative gain.
std::vector<Move> promising_moves(const JointProblem& problem, const JointFit& fit,
                                  const Candidates& candidates);

// Those of the gaining moves that are unlikely to spoil each other, best first.
std::vector<Move> compatible_moves(const std::vector<Move>& moves, int size);

}  // namespace ggm
