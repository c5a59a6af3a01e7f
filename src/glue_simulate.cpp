#include "core/simulate/simulation.h"
#include "glue_convert.h"

namespace {

// From new_view().
ggm::StudyView view_from(const Rcpp::List& view) {
  return {Rcpp::as<int>(view["skipped"]), Rcpp::as<int>(view["rows"]),
          glue::indices_from(view["columns"]), glue::indices_from(view["places"])};
}

// From new_target().
ggm::SimulationTarget target_from(const Rcpp::List& target) {
  const Rcpp::NumericMatrix sigma = target["sigma"];
  const Rcpp::List views = target["views"];
  ggm::SimulationTarget converted{glue::graph_from(target["truth"]),
                                  glue::view(sigma),
                                  Rcpp::as<double>(target["log_det"]),
                                  {}};
  for (const auto& view : views) converted.views.push_back(view_from(Rcpp::as<Rcpp::List>(view)));
  return converted;
}

// From NULL, a matrix of edges, or list(precision, sd).
std::optional<ggm::Selection> selection_from(const Rcpp::RObject& selection) {
  if (selection.isNULL()) return std::nullopt;
  if (Rf_isMatrix(selection)) {
    return ggm::Selection{glue::edges_from(Rcpp::IntegerMatrix(selection)), std::nullopt};
  }
  const Rcpp::List fit(selection);
  const Rcpp::NumericVector sd = fit["sd"];
  const ggm::SparseSymmetric precision = glue::sparse_from(fit["precision"]);
  return ggm::Selection{precision.edges, ggm::ScaledFit{precision, glue::view(sd)}};
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_search_each_run(const Rcpp::NumericMatrix& rows, int runs, const Rcpp::List& view,
                               const Rcpp::List& options, const Rcpp::List& runtime) {
  const auto graphs =
      ggm::search_each_run({glue::view(rows), rows.nrow() / runs}, view_from(view),
                           glue::stepwise_from(options), glue::runtime_from(runtime));
  Rcpp::List edges(runs);
  for (int run = 0; run < runs; ++run) edges[run] = glue::to_r(graphs[run]);
  return edges;
}

// A row for each run: its right edges, all its edges, and its loss. NA without a selection.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_score_each_run(const Rcpp::NumericMatrix& rows, const Rcpp::List& target,
                                       const Rcpp::List& selections, const Rcpp::List& runtime) {
  const int runs = ggm::count_of(selections);
  std::vector<std::optional<ggm::Selection>> converted(runs);
  for (int run = 0; run < runs; ++run) converted[run] = selection_from(VECTOR_ELT(selections, run));
  const auto scores =
      ggm::score_each_run({glue::view(rows), rows.nrow() / runs}, target_from(target), converted,
                          glue::runtime_from(runtime));
  Rcpp::NumericMatrix table(runs, 3);
  table.fill(NA_REAL);
  for (int run = 0; run < runs; ++run) {
    if (!scores[run]) continue;
    table(run, 0) = scores[run]->right;
    table(run, 1) = scores[run]->found;
    table(run, 2) = scores[run]->loss;
  }
  return table;
}
