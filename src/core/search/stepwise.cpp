#include "core/search/stepwise.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "core/linalg/sorted.h"
#include "core/search/stepwise_moves.h"
#include "core/single/tracked_fit.h"

namespace ggm {
namespace {

constexpr double kAlwaysAllowedEdges = 60;
constexpr double kValuesPerEdge = 5;

// Costs are changes in the criterion, divided by n. A move pays when its cost is negative.
struct Candidate {
  Edge edge;
  double least_cost;
  double most_cost;
  double guess;
};

struct Choice {
  Edge edge;
  double cost;

  [[nodiscard]] bool beats(const Choice& other) const {
    return cost < other.cost - kTie || (cost <= other.cost + kTie && edge < other.edge);
  }
};

class StepwiseSearch {
 public:
  StepwiseSearch(const SearchProblem& problem, const std::vector<Edge>& start,
                 const StepwiseOptions& options, StepwiseMoves& moves, const Runtime& runtime)
      : problem_(problem),
        options_(options),
        moves_(moves),
        runtime_(runtime),
        graph_(problem.size(), start),
        open_(problem.free_edges()) {
    if (options.direction == Direction::kBoth) return;
    const bool forward = options.direction == Direction::kForward;
    close_where([&](Edge edge) { return is_present(edge) == forward; });
  }

  StepwiseResult run() {
    StepwiseResult result;
    std::vector<Step>& steps = result.steps;
    const auto pairs = static_cast<double>(open_.size());
    int edge_count = count_of(graph_.edges());
    // Every step lowers the criterion by a margin, so no graph comes twice.
    while (const std::optional<Choice> choice = best_move()) {
      const Edge edge = choice->edge;
      const bool adding = !is_present(edge);
      edge_count += adding ? 1 : -1;
      result.stopped_early = adding && edge_count > most_edges();
      if (result.stopped_early) break;
      moves_.commit(graph_, edge);
      steps.push_back({edge, adding, problem_.n * std::abs(choice->cost - charge(edge))});
      graph_.toggle_edge(edge.from, edge.to);
      if (options_.direction != Direction::kBoth) {
        toggle(open_, edge);
      }
      runtime_.set_progress(std::min(1.0, count_of(steps) / pairs));
    }
    result.edges = graph_.edges();
    return result;
  }

 private:
  // With few rows, each false edge makes the next look stronger, and under a weak criterion the
  // fits run towards a singular matrix, ever more slowly.
  [[nodiscard]] double most_edges() const {
    if (options_.decomposable || problem_.rank >= problem_.size()) return kInfinity;
    return std::max(kAlwaysAllowedEdges, (problem_.rank + 1) * problem_.size() / kValuesPerEdge);
  }

  std::optional<Choice> best_move() {
    list_candidates();
    std::optional<Choice> best;
    if (!candidates_.empty()) {
      // The likeliest move rules out most of the others before they need sorting.
      const auto by_guess = [](const Candidate& a, const Candidate& b) {
        return std::tie(a.guess, a.edge) < std::tie(b.guess, b.edge);
      };
      const auto first = candidates_.begin();
      std::iter_swap(first, std::min_element(first, candidates_.end(), by_guess));
      consider(*first, best);
      const auto last = std::partition(first + 1, candidates_.end(), [&](const Candidate& move) {
        return move.least_cost <= cost_limit(move, best);
      });
      std::sort(first + 1, last, by_guess);
      std::for_each(first + 1, last, [&](const Candidate& move) { consider(move, best); });
    }
    close_failed();
    return best;
  }

  // A coherent search must learn whether each move pays, and not only which pays best.
  [[nodiscard]] bool is_in_doubt(const Candidate& move) const {
    return options_.coherent && move.most_cost > -kTie;
  }

  // The cost above which the move's exact cost does not matter.
  [[nodiscard]] double cost_limit(const Candidate& move, const std::optional<Choice>& best) const {
    return best && !is_in_doubt(move) ? std::min(best->cost + kTie, -kTie) : -kTie;
  }

  void consider(const Candidate& move, std::optional<Choice>& best) {
    const double limit = cost_limit(move, best);
    if (move.least_cost > limit) return;
    runtime_.check_interrupt();
    const double charged = charge(move.edge);
    const Choice choice{move.edge, charged + moves_.change(graph_, move.edge, limit - charged)};
    if (choice.cost > limit) {
      if (is_in_doubt(move)) failed_.push_back(move.edge);
    } else if (!best || choice.beats(*best)) {
      best = choice;
      moves_.prefer_last();
    }
  }

  void list_candidates() {
    legal_ = open_;
    moves_.keep_legal(graph_, legal_);
    candidates_.clear();
    for (const Edge edge : legal_) {
      const double charged = charge(edge);
      const double least = charged + moves_.least_change(graph_, edge);
      if (least > -kTie) {
        if (options_.coherent) failed_.push_back(edge);
        continue;
      }
      const double most = charged + moves_.most_change(graph_, edge);
      candidates_.push_back({edge, least, most, is_present(edge) ? least : most});
    }
  }

  void close_failed() {
    if (failed_.empty()) return;
    std::sort(failed_.begin(), failed_.end());
    close_where(
        [&](Edge edge) { return std::binary_search(failed_.begin(), failed_.end(), edge); });
    failed_.clear();
  }

  template <typename Predicate>
  void close_where(const Predicate& predicate) {
    open_.erase(std::remove_if(open_.begin(), open_.end(), predicate), open_.end());
  }

  [[nodiscard]] bool is_present(Edge edge) const { return graph_.has_edge(edge.from, edge.to); }
  [[nodiscard]] double charge(Edge edge) const {
    return (is_present(edge) ? -options_.penalty : options_.penalty) / problem_.n;
  }

  const SearchProblem& problem_;
  const StepwiseOptions& options_;
  StepwiseMoves& moves_;
  const Runtime& runtime_;
  Graph graph_;
  std::vector<Edge> open_;  // The pairs that may still be toggled.
  std::vector<Edge> legal_;
  std::vector<Edge> failed_;
  std::vector<Candidate> candidates_;
};

}  // namespace

StepwiseResult search_stepwise(const SearchProblem& problem, const std::vector<Edge>& start,
                               const StepwiseOptions& options, const Runtime& runtime) {
  const std::unique_ptr<StepwiseMoves> moves = options.decomposable
                                                   ? decomposable_moves(problem, runtime)
                                                   : unrestricted_moves(problem, start, runtime);
  if (!moves) return {start, {}};
  return StepwiseSearch(problem, start, options, *moves, runtime).run();
}

}  // namespace ggm
