#include <algorithm>
#include <cmath>
#include <utility>

#include "core/graph/chordal.h"
#include "core/search/move_bound.h"
#include "core/search/stepwise_moves.h"
#include "core/single/refitter.h"

namespace ggm {
namespace {

// A fit exists for almost all data of a given rank when the nodes can be removed one by one, each
// with fewer neighbours left than that rank. Returns whether `edge`, once added, is clear of the
// nodes that can't be removed.
bool leaves_fit_certain(Graph graph, Edge edge, double rank) {
  graph.toggle_edge(edge.from, edge.to);
  std::vector<int> degrees(graph.size());
  std::vector<int> removed;
  for (int node = 0; node < graph.size(); ++node) {
    degrees[node] = graph.degree(node);
    if (degrees[node] < rank) removed.push_back(node);
  }
  for (int next = 0; next < count_of(removed); ++next) {
    for (const int neighbour : graph.neighbours(removed[next])) {
      if (degrees[neighbour] >= rank && --degrees[neighbour] < rank) removed.push_back(neighbour);
    }
  }
  return degrees[edge.from] < rank || degrees[edge.to] < rank;
}

class UnrestrictedMoves final : public StepwiseMoves {
 public:
  UnrestrictedMoves(const SearchProblem& problem, const Runtime& runtime)
      : problem_(problem),
        refitter_(problem.correlation, runtime),
        move_bound_(problem.correlation, runtime) {}

  bool start_from(const std::vector<Edge>& edges) { return refitter_.assign(current_, edges); }

  void keep_legal(const Graph& /*graph*/, std::vector<Edge>& /*pairs*/) override {}

  double least_change(const Graph& graph, Edge edge) override {
    if (component_of_.empty()) label_components(graph);
    const double sample = problem_.correlation(edge.to, edge.from);
    const bool is_bridge = component_of_[edge.from] != component_of_[edge.to];
    return is_bridge ? std::log(1 - sample * sample) : current_.least_change(edge, sample);
  }

  double most_change(const Graph& /*graph*/, Edge edge) override {
    return current_.most_change(edge, problem_.correlation(edge.to, edge.from));
  }

  double change(const Graph& graph, Edge edge, double ceiling) override {
    if (move_bound_.exceeds(current_, graph, edge, ceiling)) return kInfinity;
    if (!current_.has_edge(edge) && !has_rows_for(graph, edge)) return kInfinity;
    trial_ = current_;
    if (!refitter_.toggle(trial_, edge, current_.log_det + ceiling)) return kInfinity;
    return trial_.log_det - current_.log_det;
  }

  void prefer_last() override { std::swap(preferred_, trial_); }

  void commit(const Graph& /*graph*/, Edge /*edge*/) override {
    component_of_.clear();
    std::swap(current_, preferred_);
    refitter_.refresh(current_);
  }

 private:
  void label_components(const Graph& graph) {
    component_of_.resize(graph.size());
    for (const std::vector<int>& component : components(graph)) {
      for (const int node : component) component_of_[node] = component[0];
    }
  }

  [[nodiscard]] bool has_rows_for(const Graph& graph, Edge edge) const {
    return problem_.rank > problem_.size() - 1 ||
           std::min(graph.degree(edge.from), graph.degree(edge.to)) + 1 < problem_.rank ||
           leaves_fit_certain(graph, edge, problem_.rank);
  }

  const SearchProblem& problem_;
  Refitter refitter_;
  MoveBound move_bound_;
  std::vector<int> component_of_;
  TrackedFit current_;
  TrackedFit trial_;
  TrackedFit preferred_;
};

}  // namespace

std::unique_ptr<StepwiseMoves> unrestricted_moves(const SearchProblem& problem,
                                                  const std::vector<Edge>& start,
                                                  const Runtime& runtime) {
  auto moves = std::make_unique<UnrestrictedMoves>(problem, runtime);
  if (!moves->start_from(start)) return nullptr;
  return moves;
}

}  // namespace ggm
