// The EM algorithm for the second moments of a GapModel, with squared extrapolation.
#pragma once

#include <cstdint>

#include "core/data/gap_model.h"

namespace ggm {

struct EmOptions {
  // How many vectors of independent entries with unit variance are added to the data.
  double prior_weight = 0;
  // Whether each vector has its own unknown level, common to its entries.
  bool free_level = false;
  // A conditional variance below this ends the fit as singular.
  double smallest_variance = 0;
  double tolerance = 1e-9;
  int max_cycles = 500;
};

enum class EmStatus : std::uint8_t { kConverged, kSingular, kOutOfCycles };

struct EmFit {
  EmStatus status = EmStatus::kOutOfCycles;
  Matrix moments;    // The expected mean of x x', without the prior's vectors.
  Matrix precision;  // The one under which that was expected.
};

EmFit fit_by_em(GapModel& model, const EmOptions& options, const Runtime& runtime);

}  // namespace ggm
