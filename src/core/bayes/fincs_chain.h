// One chain of FINCS: its local, resampling and global moves.
#pragma once

#include <functional>
#include <vector>

#include "core/bayes/fincs.h"

namespace ggm {

// Fills the empty `store`, and calls `report` with the iterations made since its last call.
std::vector<TracePoint> run_fincs_chain(const FincsProblem& problem, const FincsOptions& options,
                                        const FractionalScore& score, std::uint32_t chain,
                                        GraphStore& store, const std::function<void(int)>& report,
                                        const Runtime& runtime);

}  // namespace ggm
