#include "core/bayes/fincs_chain.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/bayes/fincs_climb.h"
#include "core/graph/triangulation.h"
#include "core/runtime/random.h"

namespace ggm {
namespace {

constexpr int kTracePoints = 200;
constexpr double kResampleChance = 0.1;
constexpr double kAddChance = 0.7;
// Local moves mostly stay near each other, because only then can they do together what none can
// alone.
constexpr double kNearChance = 0.9;
// Local moves hold q this far from 0 and 1.
constexpr double kDelta = 0.2;
// Chain 0 starts by the steepest path. The others stray from it this far, so that they start apart.
constexpr double kStartNoise = 0.4;

class Chain {
 public:
  Chain(const FincsProblem& problem, const FincsOptions& options, const FractionalScore& score,
        std::uint32_t chain, GraphStore& store, const Runtime& runtime)
      : problem_(problem),
        options_(options),
        store_(store),
        runtime_(runtime),
        walk_(problem, options, score, store, runtime),
        random_(options.seed, chain),
        size_(walk_.graph().size()),
        // A global move reads the whole graph, so it comes more rarely as the graph grows.
        global_period_(std::max(50, 2 * size_)),
        climber_(walk_, random_, runtime) {
    if (options.climb) climber_.climb_everywhere(chain == 0 ? 0 : kStartNoise);
    resampled_score_ = walk_.position().score;
  }

  void iterate(int iteration) {
    if (iteration % global_period_ == 0) {
      global_move();
      if (options_.climb) climber_.climb_near_changes();
    } else if (random_.uniform() < kResampleChance) {
      if (options_.climb) climber_.climb_near_changes();
      resample();
    } else {
      local_move();
    }
  }

  // Leaves the best graph a local optimum, with all its neighbours visited.
  void finish() {
    if (!options_.climb) return;
    walk_.jump_to(store_.best());
    climber_.climb_everywhere(0);
  }

  [[nodiscard]] TracePoint trace_point(int iteration) const {
    return {iteration, resampled_score_, store_.best().score};
  }

 private:
  int any_of(const std::vector<int>& nodes) { return nodes[random_.below(count_of(nodes))]; }

  // Adds a legal edge with weight q, or removes one with weight 1 / q, at a random node.
  void local_move() {
    const bool near = !touched_.empty() && random_.uniform() < kNearChance;
    const int node = near ? any_of(touched_) : random_.below(size_);
    const bool adding = random_.uniform() < kAddChance;
    if (adding) {
      walk_.list_additions(node, partners_);
    } else {
      walk_.list_removals(node, partners_);
    }
    if (partners_.empty()) return;
    const int partner = draw_partner(node, adding);
    if (walk_.step(Edge::between(node, partner))) touched_.insert(touched_.end(), {node, partner});
  }

  // By rejection, which reads about 1 / kDelta weights at most, however many partners there are.
  int draw_partner(int node, bool adding) {
    constexpr int kMostTries = 1000;
    int partner = any_of(partners_);
    for (int tries = 0; tries < kMostTries && partners_.size() > 1; ++tries) {
      const double q =
          std::clamp(store_.inclusion(Edge::between(node, partner)), kDelta, 1 - kDelta);
      if (random_.uniform() < (adding ? q : kDelta / q)) break;
      partner = any_of(partners_);
    }
    return partner;
  }

  void resample() {
    walk_.jump_to(store_.draw(random_.uniform()));
    resampled_score_ = walk_.position().score;
    touched_.clear();
  }

  // Draws a graph edge by edge, and picks by posterior between a maximal decomposable subgraph of
  // it and a minimal decomposable supergraph.
  void global_move() {
    const std::vector<Edge> drawn = draw_graph();
    std::vector<Edge> pending = differing_edges(drawn, problem_.start);
    for (int k = count_of(pending); k > 1; --k)
      std::swap(pending[k - 1], pending[random_.below(k)]);
    walk_.restart();
    walk_.grow(pending);
    if (pending.empty()) return;
    const std::vector<Edge> below = walk_.graph().edges();
    StoredGraph lower = walk_.position();
    pending = differing_edges(minimal_triangulation(Graph(size_, drawn), runtime_).edges(), below);
    walk_.grow(pending);
    if (random_.uniform() * (1 + std::exp(walk_.position().score - lower.score)) < 1) {
      // The store's reference may have moved.
      lower.changes = differing_edges(store_.reference(), below);
      walk_.jump_to(lower);
    }
  }

  // Each edge with probability q, and one random pair toggled so that no graph is out of reach.
  std::vector<Edge> draw_graph() {
    Graph drawn(size_);
    for (const Edge edge : store_.edges()) {
      if (random_.uniform() < store_.inclusion(edge)) drawn.toggle_edge(edge.from, edge.to);
    }
    const int a = random_.below(size_);
    const int b = random_.below(size_);
    if (a != b && problem_.constraints.is_free(a, b)) drawn.toggle_edge(a, b);
    for (const Edge edge : problem_.start) {
      if (!drawn.has_edge(edge.from, edge.to)) drawn.toggle_edge(edge.from, edge.to);
    }
    return drawn.edges();
  }

  const FincsProblem& problem_;
  const FincsOptions& options_;
  GraphStore& store_;
  const Runtime& runtime_;
  FincsWalk walk_;
  RandomStream random_;
  int size_;
  int global_period_;
  Climber climber_;
  double resampled_score_ = 0;
  std::vector<int> touched_;
  std::vector<int> partners_;
};

}  // namespace

std::vector<TracePoint> run_fincs_chain(const FincsProblem& problem, const FincsOptions& options,
                                        const FractionalScore& score, std::uint32_t chain,
                                        GraphStore& store, const std::function<void(int)>& report,
                                        const Runtime& runtime) {
  Chain search(problem, options, score, chain, store, runtime);
  std::vector<TracePoint> trace{search.trace_point(0)};
  const int stretch = (options.iterations - 1) / kTracePoints + 1;
  for (int done = 0; done < options.iterations;) {
    const int count = std::min(stretch, options.iterations - done);
    for (int k = 0; k < count; ++k) {
      if (k % 16 == 0) runtime.check_interrupt();
      search.iterate(++done);
    }
    if (done == options.iterations) search.finish();
    trace.push_back(search.trace_point(done));
    report(count);
  }
  return trace;
}

}  // namespace ggm
