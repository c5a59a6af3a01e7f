// A legal move joins or parts two nodes of one clique, so its change has a closed form: log(1 -
// r^2) for their partial correlation r given their common neighbours.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "core/graph/chordal.h"
#include "core/linalg/cholesky.h"
#include "core/search/stepwise_moves.h"
#include "core/single/tracked_fit.h"

namespace ggm {
namespace {

constexpr double kUnknown = -1;

using PairFlags = Eigen::Matrix<bool, Eigen::Dynamic, Eigen::Dynamic>;

// An edge may go when it lies in one clique only, and so in no separator.
void mark_deletions(const Graph& graph, PairFlags& legal) {
  for (int node = 0; node < graph.size(); ++node) {
    for (const int neighbour : graph.neighbours(node)) legal(neighbour, node) = true;
  }
  const JunctionTree tree = junction_tree(graph).value();
  for (const std::vector<int>& separator : tree.separators) {
    for (const int a : separator) {
      for (const int b : separator) legal(b, a) = false;
    }
  }
}

// Two nodes may be joined when their common neighbours separate them. So once `node` and its
// neighbours are taken out, each component offers the members that touch all of its boundary.
void mark_additions(const Graph& graph, int node, PairFlags& legal) {
  enum class Place { kUnseen, kSeen, kBeside };
  std::vector<Place> places(graph.size(), Place::kUnseen);
  places[node] = Place::kSeen;
  for (const int neighbour : graph.neighbours(node)) places[neighbour] = Place::kBeside;
  std::vector<int> shared(graph.size());
  std::vector<int> reached_from(graph.size(), -1);
  std::vector<int> component;
  for (int root = node + 1; root < graph.size(); ++root) {
    if (places[root] != Place::kUnseen) continue;
    places[root] = Place::kSeen;
    component.assign(1, root);
    int boundary = 0;
    for (int next = 0; next < count_of(component); ++next) {
      for (const int other : graph.neighbours(component[next])) {
        if (places[other] == Place::kBeside) {
          ++shared[component[next]];
          if (std::exchange(reached_from[other], root) != root) ++boundary;
        } else if (std::exchange(places[other], Place::kSeen) == Place::kUnseen) {
          component.push_back(other);
        }
      }
    }
    for (const int member : component) legal(member, node) = shared[member] == boundary;
  }
}

class DecomposableMoves final : public StepwiseMoves {
 public:
  DecomposableMoves(const SearchProblem& problem, const Runtime& runtime)
      : problem_(problem),
        runtime_(runtime),
        gains_(Matrix::Constant(problem.size(), problem.size(), kUnknown)) {}

  void keep_legal(const Graph& graph, std::vector<Edge>& pairs) override {
    legal_.setConstant(graph.size(), graph.size(), false);
    mark_deletions(graph, legal_);
    int marked = -1;
    for (const auto [from, to] : pairs) {
      if (from == marked || graph.has_edge(from, to)) continue;
      mark_additions(graph, from, legal_);
      marked = from;
    }
    const auto illegal = [&](Edge edge) { return !legal_(edge.to, edge.from); };
    pairs.erase(std::remove_if(pairs.begin(), pairs.end(), illegal), pairs.end());
  }

  double least_change(const Graph& graph, Edge edge) override { return exact_change(graph, edge); }
  double most_change(const Graph& graph, Edge edge) override { return exact_change(graph, edge); }
  double change(const Graph& graph, Edge edge, double /*ceiling*/) override {
    return exact_change(graph, edge);
  }

  void prefer_last() override {}

  void commit(const Graph& graph, Edge edge) override {
    const auto forget = [&](int node, int partner) {
      for (const int other : graph.neighbours(partner)) {
        gains_(node, other) = gains_(other, node) = kUnknown;
      }
    };
    forget(edge.from, edge.to);
    forget(edge.to, edge.from);
  }

 private:
  double exact_change(const Graph& graph, Edge edge) {
    double& gain = gains_(edge.to, edge.from);
    if (gain == kUnknown) gain = find_gain(graph, edge);
    return gain == kInfinity || graph.has_edge(edge.from, edge.to) ? gain : -gain;
  }

  // Infinite where the clique that holds the edge is singular.
  double find_gain(const Graph& graph, Edge edge) {
    const std::vector<int>& first = graph.neighbours(edge.from);
    const std::vector<int>& second = graph.neighbours(edge.to);
    clique_.clear();
    std::set_intersection(first.begin(), first.end(), second.begin(), second.end(),
                          std::back_inserter(clique_));
    clique_.insert(clique_.end(), {edge.from, edge.to});
    if (count_of(clique_) > problem_.rank) return kInfinity;
    Matrix factor = gather(problem_.correlation, clique_, clique_);
    if (!factor_in_place(factor, runtime_, kSingularPivot)) return kInfinity;
    const int last = count_of(clique_) - 1;
    const double ratio = factor(last, last - 1) / factor(last, last);
    return std::log1p(ratio * ratio);
  }

  const SearchProblem& problem_;
  const Runtime& runtime_;
  Matrix gains_;  // -log(1 - r^2), kept until a move changes the pair's common neighbours.
  PairFlags legal_;
  std::vector<int> clique_;
};

}  // namespace

std::unique_ptr<StepwiseMoves> decomposable_moves(const SearchProblem& problem,
                                                  const Runtime& runtime) {
  return std::make_unique<DecomposableMoves>(problem, runtime);
}

}  // namespace ggm
