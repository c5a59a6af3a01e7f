// The correlations that each study reports, on Fisher's z scale, read pair by pair across studies.
#pragma once

#include <functional>
#include <vector>

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

// One triangle, column by column, with its diagonal. Single precision halves what is by far the
// largest store of a large combination, and only weights depend on it.
struct CellTable {
  std::vector<int> variables;   // Sorted.
  std::vector<float> z;         // NaN where nothing is reported.
  std::vector<float> variance;  // From sampling: one for each cell, or one for all.
};

// `sizes` has the individuals behind each cell, or one number for all; a size of 0 marks a cell as
// unreported. Where deviations are comparable between studies, the diagonal holds their logarithms,
// scaled to the variance of a z; otherwise `sd` is empty.
CellTable cell_table(std::vector<int> variables, const ConstMatrixRef& correlation,
                     const ConstMatrixRef& sizes, const ConstVectorRef& sd, const Runtime& runtime);

// One table for a group, each cell the mean of its members' by 1 / (inflation * variance).
CellTable merge_tables(const std::vector<CellTable>& tables, const std::vector<int>& members,
                       const Vector& inflation);

struct Report {
  int table;
  double z;
  double variance;
};

// Sums are split a fixed way, so that the thread count can't change their rounding.
inline constexpr int kCellShares = 8;

// Calls visit(reports, share) for each cell that two or more tables report, on any thread. No two
// calls with one share run at once.
using CellVisitor = std::function<void(std::vector<Report>& reports, int share)>;
void for_each_shared_cell(const std::vector<CellTable>& tables, const CellVisitor& visit,
                          const Runtime& runtime);

}  // namespace ggm
