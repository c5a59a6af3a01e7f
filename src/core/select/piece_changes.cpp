#include "core/select/piece_changes.h"

#include <algorithm>
#include <iterator>

#include "core/fit/single_fit.h"
#include "core/graph/margins.h"
#include "core/graph/prime_pieces.h"
#include "core/linalg/cholesky.h"

namespace ggm {
namespace {

// Splitting a graph pays when it has more nodes than this, and few edges for each.
constexpr int kFewNodes = 60;
constexpr int kFewEdgesPerNode = 2;
constexpr double kTolerance = 1e-7;

bool holds(const std::vector<int>& nodes, Edge edge) {
  return std::binary_search(nodes.begin(), nodes.end(), edge.from) &&
         std::binary_search(nodes.begin(), nodes.end(), edge.to);
}

}  // namespace

std::optional<double> PieceChanges::change(const TrackedFit& fit, const Graph& graph, Edge edge) {
  if (graph.size() <= kFewNodes) return std::nullopt;
  const bool adding = !fit.has_edge(edge);
  if (count_of(graph.edges()) > kFewEdgesPerNode * graph.size()) return std::nullopt;
  const Graph after = toggled(graph, edge);
  const auto known = known_.find(edge);
  // Edges elsewhere may since have joined two of the piece's nodes by a new path.
  if (known != known_.end() && Margin(adding ? graph : after, known->second.piece).adds_no_edge()) {
    return known->second.change;
  }
  const std::optional<std::vector<int>> piece = small_piece(adding ? after : graph, edge);
  if (!piece) return std::nullopt;
  const Matrix correlation = gather(correlation_, *piece, *piece);
  const GraphFit refit = fit_graph(SampleCorrelations::of_matrix(correlation),
                                   after.induced(*piece).edges(), {kTolerance}, runtime_);
  Matrix before = gather(fit.covariance, *piece, *piece);
  const bool exists = refit.status == FitStatus::kConverged && factor_in_place(before, runtime_);
  const double change = exists ? -refit.log_det - log_det_from_factor(before) : kInfinity;
  known_[edge] = {*piece, change};
  return change;
}

void PieceChanges::forget_around(Edge edge) {
  for (auto entry = known_.begin(); entry != known_.end();) {
    entry = holds(entry->second.piece, edge) ? known_.erase(entry) : std::next(entry);
  }
}

std::optional<std::vector<int>> PieceChanges::small_piece(const Graph& with_edge, Edge edge) const {
  NodeSets pieces = prime_pieces(with_edge, runtime_).cliques;
  const auto lacks_edge = [&](const std::vector<int>& nodes) { return !holds(nodes, edge); };
  pieces.erase(std::remove_if(pieces.begin(), pieces.end(), lacks_edge), pieces.end());
  if (pieces.size() > 1 || 2 * count_of(pieces[0]) > with_edge.size()) return std::nullopt;
  return pieces[0];
}

}  // namespace ggm
