#include "core/bayes/fincs_climb.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <tuple>

namespace ggm {
namespace {

// Gains below this may be rounding, and following them could go round in a circle.
constexpr double kLeastClimbGain = 1e-6;
// A queued move that has lost more of its gain than this goes back in the queue.
constexpr double kStaleGain = 1;
constexpr int kMostPasses = 100;

struct QueuedMove {
  // Coarse, so that the two ends of an edge tie whatever the rounding.
  float priority;
  int node;
  std::int64_t survey;
  EdgeToggle move;
  std::uint64_t key;  // Of the graph that was surveyed.

  friend bool operator<(const QueuedMove& a, const QueuedMove& b) {
    return std::tie(a.priority, a.node) < std::tie(b.priority, b.node);
  }
};

}  // namespace

// A move can make another legal away from its own ends, hence the repeats.
void Climber::climb_everywhere(double noise) {
  std::vector<int> nodes(surveys_.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  for (int pass = 0; pass < kMostPasses; ++pass) {
    if (!climb_from(nodes, noise)) break;
  }
}

void Climber::climb_near_changes() {
  std::vector<int> nodes;
  for (const Edge edge : walk_.changes_since_mark())
    nodes.insert(nodes.end(), {edge.from, edge.to});
  std::sort(nodes.begin(), nodes.end());
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  climb_from(nodes, 0);
}

// Each move raises the score, so none is repeated and the loop ends.
bool Climber::climb_from(const std::vector<int>& nodes, double noise) {
  std::priority_queue<QueuedMove> queue;
  int surveyed = 0;
  const auto survey = [&](int node) {
    if (++surveyed % 8 == 0) runtime_.check_interrupt();
    const EdgeToggle move = walk_.survey(node);
    ++surveys_[node];
    if (move.gain <= kLeastClimbGain) return;
    const auto priority = static_cast<float>(move.gain * (1 - noise * random_.uniform()));
    queue.push({priority, node, surveys_[node], move, walk_.position().key});
  };
  for (const int node : nodes) survey(node);
  bool moved = false;
  while (!queue.empty()) {
    const QueuedMove next = queue.top();
    queue.pop();
    if (next.survey != surveys_[next.node]) continue;
    if (walk_.step(next.move.edge, std::max(kLeastClimbGain, next.move.gain - kStaleGain))) {
      moved = true;
      survey(next.move.edge.from);
      survey(next.move.edge.to);
    } else if (walk_.position().key != next.key) {
      survey(next.node);
    }
  }
  walk_.mark();
  return moved;
}

}  // namespace ggm
