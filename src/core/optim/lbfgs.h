// Preconditioned limited-memory BFGS, for smooth objectives that are infinite outside their domain.
#pragma once

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

struct Iterate {
  Vector x;
  double value = 0;
  Vector gradient;
};

class Objective {
 public:
  virtual ~Objective() = default;

  // Fills in the value and the gradient at point.x, or returns false outside the domain.
  virtual bool evaluate(Iterate& point) = 0;

  // Multiplies `direction` by an approximate inverse Hessian at `point`, the last one evaluated.
  virtual void precondition(const Iterate& point, Vector& direction) = 0;

  // `expected_gain` is how far the quadratic model says that the value can still fall.
  virtual bool should_stop(const Iterate& point, double expected_gain) = 0;
};

enum class MinimizeStatus { kStopped, kStalled, kOutOfIterations, kOutsideDomain };

// Starts from point.x and leaves the best point there. After kStopped and kOutOfIterations that is
// also the last point evaluated.
MinimizeStatus minimize(Objective& objective, Iterate& point, int max_iterations,
                        const Runtime& runtime);

// The same from a point that has just been evaluated.
MinimizeStatus minimize_from(Objective& objective, Iterate& point, int max_iterations,
                             const Runtime& runtime);

}  // namespace ggm
