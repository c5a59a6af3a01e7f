// The lasso in its covariance form: minimise b' G b / 2 - target' b + sum(penalty |b|).
//
// It is solved on a working set, whose small block of G is gathered once. One product G b then
// finds the variables that should join.
#pragma once

#include <functional>
#include <vector>

#include "core/linalg/aligned.h"
#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

// The variables that are in a regression or close to entering it. It is the next solve's start.
struct WorkingSet {
  std::vector<int> members;
  std::vector<double> coefficients;
  // The members' entries in the last solve() of the whole problem.
  std::vector<double> targets;
  std::vector<double> penalties;
};

struct LassoOptions {
  double tolerance;
  // A variable stays in the working set while its gradient is at least this share of its penalty.
  double keep_share;
  // Called for a column of G before it is read.
  std::function<void(int column)> prepare;
};

// One thread's workspace.
class Lasso {
 public:
  // Sizes target() and penalties(), for the caller to fill.
  void resize(int size);
  VectorRef target() { return target_.head(size_); }
  VectorRef penalties() { return penalties_.head(size_); }

  // Returns the largest violation of the optimality conditions.
  double solve(const ConstMatrixRef& gram, WorkingSet& set, const LassoOptions& options,
               const Runtime& runtime);

  // As solve(), among the members alone. It reads neither target() nor penalties().
  void refine(const ConstMatrixRef& gram, WorkingSet& set, const LassoOptions& options,
              const Runtime& runtime);

  // G b.
  VectorRef fitted() { return fitted_.head(size_); }

 private:
  int list_support(const WorkingSet& set, const int* columns, double sign);
  template <typename Read>
  void read_in_shares(Index entries, const Runtime& runtime, const Read& read) const;
  void gather_block(const ConstMatrixRef& gram, const WorkingSet& set, const Runtime& runtime);
  void find_fitted(const ConstMatrixRef& gram, const WorkingSet& set, const Runtime& runtime);
  void descend(WorkingSet& set, double tolerance, const Runtime& runtime);
  void step_to_minimum_on_support(WorkingSet& set, const Runtime& runtime);
  void copy_entries(WorkingSet& set) const;
  double renew(WorkingSet& set, const LassoOptions& options);
  [[nodiscard]] double violation(int variable, double coefficient) const;

  int size_ = 0;
  AlignedNumbers target_;
  AlignedNumbers penalties_;
  AlignedNumbers fitted_;
  std::vector<int> found_;
  std::vector<char> is_member_;

  // The problem on the working set.
  Index stride_ = 0;
  AlignedNumbers block_;
  std::vector<double> reciprocal_;
  AlignedNumbers gradient_;
  std::vector<int> support_;
  std::vector<double> support_values_;
};

}  // namespace ggm
