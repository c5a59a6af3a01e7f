#include "core/model/edge_uncertainty.h"

#include <algorithm>
#include <array>

#include "core/linalg/product.h"
#include "core/linalg/sorted.h"
#include "core/model/information.h"

namespace ggm {
namespace {

constexpr int kNeighboursInWindow = 8;
// A rival's estimate has at least this squared correlation with the addition's.
constexpr double kRivalry = 0.02;

// The delta method, from the covariance of K's entries to that of two partial correlations.
double correlation_term(const SparseSymmetric& precision, const Matrix& inverse, int first,
                        int second) {
  using Slopes = std::array<std::pair<Index, double>, 3>;
  const auto slopes = [&](int edge) {
    const auto [from, to] = precision.edges[edge];
    const Vector& diagonal = precision.diagonal;
    const double half = partial_correlation(precision, edge) / 2;
    return Slopes{{{diagonal.size() + edge, 1 / std::sqrt(diagonal[from] * diagonal[to])},
                   {from, half / diagonal[from]},
                   {to, half / diagonal[to]}}};
  };
  const Slopes others = slopes(second);
  double total = 0;
  for (const auto& [row, left] : slopes(first)) {
    for (const auto& [column, right] : others) total += left * inverse(row, column) * right;
  }
  return total;
}

EdgeUncertainty exact_uncertainty(const FittedModel& model, const std::vector<Edge>& additions,
                                  const Runtime& runtime) {
  const std::vector<Edge>& edges = model.precision.edges;
  EdgeUncertainty result{Vector::Constant(count_of(edges), kNaN),
                         std::vector<Prospect>(additions.size())};
  const Information information(model.covariance, model.designs, edges, additions, runtime);
  if (!information.is_regular()) return result;
  const Matrix inverse = information.inverse(runtime);
  for (int e = 0; e < count_of(edges); ++e) {
    result.correlation_variances[e] = correlation_term(model.precision, inverse, e, e);
  }
  const Matrix shifts = product(as_is(information.cross()), as_is(inverse), runtime);
  const Vector left = information.own() - shifts.cwiseProduct(information.cross()).rowwise().sum();
  for (int k = 0; k < count_of(additions); ++k) {
    if (left[k] > 1e-12 * information.own()[k]) result.prospects[k].information = left[k];
  }
  for (int e = 0; e < count_of(edges); ++e) {
    const Index column = model.covariance.rows() + e;
    const double variance = inverse(column, column);
    for (int k = 0; k < count_of(additions); ++k) {
      const double shift = shifts(k, column);
      if (shift * shift <= kRivalry * variance * left[k]) continue;
      result.prospects[k].rivals.push_back({e, shift, variance});
    }
  }
  return result;
}

// The model on a few nodes around one pair.
class Window {
 public:
  Window(const FittedModel& model, const Graph& graph, std::vector<int> nodes)
      : nodes_(std::move(nodes)), covariance_(gather(model.covariance, nodes_, nodes_)) {
    const std::vector<Edge>& all = model.precision.edges;
    precision_.edges = graph.induced(nodes_).edges();
    for (const auto [from, to] : precision_.edges) {
      edge_numbers_.push_back(place_of(all, {nodes_[from], nodes_[to]}));
    }
    precision_.diagonal = gather(model.precision.diagonal, nodes_, {0});
    precision_.values = gather(model.precision.values, edge_numbers_, {0});
    for (const Design& design : model.designs) add_design(design);
  }

  [[nodiscard]] double correlation_variance(int edge, const Runtime& runtime) const {
    const EdgeUncertainty local =
        exact_uncertainty({precision_, covariance_, designs_}, {}, runtime);
    return local.correlation_variances[place_of(edge_numbers_, edge)];
  }

  [[nodiscard]] Prospect prospect(Edge addition, const Runtime& runtime) const {
    const Edge placed{place_of(nodes_, addition.from), place_of(nodes_, addition.to)};
    Prospect prospect =
        exact_uncertainty({precision_, covariance_, designs_}, {placed}, runtime).prospects[0];
    for (Rival& rival : prospect.rivals) rival.edge = edge_numbers_[rival.edge];
    return prospect;
  }

