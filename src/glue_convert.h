// Conversions between R's values, indexed from 1, and the core's, indexed from 0.
#pragma once

#include <Rcpp/Lightest>
#include <initializer_list>
#include <vector>

#include "core/graph/graph.h"
#include "core/linalg/sparse_cholesky.h"
#include "core/linalg/types.h"
#include "core/penalised/penalised_problem.h"
#include "core/runtime/runtime.h"
#include "core/search/stepwise.h"

namespace glue {

// From native_runtime().
ggm::Runtime runtime_from(const Rcpp::List& runtime);

// Views of R's memory, with no copy. Write only to objects that the call itself made.
Eigen::Map<const ggm::Matrix> view(const Rcpp::NumericMatrix& matrix);
Eigen::Map<const ggm::Vector> view(const Rcpp::NumericVector& vector);
Eigen::Map<ggm::Matrix> writable(Rcpp::NumericMatrix& matrix);

// For the core to fill.
Rcpp::NumericMatrix unset_square(int size);

ggm::Vector vector_from(const Rcpp::NumericVector& values);
std::vector<int> indices_from(const Rcpp::IntegerVector& indices);
// From a list of vectors of positions.
std::vector<std::vector<int>> groups_from(const Rcpp::List& groups);
std::vector<ggm::Edge> edges_from(const Rcpp::IntegerMatrix& edges);
// From a ggm_graph.
ggm::Graph graph_from(const Rcpp::List& graph);
// From edge_constraints().
ggm::EdgeConstraints constraints_from(const Rcpp::List& constraints, int size);
// From list(diagonal, edges, values).
ggm::SparseSymmetric sparse_from(const Rcpp::List& matrix);
// The factor of such a matrix, which must be positive definite.
ggm::SparseCholesky factor_of(const ggm::SparseSymmetric& matrix, const ggm::Runtime& runtime);
// From new_penalty().
ggm::PenaltyWeights weights_from(const Rcpp::List& penalty);
// From stepwise_options().
ggm::StepwiseOptions stepwise_from(const Rcpp::List& options);

Rcpp::NumericMatrix to_r(const ggm::Matrix& matrix);
Rcpp::NumericVector to_r(const ggm::Vector& vector);
Rcpp::IntegerMatrix to_r(const std::vector<ggm::Edge>& edges);
Rcpp::List to_r(const ggm::SparseSymmetric& matrix);
Rcpp::IntegerVector indices_to_r(const std::vector<int>& indices);

struct Field {
  template <typename Value>
  Field(const char* label, const Value& content) : name(label), value(Rcpp::wrap(content)) {}

  const char* name;
  Rcpp::RObject value;
};

// A named list. Rcpp::List::create() would be compiled anew for each set of types.
Rcpp::List list_of(std::initializer_list<Field> fields);

}  // namespace glue
