#include "core/penalised/glasso_certificate.h"

#include <algorithm>
#include <utility>

#include "core/linalg/kernels.h"
#include "core/linalg/ordering.h"

namespace ggm {
namespace {

constexpr int kMostEntrants = 16;
constexpr int kNone = -1;

// Checks columns of the inverse from the diagonal down, in the order of the factor.
class ColumnChecker {
 public:
  ColumnChecker(const GlassoComponent& component, const SparseSymmetric& precision,
                const std::vector<int>& order, int threads)
      : component_(component),
        precision_(precision),
        order_(order),
        positions_(ranks_of(order)),
        problem_(component.problem.among(component.nodes.first, order)),
        first_edges_(order.size(), kNone),
        next_edges_(precision.edges.size()),
        workspaces_(threads) {
    for (int k = 0; k < count_of(precision.edges); ++k) {
      next_edges_[k] = std::exchange(first_edges_[placed(k).from], k);
    }
  }

  Certificate check(int j, const ConstVectorRef& inverse, int worker) {
    auto& [correlations, penalties, found] = workspaces_[worker];
    const Index size = inverse.size();
    correlations.resize(size);
    penalties.resize(size);
    found.resize(size);
    problem_.fill_correlations(j, j, correlations.tail(size - j));
    problem_.weights.fill_penalties(component_.lambda, j, j, penalties.tail(size - j));

    Certificate part{std::abs(inverse[j] - component_.target_variance(order_[j])),
                     0,
                     precision_.diagonal[order_[j]],
                     {}};
    const auto record = [&](double gap) { part.residual = std::max(part.residual, gap); };
    for (int k = first_edges_[j]; k != kNone; k = next_edges_[k]) {
      const int i = placed(k).to;
      const double value = precision_.values[k];
      record(std::abs(inverse[i] - correlations[i] - std::copysign(penalties[i], value)));
      part.trace += 2 * value * correlations[i];
      penalties[i] = kForbidden;
    }
    const int count = kernels().find_gaps(1.0, &penalties[j], inverse.data() + j, &correlations[j],
                                          size - j, found.data());
    for (int k = 0; k < count; ++k) {
      const int i = j + found[k];
      const double gap = inverse[i] - correlations[i];
      record(std::abs(gap) - penalties[i]);
      if (k >= kMostEntrants) continue;
      part.entrants.push_back({Edge::between(order_[i], order_[j]), std::copysign(1.0, gap)});
    }
    return part;
  }

 private:
  struct Workspace {
    Vector correlations;
    Vector penalties;
    std::vector<int> found;
  };

  [[nodiscard]] Edge placed(int edge) const {
    return Edge::between(positions_[precision_.edges[edge].from],
                         positions_[precision_.edges[edge].to]);
  }

  const GlassoComponent& component_;
  const SparseSymmetric& precision_;
  const std::vector<int>& order_;
  std::vector<int> positions_;
  PenalisedProblem problem_;
  // The edges below each column's diagonal, as linked lists.
  std::vector<int> first_edges_;
  std::vector<int> next_edges_;
  std::vector<Workspace> workspaces_;
};

}  // namespace

Certificate certify(const GlassoComponent& component, const SparseSymmetric& precision,
                    SparseCholesky& cholesky, const Runtime& runtime) {
  std::vector<Certificate> parts(component.nodes.size);
  ColumnChecker checker(component, precision, cholesky.order(), runtime.threads());
  const auto check = [&](int j, const ConstVectorRef& inverse, int worker) {
    parts[j] = checker.check(j, inverse, worker);
  };
  cholesky.for_each_inverse_column(Part::kLower, std::cref(check), runtime);
  Certificate whole{0, cholesky.log_det(), 0, {}};
  for (const Certificate& part : parts) {
    whole.residual = std::max(whole.residual, part.residual);
    whole.trace += part.trace;
    whole.entrants.insert(whole.entrants.end(), part.entrants.begin(), part.entrants.end());
  }
  return whole;
}

std::optional<Certificate> certify(const GlassoComponent& component,
                                   const SparseSymmetric& precision, const Runtime& runtime) {
  SparseCholesky cholesky(component.nodes.size, precision.edges);
  if (!cholesky.factor(precision.diagonal, precision.values, runtime)) return std::nullopt;
  return certify(component, precision, cholesky, runtime);
}

}  // namespace ggm
