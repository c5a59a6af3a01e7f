#include "core/optim/lbfgs.h"

#include <array>
#include <cmath>
#include <deque>
#include <utility>

namespace ggm {
namespace {

constexpr int kMemory = 20;
constexpr int kMaxHalvings = 40;
constexpr double kSufficientDecrease = 1e-4;
constexpr double kRounding = 1e-11;

struct Secant {
  Vector step;
  Vector gradient_change;
  double curvature;
};

Vector descent_direction(Objective& objective, const Iterate& point,
                         const std::deque<Secant>& history) {
  Vector direction = -point.gradient;
  std::array<double, kMemory> shares{};
  for (int k = count_of(history) - 1; k >= 0; --k) {
    shares[k] = history[k].step.dot(direction) / history[k].curvature;
    direction -= shares[k] * history[k].gradient_change;
  }
  objective.precondition(point, direction);
  if (history.empty()) return direction;
  Vector preconditioned = history.back().gradient_change;
  objective.precondition(point, preconditioned);
  direction *= history.back().curvature / preconditioned.dot(history.back().gradient_change);
  for (int k = 0; k < count_of(history); ++k) {
    const double back = history[k].gradient_change.dot(direction) / history[k].curvature;
    direction += (shares[k] - back) * history[k].step;
  }
  return direction;
}

bool search_line(Objective& objective, const Iterate& point, const Vector& direction, Iterate& next,
                 const Runtime& runtime) {
  const double slope = point.gradient.dot(direction);
  double length = 1;
  for (int halving = 0; halving < kMaxHalvings; ++halving, length /= 2) {
    runtime.check_interrupt();
    next.x = point.x + length * direction;
    if (!objective.evaluate(next)) continue;
    const double change = next.value - point.value;
    if (change <= kSufficientDecrease * length * slope) return true;
    // Near the optimum rounding hides the fall in value, but the slope still shows it.
    const bool within_rounding = change <= kRounding * (1 + std::abs(point.value));
    if (within_rounding && next.gradient.dot(direction) < -0.9 * slope) return true;
  }
  return false;
}

}  // namespace

MinimizeStatus minimize(Objective& objective, Iterate& point, int max_iterations,
                        const Runtime& runtime) {
  if (!objective.evaluate(point)) return MinimizeStatus::kOutsideDomain;
  return minimize_from(objective, point, max_iterations, runtime);
}

MinimizeStatus minimize_from(Objective& objective, Iterate& point, int max_iterations,
                             const Runtime& runtime) {
  std::deque<Secant> history;
  Iterate next;
  for (int iteration = 0; iteration < max_iterations; ++iteration) {
    const Vector direction = descent_direction(objective, point, history);
    const double expected_gain = -point.gradient.dot(direction) / 2;
    if (objective.should_stop(point, expected_gain)) return MinimizeStatus::kStopped;
    if (!search_line(objective, point, direction, next, runtime)) return MinimizeStatus::kStalled;
    Secant secant{next.x - point.x, next.gradient - point.gradient, 0};
    secant.curvature = secant.step.dot(secant.gradient_change);
    if (secant.curvature > 0) {
      if (count_of(history) == kMemory) history.pop_front();
      history.push_back(std::move(secant));
    }
    std::swap(point, next);
  }
  return MinimizeStatus::kOutOfIterations;
}

}  // namespace ggm
