#include "core/model/information.h"

#include <map>
#include <tuple>

#include "core/linalg/cholesky.h"
#include "core/linalg/sorted.h"
#include "core/model/design_information.h"
#include "core/single/curvature.h"

namespace ggm {
namespace {

// Blocks of one design act as one larger block.
std::vector<Design> merge_alike(const std::vector<Design>& designs) {
  std::map<std::tuple<std::vector<int>, std::vector<Edge>, bool>, int> places;
  std::vector<Design> merged;
  for (const Design& design : designs) {
    const auto [place, is_new] = places.try_emplace(
        {design.variables, design.unreported, design.free_scale}, count_of(merged));
    if (is_new) {
      merged.push_back(design);
    } else {
      merged[place->second].size += design.size;
    }
  }
  return merged;
}

void add_products(double size, const Matrix& matrix, const std::vector<Edge>& entries,
                  Matrix& lower, Vector& own, const Runtime& runtime) {
  add_entry_products(size, matrix, entries, lower, runtime);
  for (Index k = 0; k < own.size(); ++k) {
    const auto [i, j] = entries[lower.cols() + k];
    own[k] += size * (matrix(i, i) * matrix(j, j) + matrix(i, j) * matrix(i, j));
  }
}

// The same for a matrix that is `part` among the sorted `nodes`, and zero elsewhere.
void add_products_among(double size, const Matrix& part, const std::vector<int>& nodes,
                        const std::vector<Edge>& entries, Matrix& lower, Vector& own,
                        const Runtime& runtime) {
  std::vector<int> places(entries.size(), -1);
  for (int k = 0; k < count_of(nodes); ++k) places[nodes[k]] = k;
  std::vector<int> kept;
  std::vector<Edge> inner;
  for (int k = 0; k < count_of(entries); ++k) {
    const Edge placed{places[entries[k].from], places[entries[k].to]};
    if (placed.from < 0 || placed.to < 0) continue;
    kept.push_back(k);
    inner.push_back(placed);
  }
  const int columns = place_of(kept, static_cast<int>(lower.cols()));
  Matrix sums = Matrix::Zero(count_of(kept), columns);
  Vector own_sums = Vector::Zero(count_of(kept) - columns);
  add_products(size, part, inner, sums, own_sums, runtime);
  for (int j = 0; j < columns; ++j) {
    for (int i = j; i < count_of(kept); ++i) lower(kept[i], kept[j]) += sums(i, j);
  }
  for (Index k = 0; k < own_sums.size(); ++k) own[kept[columns + k] - lower.cols()] += own_sums[k];
}

}  // namespace

// M is Sigma less C, the covariance of the unmeasured variables given the measured. So the sum of
// products is that of the mean M plus the scatter of C, and a block costs only as much as it lacks.
bool add_information(const Matrix& sigma, const Matrix& precision,
                     const std::vector<Design>& designs, const std::vector<Edge>& entries,
                     Matrix& lower, Vector& own, const Runtime& runtime) {
  const bool several = designs.size() > 1;
  Matrix mean = Matrix::Zero(sigma.rows(), sigma.cols());
  double total = 0;
  for (const Design& design : designs) {
    runtime.check_interrupt();
    const std::vector<int> hidden = design.unmeasured(static_cast<int>(sigma.rows()));
    Matrix conditional = gather(precision, hidden, hidden);
    if (!invert_in_place(conditional, runtime)) return false;
    add_among(design.size, conditional, hidden, mean);
    total += design.size;
    if (several) add_products_among(design.size, conditional, hidden, entries, lower, own, runtime);
    if (!design.has_own_parameters()) continue;
    const DesignInformation part(sigma, design, entries, runtime);
    if (!part.is_regular()) return false;
    part.subtract_absorbed(lower, own);
  }
  if (designs.empty()) return true;
  mean /= total;
  if (several) add_products(-total, mean, entries, lower, own, runtime);
  add_products(total, sigma - mean, entries, lower, own, runtime);
  return true;
}

Information::Information(const Matrix& sigma, const std::vector<Design>& designs,
                         const std::vector<Edge>& edges, const std::vector<Edge>& additions,
                         const Runtime& runtime)
    : own_(Vector::Zero(count_of(additions))) {
  const int size = static_cast<int>(sigma.rows());
  std::vector<Edge> entries = parameter_entries(size, edges);
  const int parameters = count_of(entries);
  entries.insert(entries.end(), additions.begin(), additions.end());
  block_.setZero(count_of(entries), parameters);
  Matrix precision = sigma;
  regular_ =
      invert_in_place(precision, runtime) &&
      add_information(sigma, precision, merge_alike(designs), entries, block_, own_, runtime);
  if (!regular_) return;
  fix_arbitrary_scales(designs, size);
  regular_ = factor_in_place(block_.topRows(parameters), runtime);
}

void Information::fix_arbitrary_scales(const std::vector<Design>& designs, int size) {
  std::vector<bool> anchored(size);
  for (const Design& design : designs) {
    if (design.free_scale) continue;
    for (const int node : design.variables) anchored[node] = true;
  }
  for (int node = 0; node < size; ++node) {
    if (anchored[node]) continue;
    fixed_.push_back(node);
    block_.row(node).setZero();
    block_.col(node).setZero();
    block_(node, node) = 1;
  }
}

void Information::solve(Vector& direction) const {
  for (const int node : fixed_) direction[node] = 0;
  solve_with_factor(block_.topRows(block_.cols()), direction);
}

Matrix Information::inverse(const Runtime& runtime) const {
  Matrix inverse = block_.topRows(block_.cols());
  invert_from_factor(inverse, runtime);
  for (const int node : fixed_) inverse(node, node) = 0;
  return inverse;
}

}  // namespace ggm
