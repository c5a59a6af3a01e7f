#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/fit/refitter.h"
#include "core/fit/single_fit.h"
#include "core/graph/prime_pieces.h"
#include "core/linalg/cholesky.h"
#include "core/select/addition_bound.h"
#include "core/select/stepwise_moves.h"

namespace ggm {
namespace {

// Splitting a graph into prime pieces pays when it has more nodes than this, and few edges for each.
constexpr int kFewNodes = 60;
constexpr int kFewEdgesPerNode = 2;
constexpr double kPieceTolerance = 1e-8;

Graph toggled(Graph graph, Edge edge) {
  graph.toggle_edge(edge.from, edge.to);
  return graph;
}

// A fit exists for almost all data of a given rank when the nodes can be removed one by one, each
// with fewer neighbours left than that rank. Returns whether `edge` is clear of the
// nodes that can't be removed.
bool leaves_fit_certain(const Graph& graph, Edge edge, double rank) {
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
      : problem_(problem), runtime_(runtime), refitter_(problem.correlation, runtime), addition_bound_(problem.correlation, runtime) {}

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
    if (!current_.has_edge(edge) && (addition_bound_.exceeds(current_, graph, edge, ceiling) ||
                                     !has_rows_for(graph, edge))) {
      return kInfinity;
    }
    const std::optional<double> local = change_in_small_piece(graph, edge);
    trial_is_whole_ = !local;
    if (local) return *local;
    trial_ = current_;
    if (!refitter_.toggle(trial_, edge, current_.log_det + ceiling)) return kInfinity;
    return trial_.log_det - current_.log_det;
  }

  void prefer_last() override {
    std::swap(preferred_, trial_);
    preferred_is_whole_ = trial_is_whole_;
  }

  bool commit(const Graph& graph, Edge edge) override {
    component_of_.clear();
    if (!preferred_is_whole_) return refitter_.assign(current_, toggled(graph, edge).edges());
    std::swap(current_, preferred_);
    refitter_.refresh(current_);
    return true;
  }

 private:
  void label_components(const Graph& graph) {
    component_of_.resize(graph.size());
    for (const std::vector<int>& component : components(graph)) {
      for (const int node : component) component_of_[node] = component[0];
    }
  }

  // A move changes only the term of the prime piece that holds its edge. Empty if that is large.
  [[nodiscard]] std::optional<double> change_in_small_piece(const Graph& graph, Edge edge) const {
    if (graph.size() <= kFewNodes || count_of(graph.edges()) > kFewEdgesPerNode * graph.size()) {
      return std::nullopt;
    }
    const Graph after = toggled(graph, edge);
    const JunctionTree tree = prime_pieces(current_.has_edge(edge) ? graph : after, runtime_);
    const auto holds_edge = [&](const std::vector<int>& nodes) {
      return std::binary_search(nodes.begin(), nodes.end(), edge.from) &&
             std::binary_search(nodes.begin(), nodes.end(), edge.to);
    };
    if (std::count_if(tree.cliques.begin(), tree.cliques.end(), holds_edge) > 1) return std::nullopt;
    const std::vector<int>& piece = *std::find_if(tree.cliques.begin(), tree.cliques.end(), holds_edge);
    if (2 * count_of(piece) > graph.size()) return std::nullopt;
    const Matrix correlation = gather(problem_.correlation, piece, piece);
    const GraphFit fit = fit_graph(SampleCorrelations::of_matrix(correlation),
                                   after.induced(piece).edges(), {kPieceTolerance}, runtime_);
    Matrix before = gather(current_.covariance, piece, piece);
    if (fit.status != FitStatus::kConverged || !factor_in_place(before, runtime_)) return kInfinity;
    return -fit.log_det - log_det_from_factor(before);
  }

  [[nodiscard]] bool has_rows_for(const Graph& graph, Edge edge) const {
    return problem_.rank > problem_.size() - 1 ||
           std::min(graph.degree(edge.from), graph.degree(edge.to)) + 1 < problem_.rank ||
           leaves_fit_certain(toggled(graph, edge), edge, problem_.rank);
  }

  const SearchProblem& problem_;
  const Runtime& runtime_;
  Refitter refitter_;
  AdditionBound addition_bound_;
  std::vector<int> component_of_;
  TrackedFit current_;
  TrackedFit trial_;
  TrackedFit preferred_;
  bool trial_is_whole_ = false;
  bool preferred_is_whole_ = false;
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
