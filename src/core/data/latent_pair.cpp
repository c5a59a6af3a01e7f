#include "core/data/latent_pair.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

namespace ggm {
namespace {

constexpr double kPi = 3.14159265358979323846;
constexpr double kLargestLatentCorrelation = 0.999;
constexpr double kLatentTolerance = 1e-6;
constexpr int kMaxLatentSteps = 60;
// A cell less likely than this is lost in the error of the integration.
constexpr double kLeastProbability = 1e-13;

double normal_density(double x) { return std::exp(-x * x / 2) / std::sqrt(2 * kPi); }
double normal_below(double x) { return std::erfc(-x / std::sqrt(2.0)) / 2; }

double normal_between(double low, double high) {
  return low > 0 ? normal_below(-low) - normal_below(-high)
                 : normal_below(high) - normal_below(low);
}

// The lower limit of a category; that of the one after the last is infinite.
double lower_limit(const LatentMargin& margin, int category) {
  if (category == 0) return -kInfinity;
  if (category == margin.categories()) return kInfinity;
  return margin.thresholds[category - 1];
}

// Sums over the rows of the log-likelihood's slope in the correlation, and of its square.
struct LikelihoodSlope {
  double sum = 0;
  double squares = 0;

  void add(double slope, double rows = 1) {
    sum += rows * slope;
    squares += rows * slope * slope;
  }
};

// The secant method inside a shrinking bracket. The last value tried is returned.
double solve_correlation(double start, const std::function<LikelihoodSlope(double)>& slope_at) {
  double low = -kLargestLatentCorrelation;
  double high = kLargestLatentCorrelation;
  double rho = std::clamp(start, -0.95, 0.95);
  double last_rho = kNaN;
  double last_sum = kNaN;
  for (int step = 0;; ++step) {
    const LikelihoodSlope slope = slope_at(rho);
    (slope.sum > 0 ? low : high) = rho;
    const double secant = (last_sum - slope.sum) / (rho - last_rho);
    double next = rho + slope.sum / (secant > 0 ? secant : slope.squares);
    if (!(next >= low && next <= high)) next = (low + high) / 2;
    if (std::abs(next - rho) < kLatentTolerance || step == kMaxLatentSteps) return rho;
    last_rho = rho;
    last_sum = slope.sum;
    rho = next;
  }
}

// What the errors of a margin's thresholds add to the slope of a row in each category. `cross` is
// the mean product of the slopes in the correlation and in each threshold.
std::vector<double> threshold_terms(const LatentMargin& margin, const std::vector<double>& cross) {
  std::vector<double> terms(margin.categories());
  for (int t = 0; t < count_of(cross); ++t) {
    const double below = normal_below(margin.thresholds[t]);
    const double factor = cross[t] / normal_density(margin.thresholds[t]);
    for (int a = 0; a < count_of(terms); ++a) terms[a] -= factor * ((a <= t ? 1 : 0) - below);
  }
  return terms;
}

class Polychoric {
 public:
  Polychoric(const LatentMargin& x, const LatentMargin& y)
      : x_(x), y_(y), height_(x.categories()), width_(y.categories()) {
    std::vector<int> tally(static_cast<std::size_t>(height_ + 1) * (width_ + 1));
    const int stride = height_ + 1;
    for (std::size_t i = 0; i < x.codes.size(); ++i) ++tally[x.codes[i] + y.codes[i] * stride];
    counts_.resize(height_, width_);
    below_.setZero(height_ + 1, width_ + 1);
    for (int b = 0; b < width_; ++b) {
      for (int a = 0; a < height_; ++a) counts_(a, b) = tally[a + b * stride];
    }
    Vector across(width_);
    for (int b = 0; b < width_; ++b) across[b] = normal_below(lower_limit(y, b + 1));
    for (int a = 1; a <= height_; ++a) {
      below_.row(a).tail(width_) = normal_below(lower_limit(x, a)) * across.transpose();
    }
    density_ = 0 * below_;
    slopes_ = counts_;
  }

  LatentPair fit(Vector* influence) {
    const double rows = counts_.sum();
    if ((counts_.rowwise().sum().array() > 0).count() < 2 ||
        (counts_.colwise().sum().array() > 0).count() < 2) {
      return {kNaN, rows};
    }
    fill_lone_empty_cell();
    const double rho = solve_correlation(start(), [&](double trial) { return slope_at(trial); });
    if (influence != nullptr) fill_influence(rho, *influence);
    return {rho, rows};
  }

 private:
  // One empty cell of four would give a correlation of 1. Half a row is moved there, as in lavaan.
  void fill_lone_empty_cell() {
    if (counts_.size() != 4 || (counts_.array() == 0).count() != 1) return;
    const double move = counts_(0, 0) == 0 || counts_(1, 1) == 0 ? 0.5 : -0.5;
    counts_.array() -= move;
    counts_.diagonal().array() += 2 * move;
  }

