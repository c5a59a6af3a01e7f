#include "core/penalised/lasso.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/linalg/cholesky.h"
#include "core/linalg/kernels.h"
#include "core/linalg/swept_matrix.h"

namespace ggm {
namespace {

constexpr int kMaxLassoRounds = 100;
constexpr int kMaxPasses = 1000;
constexpr int kPassesBetweenSteps = 20;
constexpr int kLeastEntrants = 16;
constexpr Index kEntriesWorthSharing = 20000;
// Keeps the step finite on a singular support, where it then stops at the first change of sign.
constexpr double kRidge = 1e-12;

// A fixed order is far slower than a changing one when the variables share a factor. These primes
// exceed any size, and so are coprime to it.
constexpr std::array<int, 7> kJumps{100003, 200003, 350377, 514229, 746773, 999983, 1299709};

}  // namespace

void Lasso::resize(int size) {
  size_ = size;
  if (count_of(found_) >= size) return;
  for (AlignedNumbers* buffer : {&target_, &penalties_, &fitted_}) buffer->make_room(size);
  for (std::vector<int>* buffer : {&found_, &support_}) buffer->resize(size);
  for (std::vector<double>* buffer : {&reciprocal_, &support_values_}) {
    buffer->resize(size);
  }
  gradient_.make_room(size + kLassoPadding);
  is_member_.resize(size);
}

// Lists the coefficients that are not zero, times `sign`, with their `columns` or else their
// places.
int Lasso::list_support(const WorkingSet& set, const int* columns, double sign) {
  int count = 0;
  for (int k = 0; k < count_of(set.members); ++k) {
    support_[count] = columns == nullptr ? k : columns[k];
    support_values_[count] = sign * set.coefficients[k];
    count += static_cast<int>(set.coefficients[k] != 0);
  }
  return count;
}

// Reading G is shared only where it is too large for the cache. Any split gives the same result.
template <typename Read>
void Lasso::read_in_shares(Index entries, const Runtime& runtime, const Read& read) const {
  if (size_ <= kCachedSize || entries < kEntriesWorthSharing) return read(0, 1);
  const auto read_share = [&](Index share, int /*worker*/) { read(share, runtime.threads()); };
  runtime.parallel_for(runtime.threads(), std::cref(read_share));
}

void Lasso::gather_block(const ConstMatrixRef& gram, const WorkingSet& set,
                         const Runtime& runtime) {
  const int count = count_of(set.members);
  const int* members = set.members.data();
  stride_ = (count + kLassoPadding - 1) / kLassoPadding * kLassoPadding;
  block_.make_room(stride_ * count);
  // Out of the cache, half of the block is quicker to mirror than to read.
  const bool mirrored = size_ > kCachedSize;
  read_in_shares(kLine * count * count / 2, runtime, [&](Index share, Index shares) {
    for (Index k = share; k < count; k += shares) {
      const double* source = gram.col(members[k]).data();
      double* column = block_.data() + k * stride_;
      std::fill_n(column + stride_ - kLassoPadding, kLassoPadding, 0.0);
#pragma GCC unroll 4
      for (Index i = mirrored ? k : 0; i < count; ++i) column[i] = source[members[i]];
    }
  });
  SweptMatrix block = swept_square(block_.data(), count, stride_);
  for (int k = 0; k < count; ++k) {
    if (mirrored) copy_to_rows(block, 0, k, k);
    reciprocal_[k] = 1.0 / block(k, k);
    gradient_[k] = set.targets[k];
  }
  kernels().add_columns(block_.data(), stride_, support_.data(), support_values_.data(),
                        list_support(set, nullptr, -1.0), gradient_.data(), stride_);
}

void Lasso::find_fitted(const ConstMatrixRef& gram, const WorkingSet& set, const Runtime& runtime) {
  const int count = list_support(set, set.members.data(), 1.0);
  read_in_shares(Index{count} * size_, runtime, [&](Index share, Index shares) {
    const Index length = (size_ / shares / kLine + 1) * kLine;
    const Index top = std::min<Index>(share * length, size_);
    Eigen::Map<Vector> rows(fitted_.data() + top, std::min(length, size_ - top));
    rows.setZero();
    kernels().add_columns(gram.data() + top, gram.outerStride(), support_.data(),
                          support_values_.data(), count, rows.data(), rows.size());
  });
}

// Coordinate descent crawls on an ill-conditioned block. Newton's step with the signs held does
// not.
void Lasso::step_to_minimum_on_support(WorkingSet& set, const Runtime& runtime) {
  std::vector<double>& beta = set.coefficients;
  const Eigen::Map<const Matrix> block(block_.data(), stride_, count_of(beta));
  std::vector<int> support;
  for (int k = 0; k < count_of(beta); ++k) {
    if (beta[k] != 0) support.push_back(k);
  }
  Matrix factor = gather(block, support, support);
  factor.diagonal().array() += kRidge;
  if (!factor_in_place(factor, runtime)) return;
  Vector step(count_of(support));
  for (int i = 0; i < step.size(); ++i) {
    step[i] = gradient_[support[i]] - std::copysign(set.penalties[support[i]], beta[support[i]]);
  }
  solve_with_factor(factor, step);
  double length = 1;
  for (int i = 0; i < step.size(); ++i) {
    const double reach = -beta[support[i]] / step[i];
    if (reach > 0 && set.penalties[support[i]] > 0) length = std::min(length, reach);
  }
  for (int i = 0; i < step.size(); ++i) {
    beta[support[i]] += length * step[i];
    kernels().add_scaled(-length * step[i], block.col(support[i]).data(), gradient_.data(),
                         stride_);
  }
}

void Lasso::descend(WorkingSet& set, double tolerance, const Runtime& runtime) {
  const LassoBlock block{block_.data(),
                         set.penalties.data(),
                         reciprocal_.data(),
                         set.coefficients.data(),
                         gradient_.data(),
                         count_of(set.members),
                         stride_};
  const auto lasso_pass = kernels().lasso_pass;
  if (block.size == 0) return;
  for (int pass = 1; pass <= kMaxPasses; ++pass) {
    if (lasso_pass(&block, kJumps[pass % kJumps.size()] % block.size) <= tolerance) return;
    if (pass % kPassesBetweenSteps != 0) continue;
    runtime.check_interrupt();
    step_to_minimum_on_support(set, runtime);
  }
}

double Lasso::violation(int variable, double coefficient) const {
  const double gradient = target_[variable] - fitted_[variable];
  return coefficient == 0 ? std::abs(gradient) - penalties_[variable]
                          : std::abs(gradient - std::copysign(penalties_[variable], coefficient));
}

// Drops idle members and admits the strongest outsiders. Returns the largest violation outside.
double Lasso::renew(WorkingSet& set, const LassoOptions& options) {
  int kept = 0;
  for (int k = 0; k < count_of(set.members); ++k) {
    const int member = set.members[k];
    if (set.coefficients[k] == 0 &&
        violation(member, 0) < (options.keep_share - 1) * penalties_[member]) {
      continue;
    }
    is_member_[member] = 1;
    set.members[kept] = member;
    set.coefficients[kept++] = set.coefficients[k];
  }
  set.members.resize(kept);
  set.coefficients.resize(kept);

  const auto first = found_.begin();
  auto last = first + kernels().find_gaps(options.keep_share, penalties_.data(), target_.data(),
                                          fitted_.data(), size_, found_.data());
  last = std::remove_if(first, last, [&](int variable) { return is_member_[variable] != 0; });
  for (const int member : set.members) is_member_[member] = 0;
  const int most = std::max(kLeastEntrants, kept);
  if (last - first > most) {
    std::nth_element(first, first + most, last,
                     [&](int a, int b) { return violation(a, 0) > violation(b, 0); });
    last = first + most;
  }
  double worst = 0;
  for (auto entrant = first; entrant != last; ++entrant) {
    worst = std::max(worst, violation(*entrant, 0));
    set.members.push_back(*entrant);
    set.coefficients.push_back(0);
  }
  return worst;
}

void Lasso::copy_entries(WorkingSet& set) const {
  set.targets.resize(set.members.size());
  set.penalties.resize(set.members.size());
  for (int k = 0; k < count_of(set.members); ++k) {
    set.targets[k] = target_[set.members[k]];
    set.penalties[k] = penalties_[set.members[k]];
  }
}

void Lasso::refine(const ConstMatrixRef& gram, WorkingSet& set, const LassoOptions& options,
                   const Runtime& runtime) {
  if (options.prepare) {
    for (const int member : set.members) options.prepare(member);
  }
  gather_block(gram, set, runtime);
  descend(set, options.tolerance, runtime);
  find_fitted(gram, set, runtime);
}

double Lasso::solve(const ConstMatrixRef& gram, WorkingSet& set, const LassoOptions& options,
                    const Runtime& runtime) {
  copy_entries(set);
  for (int round = 0; round < kMaxLassoRounds; ++round) {
    refine(gram, set, options, runtime);
    const double outside = renew(set, options);
    copy_entries(set);
    if (outside <= options.tolerance) break;
  }
  double worst = 0;
  for (int k = 0; k < count_of(set.members); ++k) {
    worst = std::max(worst, violation(set.members[k], set.coefficients[k]));
  }
  return worst;
}

}  // namespace ggm
