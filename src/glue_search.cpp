#include <algorithm>
#include <numeric>
#include <optional>
#include <string>

#include "core/graph/chordal.h"
#include "core/search/best_decomposable.h"
#include "core/search/branch_and_bound.h"
#include "core/search/edwards_havranek.h"
#include "core/search/sin.h"
#include "core/search/stepwise.h"
#include "core/search/takeuchi.h"
#include "glue_convert.h"

namespace {

using Edges = std::vector<ggm::Edge>;

std::vector<int> order_of(const std::vector<std::string>& names) {
  std::vector<int> order(names.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](int a, int b) { return names[a] < names[b]; });
  return order;
}

// The list from search_problem(), with its variables in the order of their names. So ties break by
// name, and not even rounding depends on the order of the columns.
class NamedProblem {
 public:
  explicit NamedProblem(const Rcpp::List& input)
      : order_(order_of(Rcpp::as<std::vector<std::string>>(input["variables"]))),
        ranks_(ggm::ranks_of(order_)) {
    const Rcpp::NumericMatrix correlation = input["correlation"];
    const int size = correlation.nrow();
    problem_ = {ggm::gather(glue::view(correlation), order_, order_),
                Rcpp::as<double>(input["n"]),
                Rcpp::as<double>(input["rows"]) - 1,
                {{size, from_r(input["force"])}, {size, from_r(input["forbid"])}}};
  }

  [[nodiscard]] const ggm::SearchProblem& problem() const { return problem_; }
  [[nodiscard]] const std::vector<int>& order() const { return order_; }
  [[nodiscard]] Edges from_r(const Rcpp::IntegerMatrix& edges) const {
    return ggm::renumbered(glue::edges_from(edges), ranks_);
  }
  [[nodiscard]] ggm::Edge restored(ggm::Edge edge) const {
    return ggm::Edge::between(order_[edge.from], order_[edge.to]);
  }
  [[nodiscard]] Rcpp::IntegerMatrix to_r(const Edges& edges) const {
    return glue::to_r(ggm::renumbered(edges, order_));
  }
  // NULL for no graph.
  [[nodiscard]] Rcpp::RObject to_r(const std::optional<Edges>& edges) const {
    if (!edges) return R_NilValue;
    return to_r(*edges);
  }

 private:
  std::vector<int> order_;
  std::vector<int> ranks_;
  ggm::SearchProblem problem_;
};

}  // namespace

// With `from_ends`, `start` is only the smallest graph that the search may visit.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_stepwise(const Rcpp::List& problem, const Rcpp::IntegerMatrix& start, bool from_ends,
                        const Rcpp::List& options, const Rcpp::List& runtime) {
  const NamedProblem named(problem);
  const auto search = from_ends ? ggm::search_from_ends : ggm::search_stepwise;
  const ggm::StepwiseResult result =
      search(named.problem(), named.from_r(start), glue::stepwise_from(options),
             glue::runtime_from(runtime));
  Edges moved;
  std::vector<bool> added;
  std::vector<double> differences;
  for (const ggm::Step& step : result.steps) {
    moved.push_back(named.restored(step.edge));
    added.push_back(step.added);
    differences.push_back(step.deviance_difference);
  }
  return glue::list_of({{"edges", named.to_r(result.edges)},
                        {"moved", glue::to_r(moved)},
                        {"added", added},
                        {"differences", differences},
                        {"from_largest", result.from_largest},
                        {"stopped_early", result.stopped_early}});
}

// NULL when the search runs out of its budget.
// [[Rcpp::export(rng = false)]]
Rcpp::RObject cpp_best_graph(const Rcpp::List& problem, const Rcpp::IntegerMatrix& guess,
                             double penalty, double max_fits, const Rcpp::List& runtime) {
  const NamedProblem named(problem);
  return named.to_r(ggm::best_graph(named.problem(), named.from_r(guess), {penalty, max_fits},
                                    glue::runtime_from(runtime)));
}

// NULL when no decomposable graph with a fit meets the constraints.
// [[Rcpp::export(rng = false)]]
Rcpp::RObject cpp_best_decomposable(const Rcpp::List& problem, double penalty,
                                    const Rcpp::List& runtime) {
  const NamedProblem named(problem);
  return named.to_r(ggm::best_decomposable(named.problem(), penalty, glue::runtime_from(runtime)));
}

// NULL when no decomposable graph meets the constraints.
// [[Rcpp::export(rng = false)]]
Rcpp::RObject cpp_best_by_takeuchi(const Rcpp::List& problem, const Rcpp::NumericMatrix& data,
                                   bool decomposable, const Rcpp::List& runtime) {
  const NamedProblem named(problem);
  const ggm::Matrix ordered = ggm::gather_columns(glue::view(data), named.order());
  return named.to_r(
      ggm::best_by_takeuchi(named.problem(), ordered, decomposable, glue::runtime_from(runtime)));
}

// NULL when the search runs out of its budget.
// [[Rcpp::export(rng = false)]]
Rcpp::RObject cpp_edwards_havranek(const Rcpp::List& problem,
                                   const std::vector<double>& critical_values, int max_graphs,
                                   const Rcpp::List& runtime) {
  const NamedProblem named(problem);
  const auto accepted = ggm::minimal_accepted_graphs(named.problem(), {critical_values, max_graphs},
                                                     glue::runtime_from(runtime));
  if (!accepted) return R_NilValue;
  Rcpp::List edges(accepted->size());
  Rcpp::NumericVector deviances(accepted->size());
  for (int k = 0; k < ggm::count_of(*accepted); ++k) {
    edges[k] = named.to_r((*accepted)[k].edges);
    deviances[k] = (*accepted)[k].deviance;
  }
  return glue::list_of({{"edges", edges}, {"deviances", deviances}});
}

// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_sin_p_values(const Rcpp::NumericMatrix& precision, double n,
                                     const Rcpp::IntegerMatrix& pairs, bool step_down) {
  return glue::to_r(ggm::simultaneous_p_values(
      glue::view(precision), n, glue::edges_from(pairs),
      step_down ? ggm::Adjustment::kStepDown : ggm::Adjustment::kSingleStep));
}