  // One step of Fisher scoring from independence.
  [[nodiscard]] double start() const {
    const auto centres = [](const LatentMargin& margin, const Vector& counts) {
      Vector means(margin.categories());
      for (int a = 0; a < margin.categories(); ++a) {
        const double low = lower_limit(margin, a);
        const double high = lower_limit(margin, a + 1);
        means[a] = (normal_density(low) - normal_density(high)) / normal_between(low, high);
      }
      return Vector(means * counts.sum() / counts.dot(means.cwiseAbs2()));
    };
    const Vector down = centres(x_, counts_.rowwise().sum());
    const Vector across = centres(y_, counts_.colwise().sum().transpose());
    return down.dot(counts_.lazyProduct(across)) / counts_.sum();
  }

  // Adds `factor` times exp(-Q / 2) at each pair of thresholds, Q being their quadratic form.
  void add_kernel(double factor, double rho, Matrix& corners) const {
    const double scale = -0.5 / (1 - rho * rho);
    for (int b = 1; b < width_; ++b) {
      for (int a = 1; a < height_; ++a) {
        const double h = x_.thresholds[a - 1];
        const double k = y_.thresholds[b - 1];
        corners(a, b) += factor * std::exp(scale * (h * h + k * k - 2 * rho * h * k));
      }
    }
  }

  // The slope of the distribution function in the correlation is the density (Plackett), so it is
  // carried from the last value by Gauss-Legendre rules in the arcsine.
  void move_to(double rho) {
    constexpr std::array<double, 3> kNodes{0.2386191860831969, 0.6612093864662645,
                                           0.9324695142031521};
    constexpr std::array<double, 3> kWeights{0.4679139345726910, 0.3607615730481386,
                                             0.1713244923791704};
    const double target = std::asin(rho);
    while (std::abs(angle_ - target) > 0) {
      const double reach = (kPi / 2 - std::abs(angle_)) / 4;
      const double end = std::clamp(target, angle_ - reach, angle_ + reach);
      const double half = (end - angle_) / 2;
      for (std::size_t k = 0; k < kNodes.size(); ++k) {
        for (const double node : {-kNodes.at(k), kNodes.at(k)}) {
          add_kernel(half * kWeights.at(k) / (2 * kPi), std::sin(angle_ + half * (1 + node)),
                     below_);
        }
      }
      angle_ = end;
    }
  }

  LikelihoodSlope slope_at(double rho) {
    move_to(rho);
    density_.setZero();
    add_kernel(1 / (2 * kPi * std::sqrt(1 - rho * rho)), rho, density_);
    LikelihoodSlope slope;
    information_ = 0;
    for (int b = 0; b < width_; ++b) {
      for (int a = 0; a < height_; ++a) {
        const auto cell = [&](const Matrix& corners) {
          return corners(a + 1, b + 1) - corners(a, b + 1) - corners(a + 1, b) + corners(a, b);
        };
        const double probability = cell(below_);
        // A row in a cell that is all but impossible pulls the correlation back hard.
        slopes_(a, b) = probability > kLeastProbability
                            ? cell(density_) / probability
                            : 2 * std::log(kLeastProbability) * rho / (1 - rho * rho);
        slope.add(slopes_(a, b), counts_(a, b));
        information_ += std::max(probability, 0.0) * slopes_(a, b) * slopes_(a, b);
      }
    }
    return slope;
  }

  // `slopes` has a row for each category of `own`.
  static std::vector<double> margin_terms(const LatentMargin& own, const LatentMargin& other,
                                          const Matrix& slopes, double rho) {
    std::vector<double> cross(own.thresholds.size());
    for (int t = 0; t < count_of(cross); ++t) {
      const auto given = [&](int b) {
        return (lower_limit(other, b) - rho * own.thresholds[t]) / std::sqrt(1 - rho * rho);
      };
      for (int b = 0; b < other.categories(); ++b) {
        cross[t] += normal_between(given(b), given(b + 1)) * (slopes(t, b) - slopes(t + 1, b));
      }
      cross[t] *= normal_density(own.thresholds[t]);
    }
    return threshold_terms(own, cross);
  }

  void fill_influence(double rho, Vector& influence) const {
    const std::vector<double> down = margin_terms(x_, y_, slopes_, rho);
    const std::vector<double> across = margin_terms(y_, x_, slopes_.transpose(), rho);
    Matrix table = Matrix::Zero(height_ + 1, width_ + 1);
    for (int b = 0; b < width_; ++b) {
      for (int a = 0; a < height_; ++a) {
        table(a, b) = (slopes_(a, b) + down[a] + across[b]) / information_;
      }
    }
    for (Index i = 0; i < influence.size(); ++i) influence[i] = table(x_.codes[i], y_.codes[i]);
  }

