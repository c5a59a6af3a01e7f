#include "core/model/edge_studies.h"

#include <cmath>

#include "core/linalg/kernels.h"

namespace ggm {
namespace {

// A column adds nothing if the earlier ones leave less than this share of its length, as in lm().
constexpr double kDependentLength = 1e-7;

}  // namespace

EdgeStudies::EdgeStudies(const EffectTable& table, Index edge) : starts{0} {
  for (const std::vector<int>& cluster : table.clusters) {
    for (const int study : cluster) {
      if (table.weights(study, edge) > 0) studies.push_back(study);
    }
    if (count_of(studies) > starts.back()) starts.push_back(count_of(studies));
  }
  roots = values = sampling = Vector(count_of(studies));
  for (int k = 0; k < count_of(studies); ++k) {
    const double weight = table.weights(studies[k], edge);
    roots[k] = std::sqrt(weight);
    values[k] = roots[k] * table.values(studies[k], edge);
    sampling[k] = weight * table.sampling(studies[k], edge);
  }
}

void EdgeStudies::weigh(const ConstMatrixRef& design, MatrixRef weighted) const {
  for (Index j = 0; j < design.cols(); ++j) {
    for (int k = 0; k < count_of(studies); ++k) weighted(k, j) = roots[k] * design(studies[k], j);
  }
}

bool extend_basis(MatrixRef columns, Index known) {
  const Kernels& vector = kernels();
  const Index rows = columns.rows();
  double* next = columns.col(known).data();
  const double before = vector.dot(next, next, rows);
  for (Index j = 0; j < known; ++j) {
    const double* earlier = columns.col(j).data();
    vector.add_scaled(-vector.dot(earlier, next, rows), earlier, next, rows);
  }
  const double after = vector.dot(next, next, rows);
  const bool adds = after > kDependentLength * kDependentLength * before;
  columns.col(known) *= adds ? 1 / std::sqrt(after) : 0;
  return adds;
}

EdgeRegression::EdgeRegression(const EdgeStudies& edge, const ConstMatrixRef& design)
    : weighted(count_of(edge.studies), design.cols()), residuals(edge.values) {
  edge.weigh(design, weighted);
  basis = weighted;
  for (Index j = 0; j < basis.cols(); ++j) {
    if (extend_basis(basis, j)) ++rank;
    residuals -= basis.col(j).dot(residuals) * basis.col(j);
  }
}

}  // namespace ggm
