// Maximum likelihood for a given graph and number of hidden factors.
#pragma once

#include "core/model/factors.h"

namespace ggm {

// From `start`, which it never makes worse. The problem's size counts the factors.
FactorModel fit_factors(const JointProblem& problem, const FactorModel& start);

}  // namespace ggm