  const LatentMargin& x_;
  const LatentMargin& y_;
  int height_;
  int width_;
  Matrix counts_;
  // At each pair of limits, for the correlation sin(angle_).
  Matrix below_;
  Matrix density_;
  double angle_ = 0;
  Matrix slopes_;           // Of the log-probability of each cell.
  double information_ = 0;  // Of one row.
};

// The rows that have both variables; none if either is constant in them.
std::vector<Index> informative_rows(const Vector& x, const Vector& y, double& count) {
  std::vector<Index> rows;
  bool x_varies = false;
  bool y_varies = false;
  for (Index i = 0; i < x.size(); ++i) {
    if (std::isnan(x[i] + y[i])) continue;
    rows.push_back(i);
    x_varies = x_varies || x[i] != x[rows[0]];
    y_varies = y_varies || y[i] != y[rows[0]];
  }
  count = count_of(rows);
  return x_varies && y_varies ? rows : std::vector<Index>();
}

double mean_product(const Vector& x, const Vector& y, const std::vector<Index>& rows) {
  double total = 0;
  for (const Index i : rows) total += x[i] * y[i];
  return total / count_of(rows);
}

// The slopes of the log-probability of a row's category, given its continuous value.
struct SerialSlopes {
  double correlation;
  double low;
  double high;
};

SerialSlopes serial_slopes(double x, const LatentMargin& y, int category, double rho) {
  // Beyond this the densities underflow.
  constexpr double kFarthest = 35;
  const double root = std::sqrt(1 - rho * rho);
  const auto given = [&](int limit) { return (lower_limit(y, limit) - rho * x) / root; };
  const double shift =
      std::max(given(category) - kFarthest, 0.0) + std::min(given(category + 1) + kFarthest, 0.0);
  const double low = std::max(given(category) - shift, -2 * kFarthest);
  const double high = std::min(given(category + 1) - shift, 2 * kFarthest);
  const double scale = root * normal_between(low, high);
  SerialSlopes slopes{0, -normal_density(low) / scale, normal_density(high) / scale};
  slopes.correlation = slopes.low * (rho * low / root - x) + slopes.high * (rho * high / root - x);
  return slopes;
}

void fill_serial_influence(const Vector& x, const LatentMargin& y, const std::vector<Index>& rows,
                           double rho, Vector& influence) {
  std::vector<double> cross(y.thresholds.size());
  double information = 0;
  double with_mean = 0;
  double with_scale = 0;
  for (const Index i : rows) {
    const int category = y.codes[i];
    const SerialSlopes slopes = serial_slopes(x[i], y, category, rho);
    const double slope = influence[i] = slopes.correlation;
    const double share = slope / count_of(rows);
    information += share * slope;
    if (category > 0) cross[category - 1] += share * slopes.low;
    if (category < count_of(cross)) cross[category] += share * slopes.high;
    with_mean += share * rho * (slopes.low + slopes.high);
    with_scale += share * rho * (slopes.low + slopes.high) * x[i];
  }
  const std::vector<double> terms = threshold_terms(y, cross);
  for (const Index i : rows) {
    influence[i] += terms[y.codes[i]] - with_mean * x[i] - with_scale * (x[i] * x[i] - 1) / 2;
    influence[i] /= std::max(information, kLeastProbability);
  }
}

LatentPair fit_with_continuous(const LatentMargin& continuous, const LatentMargin& other,
                               Vector* influence) {
  const Vector& x = continuous.scores;
  const Vector& y = other.scores;
  LatentPair pair{kNaN, 0};
  const std::vector<Index> rows = informative_rows(x, y, pair.rows);
  if (rows.empty()) return pair;
  const double rho = solve_correlation(mean_product(x, y, rows), [&](double r) {
    LikelihoodSlope slope;
    for (const Index i : rows) {
      slope.add(other.is_ordinal()
                    ? serial_slopes(x[i], other, other.codes[i], r).correlation
                    : (r + (x[i] - r * y[i]) * (y[i] - r * x[i]) / (1 - r * r)) / (1 - r * r));
    }
    return slope;
  });
  pair.correlation = rho;
  if (influence == nullptr) return pair;
  if (other.is_ordinal()) {
    fill_serial_influence(x, other, rows, rho, *influence);
  } else {
    for (const Index i : rows)
      (*influence)[i] = x[i] * y[i] - rho * (x[i] * x[i] + y[i] * y[i]) / 2;
  }
  return pair;
}

}  // namespace

LatentPair fit_latent_pair(const LatentMargin& first, const LatentMargin& second,
                           Vector* influence) {
  if (influence != nullptr) influence->setZero(first.scores.size());
  if (!first.is_ordinal()) return fit_with_continuous(first, second, influence);
  if (!second.is_ordinal()) return fit_with_continuous(second, first, influence);
  return Polychoric(first, second).fit(influence);
}

}  // namespace ggm