 private:
  void add_design(const Design& whole) {
    Design design{{}, Graph(), whole.free_scale, whole.size};
    std::vector<int> places;
    for (int k = 0; k < count_of(nodes_); ++k) {
      const std::optional<int> place = find_in(whole.variables, nodes_[k]);
      if (!place) continue;
      design.variables.push_back(k);
      places.push_back(*place);
    }
    design.unreported = whole.unreported.induced(places);
    if (!places.empty()) designs_.push_back(std::move(design));
  }

  std::vector<int> nodes_;
  Matrix covariance_;
  SparseSymmetric precision_;
  std::vector<int> edge_numbers_;
  std::vector<Design> designs_;
};

// Each node followed by its strongest neighbours.
std::vector<std::vector<int>> strong_neighbourhoods(const SparseSymmetric& precision) {
  std::vector<std::pair<double, Edge>> by_strength;
  by_strength.reserve(precision.edges.size());
  for (int e = 0; e < count_of(precision.edges); ++e) {
    by_strength.emplace_back(-std::abs(partial_correlation(precision, e)), precision.edges[e]);
  }
  std::sort(by_strength.begin(), by_strength.end());
  std::vector<std::vector<int>> near(precision.diagonal.size());
  for (int node = 0; node < count_of(near); ++node) near[node].push_back(node);
  for (const auto& [strength, edge] : by_strength) {
    if (count_of(near[edge.from]) <= kNeighboursInWindow) near[edge.from].push_back(edge.to);
    if (count_of(near[edge.to]) <= kNeighboursInWindow) near[edge.to].push_back(edge.from);
  }
  return near;
}

EdgeUncertainty windowed_uncertainty(const FittedModel& model, const std::vector<Edge>& additions,
                                     const Runtime& runtime) {
  const std::vector<Edge>& edges = model.precision.edges;
  const std::vector<std::vector<int>> near = strong_neighbourhoods(model.precision);
  const Graph graph(count_of(near), edges);
  const auto window_around = [&](Edge pair) {
    std::vector<int> nodes = near[pair.from];
    nodes.insert(nodes.end(), near[pair.to].begin(), near[pair.to].end());
    std::sort(nodes.begin(), nodes.end());
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    return Window(model, graph, std::move(nodes));
  };
  EdgeUncertainty result{Vector(count_of(edges)), std::vector<Prospect>(additions.size())};
  runtime.parallel_for(count_of(edges), [&](Index e, int /*worker*/) {
    result.correlation_variances[e] =
        window_around(edges[e]).correlation_variance(static_cast<int>(e), runtime);
  });
  runtime.parallel_for(count_of(additions), [&](Index k, int /*worker*/) {
    result.prospects[k] = window_around(additions[k]).prospect(additions[k], runtime);
  });
  return result;
}

}  // namespace

EdgeUncertainty edge_uncertainty(const FittedModel& model, const std::vector<Edge>& additions,
                                 int exact_limit, const Runtime& runtime) {
  const Index parameters = model.precision.diagonal.size() + model.precision.values.size();
  return parameters <= exact_limit ? exact_uncertainty(model, additions, runtime)
                                   : windowed_uncertainty(model, additions, runtime);
}

Matrix correlation_covariance(const FittedModel& model, const Runtime& runtime) {
  const int edge_count = count_of(model.precision.edges);
  Matrix covariance = Matrix::Constant(edge_count, edge_count, kNaN);
  const Information information(model.covariance, model.designs, model.precision.edges, {},
                                runtime);
  if (!information.is_regular()) return covariance;
  const Matrix inverse = information.inverse(runtime);
  runtime.parallel_for(
      edge_count,
      [&](Index column, int /*worker*/) {
        for (int row = static_cast<int>(column); row < edge_count; ++row) {
          covariance(row, column) =
              correlation_term(model.precision, inverse, static_cast<int>(column), row);
        }
      },
      1e3 * static_cast<double>(covariance.size()));
  mirror_lower(covariance, runtime);
  return covariance;
}

}  // namespace ggm
