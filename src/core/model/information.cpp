#include "core/model/information.h"

#include <map>
#include <tuple>

#include "core/linalg/cholesky.h"
#include "core/linalg/product.h"
#include "core/single/curvature.h"

namespace ggm {
namespace {

// Studies of one design act as one larger study.
std::vector<Design> merge_alike(const std::vector<Design>& designs) {
  std::map<std::tuple<std::vector<int>, std::vector<Edge>, bool>, int> places;
  std::vector<Design> merged;
  for (const Design& design : designs) {
    const auto [place, is_new] = places.try_emplace(
        {design.variables, design.unreported.edges(), design.free_scale}, count_of(merged));
    if (is_new) {
      merged.push_back(design);
    } else {
      merged[place->second].size += design.size;
    }
  }
  return merged;
}

// The lower triangle of one individual's information about a study's own parameters: its log
// scales, then its unreported covariances.
Matrix nuisance_information(const Matrix& block, const Matrix& precision,
                            const std::vector<Edge>& cells) {
  const Index width = block.rows();
  Matrix information = Matrix::Identity(width + count_of(cells), width + count_of(cells));
  information.topLeftCorner(width, width) += block.cwiseProduct(precision);
  for (int k = 0; k < count_of(cells); ++k) {
    const auto [c, d] = cells[k];
    information(width + k, c) = information(width + k, d) = precision(c, d);
    for (int l = 0; l <= k; ++l) {
      const auto [e, f] = cells[l];
      information(width + k, width + l) =
          precision(c, e) * precision(d, f) + precision(c, f) * precision(d, e);
    }
  }
  return information;
}

// The same between entries of K and those parameters, but for its sign and the halving.
Matrix nuisance_cross(const std::vector<Edge>& entries, const Matrix& columns, const Matrix& slopes,
                      const std::vector<Edge>& cells) {
  const Index width = columns.cols();
  Matrix cross(count_of(entries), width + count_of(cells));
  const auto fill = [&](Index target, const double* x, const double* y) {
    for (int r = 0; r < count_of(entries); ++r) {
      const auto [i, j] = entries[r];
      cross(r, target) = x[i] * y[j] + x[j] * y[i];
    }
  };
  for (Index a = 0; a < width; ++a) fill(a, &slopes(0, a), &columns(0, a));
  for (int k = 0; k < count_of(cells); ++k) {
    fill(width + k, &slopes(0, cells[k].from), &slopes(0, cells[k].to));
  }
  return cross;
}

}  // namespace

Information::Information(const Matrix& sigma, const std::vector<Design>& designs,
                         const std::vector<Edge>& edges, const std::vector<Edge>& additions,
                         const Runtime& runtime)
    : entries_(parameter_entries(static_cast<int>(sigma.rows()), edges)),
      own_(Vector::Zero(count_of(additions))) {
  const int size = static_cast<int>(sigma.rows());
  const int parameters = size + count_of(edges);
  entries_.insert(entries_.end(), additions.begin(), additions.end());
  block_.setZero(count_of(entries_), parameters);
  for (const Design& design : merge_alike(designs)) {
    runtime.check_interrupt();
    regular_ = regular_ && add_study(sigma, design, runtime);
  }
  fix_arbitrary_scales(designs, size);
  regular_ = regular_ && factor_in_place(block_.topRows(parameters), runtime);
}

bool Information::add_study(const Matrix& sigma, const Design& design, const Runtime& runtime) {
  const std::vector<int>& variables = design.variables;
  const Matrix block = gather(sigma, variables, variables);
  Matrix precision = block;
  if (!invert_in_place(precision, runtime)) return false;
  const Matrix columns = gather_columns(sigma, variables);
  const Matrix slopes = product(as_is(columns), as_is(precision), runtime);
  add_products(product(as_is(slopes), transposed(columns), runtime), design.size, runtime);
  if (!design.has_own_parameters()) return true;

  const std::vector<Edge> cells = design.unreported.edges();
  const Index fitted = count_of(cells) + (design.free_scale ? count_of(variables) : 0);
  Matrix all_own = nuisance_information(block, precision, cells);
  const MatrixRef nuisance = all_own.bottomRightCorner(fitted, fitted);
  if (!factor_in_place(nuisance, runtime)) return false;
  Matrix all_cross = nuisance_cross(entries_, columns, slopes, cells);
  all_cross.topRows(sigma.rows()) /= 2;
  const MatrixRef absorbed = all_cross.rightCols(fitted);
  whiten_rows(nuisance, absorbed, runtime);
  add_product(-design.size, as_is(absorbed), transposed(absorbed.topRows(block_.cols())), block_,
              runtime, Part::kLower);
  own_ -= design.size * absorbed.bottomRows(own_.size()).rowwise().squaredNorm();
  return true;
}

void Information::add_products(const Matrix& explained, double size, const Runtime& runtime) {
  add_entry_products(size, explained, entries_, block_, runtime);
  for (Index k = 0; k < own_.size(); ++k) {
    const auto [i, j] = entries_[block_.cols() + k];
    own_[k] += size * (explained(i, i) * explained(j, j) + explained(i, j) * explained(i, j));
  }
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
