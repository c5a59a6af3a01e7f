// A branch is a graph together with the edges that its subgraphs may still lose. Its children each
// lose one of those edges and keep all the stronger ones, so every graph is met once.
#include "core/search/branch_and_bound.h"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>

#include "core/search/best_so_far.h"
#include "core/search/deletion_bound.h"
#include "core/single/refitter.h"

namespace ggm {
namespace {

// As a share of one edge's charge: the accuracy of a fit that only has to give a bound.
constexpr double kRoughFit = 0.02;
// Branches this many deletions down are the tasks of the threads.
constexpr int kTaskDepth = 2;
constexpr double kFlopsPerTask = 1e5;

struct Branch {
  TrackedFit fit;
  double charges = 0;  // For all of the graph's edges. Costs are the criterion divided by n.
  std::vector<Edge> open;

  [[nodiscard]] double cost() const { return fit.log_det + charges; }
};

struct Shared {
  const SearchProblem& problem;
  double charge;
  double max_fits;
  const Runtime& runtime;
  BestSoFar best;
  std::atomic<std::int64_t> fits{0};

  [[nodiscard]] bool is_exhausted() const { return static_cast<double>(fits) > max_fits; }
};

class Explorer {
 public:
  explicit Explorer(Shared& shared, int free_edges)
      : shared_(shared),
        refitter_(shared.problem.correlation, shared.runtime),
        children_(free_edges + 1),
        bounds_(free_edges + 1, DeletionBound(shared.charge)) {}

  // Searches the branch, except that those at kTaskDepth go into `tasks` if it is given.
  void explore(Branch& branch, int depth, std::vector<Branch>* tasks) {
    if (tasks != nullptr && depth == kTaskDepth) return tasks->push_back(branch);
    BestSoFar& best = shared_.best;
    if (branch.cost() <= best.ceiling()) {
      if (!refitter_.settle(branch.fit, kInfinity)) return;
      best.offer(branch.cost(), branch.fit.edges());
    }
    std::sort(branch.open.begin(), branch.open.end(), [&](Edge a, Edge b) {
      return branch.fit.squared_partial_correlation(a) < branch.fit.squared_partial_correlation(b);
    });
    int count = count_of(branch.open);
    // An edge too strong for even the crudest bound to let it go needs no branch.
    while (count > 0 && branch.fit.least_change(branch.open[count - 1], 0) + branch.cost() -
                                shared_.charge * count >
                            best.ceiling()) {
      --count;
    }
    bounds_[depth].prepare(branch.fit, branch.open, count);
    for (; count > 0 && !shared_.is_exhausted(); --count) {
      if (branch.cost() - bounds_[depth].most_saved(count) > best.ceiling()) return;
      if (make_child(branch, count - 1, children_[depth]))
        explore(children_[depth], depth + 1, tasks);
    }
  }

 private:
  // Deletes open[index] and leaves open the edges before it. Returns false if that is hopeless.
  bool make_child(const Branch& parent, int index, Branch& child) {
    if (++shared_.fits % 64 == 0) shared_.runtime.check_interrupt();
    child.fit = parent.fit;
    child.fit.remove_edge(parent.open[index]);
    child.charges = parent.charges - shared_.charge;
    child.open.assign(parent.open.begin(), parent.open.begin() + index);
    const double ceiling = shared_.best.ceiling() - child.charges + shared_.charge * index;
    return refitter_.settle(child.fit, ceiling, kRoughFit * shared_.charge);
  }

  Shared& shared_;
  Refitter refitter_;
  std::vector<Branch> children_;
  std::vector<DeletionBound> bounds_;
};

}  // namespace

std::optional<std::vector<Edge>> best_graph(const SearchProblem& problem,
                                            const std::vector<Edge>& guess,
                                            const ExhaustiveOptions& options,
                                            const Runtime& runtime) {
  Shared shared{problem, options.penalty / problem.n, options.max_fits, runtime, {}};
  const std::vector<Edge> allowed = problem.allowed_edges();
  Branch root{{}, shared.charge * count_of(allowed), problem.free_edges()};
  Refitter refitter(problem.correlation, runtime);
  if (!refitter.assign(root.fit, allowed)) return allowed;
  if (TrackedFit fit; refitter.assign(fit, guess)) {
    shared.best.offer(fit.log_det + shared.charge * count_of(guess), guess);
  }

  std::vector<Explorer> explorers(runtime.threads(), Explorer(shared, count_of(root.open)));
  std::vector<Branch> tasks;
  explorers[0].explore(root, 0, &tasks);
  // The last tasks delete the weakest edges, and are the likeliest to hold a better graph.
  std::reverse(tasks.begin(), tasks.end());
  const auto search = [&](Index task, int worker) {
    explorers[worker].explore(tasks[task], kTaskDepth, nullptr);
    runtime.set_progress(static_cast<double>(task + 1) / count_of(tasks));
  };
  runtime.parallel_for(count_of(tasks), std::cref(search), kFlopsPerTask * count_of(tasks));
  if (shared.is_exhausted()) return std::nullopt;
  return shared.best.edges();
}

}  // namespace ggm
