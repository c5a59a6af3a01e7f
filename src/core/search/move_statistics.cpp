#include "core/search/move_statistics.h"

#include "core/linalg/product.h"
#include "core/linalg/sorted.h"
#include "core/model/information.h"
#include "core/model/window.h"

namespace ggm {
namespace {

constexpr int kNeighboursInWindow = 8;
// A rival's estimate has at least this squared correlation with the addition's.
constexpr double kRivalry = 0.02;

EdgeUncertainty exact_uncertainty(const FittedModel& model, const std::vector<Edge>& additions,
                                  const Runtime& runtime) {
  const std::vector<Edge>& edges = model.precision.edges;
  EdgeUncertainty result{Vector::Constant(count_of(edges), kNaN),
                         std::vector<Prospect>(additions.size())};
  const Information information(model.covariance, model.designs, edges, additions, runtime);
  if (!information.is_regular()) return result;
  const Matrix inverse = information.inverse(runtime);
  for (int e = 0; e < count_of(edges); ++e) {
    result.correlation_variances[e] = partial_covariance(model.precision, inverse, e, e);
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

// The model on the nodes around one pair, as if the rest of K were known.
class LocalModel {
 public:
  LocalModel(const FittedModel& model, const Graph& graph, std::vector<int> nodes)
      : nodes_(std::move(nodes)), covariance_(gather(model.covariance, nodes_, nodes_)) {
    const std::vector<Edge>& all = model.precision.edges;
    precision_.edges = graph.induced(nodes_).edges();
    for (const auto [from, to] : precision_.edges) {
      edge_numbers_.push_back(place_of(all, {nodes_[from], nodes_[to]}));
    }
    precision_.diagonal = gather(model.precision.diagonal, nodes_, {0});
    precision_.values = gather(model.precision.values, edge_numbers_, {0});
    for (const Design& design : model.designs) {
      DesignPart part = part_in_window(design, nodes_);
      if (!part.places.empty()) designs_.push_back(std::move(part.design));
    }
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
  std::vector<int> nodes_;
  Matrix covariance_;
  SparseSymmetric precision_;
  std::vector<int> edge_numbers_;
  std::vector<Design> designs_;
};

EdgeUncertainty windowed_uncertainty(const FittedModel& model, const std::vector<Edge>& additions,
                                     const Runtime& runtime) {
  const std::vector<Edge>& edges = model.precision.edges;
  const Windows windows(model.precision);
  const Graph graph(count_of(model.precision.diagonal), edges);
  EdgeUncertainty result{Vector(count_of(edges)), std::vector<Prospect>(additions.size())};
  runtime.parallel_for(count_of(edges), [&](Index e, int /*worker*/) {
    const LocalModel local(model, graph,
                           windows.around({edges[e].from, edges[e].to}, kNeighboursInWindow));
    result.correlation_variances[e] = local.correlation_variance(static_cast<int>(e), runtime);
  });
  runtime.parallel_for(count_of(additions), [&](Index k, int /*worker*/) {
    const LocalModel local(
        model, graph, windows.around({additions[k].from, additions[k].to}, kNeighboursInWindow));
    result.prospects[k] = local.prospect(additions[k], runtime);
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

}  // namespace ggm
