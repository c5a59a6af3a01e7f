#include "core/model/design_information.h"

#include "core/linalg/cholesky.h"
#include "core/linalg/kernels.h"
#include "core/linalg/product.h"

namespace ggm {
namespace {

// The lower triangle of one individual's information about a block's own parameters: its log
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

// The same between entries of K and those parameters, each taken in the direction that lowers
// Sigma.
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
  cross.topRows(columns.rows()) /= 2;
  return cross;
}

}  // namespace

DesignInformation::DesignInformation(const Matrix& sigma, const Design& design,
                                     const std::vector<Edge>& entries, const Runtime& runtime)
    : design_(design),
      entries_(entries),
      runtime_(runtime),
      cells_(design.unreported),
      block_(gather(sigma, design.variables, design.variables)),
      precision_(block_),
      columns_(gather_columns(sigma, design.variables)),
      regular_(invert_in_place(precision_, runtime).has_value()) {
  if (!regular_) return;
  slopes_ = product(as_is(columns_), as_is(precision_), runtime);
  if (design.has_own_parameters()) find_nuisance();
}

void DesignInformation::find_nuisance() {
  const Index fitted = count_of(cells_) + (design_.free_scale ? block_.rows() : 0);
  Matrix all = nuisance_information(block_, precision_, cells_);
  mirror_lower(all);
  factor_ = all.bottomRightCorner(fitted, fitted);
  regular_ = factor_in_place(factor_, runtime_);
  if (!regular_) return;
  absorbed_ = nuisance_cross(entries_, columns_, slopes_, cells_).rightCols(fitted);
  whiten_rows(factor_, absorbed_, runtime_);
  if (design_.free_scale) return;
  absorbed_scales_ = all.topRightCorner(block_.rows(), fitted);
  whiten_rows(factor_, absorbed_scales_, runtime_);
}

void DesignInformation::subtract_absorbed(Matrix& lower, Vector& own) const {
  const double size = design_.size;
  if (absorbed_.size() == 0) return;
  add_product(-size, as_is(absorbed_), transposed(absorbed_.topRows(lower.cols())), lower, runtime_,
              Part::kLower);
  own -= size * absorbed_.bottomRows(own.size()).rowwise().squaredNorm();
}

Vector DesignInformation::score(const Matrix& moments) const {
  const auto dot = kernels().dot;
  const Index width = block_.rows();
  const Matrix shortfall = block_ - moments;
  const Matrix slopes = slopes_.transpose();
  const Matrix spread = product(as_is(shortfall), as_is(slopes), runtime_);
  Vector score(count_of(entries_));
  for (int k = 0; k < count_of(entries_); ++k) {
    const auto [i, j] = entries_[k];
    score[k] = dot(&slopes(0, i), &spread(0, j), width) / (i == j ? 2 : 1);
  }
  if (absorbed_.size() > 0) {
    const Matrix solved = product(as_is(shortfall), as_is(precision_), runtime_);
    Matrix own(1, factor_.rows());
    Index next = 0;
    for (; design_.free_scale && next < width; ++next) own(0, next) = solved(next, next);
    for (const auto [c, d] : cells_) own(0, next++) = dot(&precision_(0, c), &solved(0, d), width);
    whiten_rows(factor_, own, runtime_);
    add_product(-1.0, as_is(absorbed_), transposed(own), score, runtime_);
  }
  return design_.size * score;
}

void DesignInformation::add_scale_slopes(Matrix& slopes) const {
  if (design_.free_scale) return;
  Matrix cross = nuisance_cross(entries_, columns_, slopes_, {});
  if (absorbed_.size() > 0) {
    add_product(-1.0, as_is(absorbed_), transposed(absorbed_scales_), cross, runtime_);
  }
  for (Index j = 0; j < cross.cols(); ++j) {
    kernels().add_scaled(design_.size, &cross(0, j), &slopes(0, design_.variables[j]),
                         cross.rows());
  }
}

}  // namespace ggm
