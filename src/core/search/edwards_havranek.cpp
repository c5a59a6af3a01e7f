// A graph is a set of free edges. It lies in no rejected graph when it meets the missing edges of
// each, and it contains no accepted graph when its missing edges meet each. So both borders of the
// undecided graphs are families of minimal hitting sets.
#include "core/search/edwards_havranek.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

#include "core/search/bit_set.h"
#include "core/single/refitter.h"

namespace ggm {
namespace {

using Sets = std::vector<BitSet>;

constexpr double kFlopsPerTest = 5e4;

// Updates the minimal sets that meet each of some targets, for one more target.
void require_hit(Sets& sets, BitSet target, const Runtime& runtime) {
  const auto first_miss =
      std::partition(sets.begin(), sets.end(), [&](BitSet set) { return (set & target) != 0; });
  const Sets misses(first_miss, sets.end());
  sets.erase(first_miss, sets.end());
  // Only a set that meets the target once can lie inside a miss with one member added.
  Sets rivals;
  std::copy_if(sets.begin(), sets.end(), std::back_inserter(rivals),
               [&](BitSet set) { return lowest(set & target) == (set & target); });
  for (const BitSet miss : misses) {
    runtime.check_interrupt();
    BitSet additions = target;
    for (const BitSet rival : rivals) {
      if ((rival & ~(target | miss)) == 0) additions &= ~rival;
    }
    for (; additions != 0; additions &= additions - 1) sets.push_back(miss | lowest(additions));
  }
}

// Those of `sets` that are not among the sorted `known`.
Sets without(Sets sets, const Sets& known) {
  const auto is_known = [&](BitSet set) {
    return std::binary_search(known.begin(), known.end(), set);
  };
  sets.erase(std::remove_if(sets.begin(), sets.end(), is_known), sets.end());
  return sets;
}

class AcceptanceSearch {
 public:
  AcceptanceSearch(const SearchProblem& problem, const AcceptanceOptions& options,
                   const Runtime& runtime)
      : problem_(problem),
        options_(options),
        runtime_(runtime),
        free_(problem.free_edges()),
        refitters_(runtime.threads(), Refitter(problem.correlation, runtime)) {
    for (int k = 0; k < count_of(free_); ++k) everything_ |= only(k);
  }

  std::optional<std::vector<AcceptedGraph>> run() {
    if (!refitters_[0].assign(largest_, problem_.allowed_edges())) {
      return std::vector<AcceptedGraph>{{problem_.allowed_edges(), 0}};
    }
    record(everything_, true);
    // Each round decides at least one graph.
    for (Sets graphs = next_round(); !graphs.empty(); graphs = next_round()) {
      const std::vector<double> found = deviances(graphs);
      for (int k = 0; k < count_of(graphs); ++k) {
        record(graphs[k], found[k] < kInfinity);
        if (std::max(count_of(not_rejected_), count_of(gaps_not_accepted_)) > options_.max_graphs) {
          return std::nullopt;
        }
      }
    }
    return describe(not_rejected_);
  }

 private:
  void record(BitSet graph, bool accepted) {
    if (accepted) {
      accepted_.push_back(graph);
      require_hit(gaps_not_accepted_, graph, runtime_);
    } else {
      rejected_gaps_.push_back(everything_ ^ graph);
      require_hit(not_rejected_, everything_ ^ graph, runtime_);
    }
  }

  // No accepted graph is rejected, so a minimal graph that is not rejected can contain an accepted
  // one only by being it. The same holds at the other border.
  Sets next_round() {
    std::sort(accepted_.begin(), accepted_.end());
    std::sort(rejected_gaps_.begin(), rejected_gaps_.end());
    Sets minimal = without(not_rejected_, accepted_);
    Sets maximal = without(gaps_not_accepted_, rejected_gaps_);
    for (BitSet& set : maximal) set ^= everything_;
    return minimal.size() < maximal.size() ? minimal : maximal;
  }

  // Infinite for the graphs that fail the test.
  std::vector<double> deviances(const Sets& graphs) {
    std::vector<double> found(graphs.size());
    const auto test = [&](Index k, int worker) {
      TrackedFit fit = largest_;
      int missing = 0;
      for (int member = 0; member < count_of(free_); ++member) {
        if ((graphs[k] & only(member)) != 0) continue;
        fit.remove_edge(free_[member]);
        ++missing;
      }
      if (missing == 0) return;
      const double ceiling = largest_.log_det + options_.critical_values[missing - 1] / problem_.n;
      found[k] = refitters_[worker].settle(fit, ceiling)
                     ? problem_.n * (fit.log_det - largest_.log_det)
                     : kInfinity;
    };
    runtime_.parallel_for(count_of(graphs), std::cref(test), kFlopsPerTest * count_of(graphs));
    return found;
  }

  std::vector<AcceptedGraph> describe(const Sets& graphs) {
    const std::vector<double> found = deviances(graphs);
    std::vector<AcceptedGraph> described;
    for (int k = 0; k < count_of(graphs); ++k) {
      std::vector<Edge> edges = problem_.constraints.forced.edges();
      for (int member = 0; member < count_of(free_); ++member) {
        if ((graphs[k] & only(member)) != 0) edges.push_back(free_[member]);
      }
      std::sort(edges.begin(), edges.end());
      described.push_back({std::move(edges), found[k]});
    }
    std::sort(described.begin(), described.end(),
              [](const AcceptedGraph& a, const AcceptedGraph& b) { return a.edges < b.edges; });
    return described;
  }

  const SearchProblem& problem_;
  const AcceptanceOptions& options_;
  const Runtime& runtime_;
  std::vector<Edge> free_;
  std::vector<Refitter> refitters_;
  TrackedFit largest_;
  BitSet everything_ = 0;
  Sets accepted_;
  Sets rejected_gaps_;         // A graph's gaps are its missing edges.
  Sets not_rejected_{0};       // The minimal graphs that lie in no rejected one.
  Sets gaps_not_accepted_{0};  // Of the maximal graphs that contain no accepted one.
};

}  // namespace

std::optional<std::vector<AcceptedGraph>> minimal_accepted_graphs(const SearchProblem& problem,
                                                                  const AcceptanceOptions& options,
                                                                  const Runtime& runtime) {
  return AcceptanceSearch(problem, options, runtime).run();
}

}  // namespace ggm
