#include "glue_convert.h"

namespace glue {

ggm::Runtime runtime_from(const Rcpp::List& runtime) {
  const Rcpp::Function report_progress = runtime["report_progress"];
  const auto hook = [report_progress](double progress) {
    // R's jump becomes an exception, so threads are joined and memory freed before it resumes.
    Rcpp::unwindProtect([] {
      R_CheckUserInterrupt();
      return R_NilValue;
    });
    if (progress >= 0) report_progress(progress);
  };
  return ggm::Runtime(Rcpp::as<int>(runtime["threads"]), hook);
}

Eigen::Map<const ggm::Matrix> view(const Rcpp::NumericMatrix& matrix) {
  return {matrix.begin(), matrix.nrow(), matrix.ncol()};
}

Eigen::Map<const ggm::Vector> view(const Rcpp::NumericVector& vector) {
  return {vector.begin(), vector.size()};
}

Eigen::Map<ggm::Matrix> writable(Rcpp::NumericMatrix& matrix) {
  return {matrix.begin(), matrix.nrow(), matrix.ncol()};
}

Rcpp::NumericMatrix unset_square(int size) {
  Rcpp::NumericMatrix matrix = Rcpp::no_init(size, size);
  ggm::prefer_large_pages(matrix.begin(), matrix.size());
  return matrix;
}

ggm::Vector vector_from(const Rcpp::NumericVector& values) { return view(values); }

std::vector<int> indices_from(const Rcpp::IntegerVector& indices) {
  std::vector<int> shifted(indices.begin(), indices.end());
  for (int& index : shifted) --index;
  return shifted;
}

std::vector<std::vector<int>> groups_from(const Rcpp::List& groups) {
  std::vector<std::vector<int>> converted(groups.size());
  for (int k = 0; k < groups.size(); ++k) converted[k] = indices_from(VECTOR_ELT(groups, k));
  return converted;
}

std::vector<ggm::Edge> edges_from(const Rcpp::IntegerMatrix& edges) {
  std::vector<ggm::Edge> list(edges.nrow());
  for (int k = 0; k < edges.nrow(); ++k) list[k] = {edges(k, 0) - 1, edges(k, 1) - 1};
  return list;
}

ggm::Graph graph_from(const Rcpp::List& graph) {
  return {Rf_length(graph["nodes"]), edges_from(graph["edges"])};
}

ggm::EdgeConstraints constraints_from(const Rcpp::List& constraints, int size) {
  return {{size, edges_from(constraints["force"])}, {size, edges_from(constraints["forbid"])}};
}

ggm::SparseSymmetric sparse_from(const Rcpp::List& matrix) {
  const Rcpp::NumericVector diagonal = matrix["diagonal"];
  const Rcpp::NumericVector values = matrix["values"];
  return {view(diagonal), edges_from(matrix["edges"]), view(values)};
}

ggm::SparseCholesky factor_of(const ggm::SparseSymmetric& matrix, const ggm::Runtime& runtime) {
  ggm::SparseCholesky cholesky(ggm::count_of(matrix.diagonal), matrix.edges);
  if (!cholesky.factor(matrix.diagonal, matrix.values, runtime)) {
    Rcpp::stop("The matrix is not positive definite.");
  }
  return cholesky;
}

ggm::StepwiseOptions stepwise_from(const Rcpp::List& options) {
  const auto name = Rcpp::as<std::string>(options["direction"]);
  ggm::Direction direction = ggm::Direction::kBoth;
  if (name == "backward") direction = ggm::Direction::kBackward;
  if (name == "forward") direction = ggm::Direction::kForward;
  return {direction, Rcpp::as<double>(options["penalty"]), Rcpp::as<bool>(options["coherent"]),
          Rcpp::as<bool>(options["decomposable"])};
}

Rcpp::NumericMatrix to_r(const ggm::Matrix& matrix) {
  return {static_cast<int>(matrix.rows()), static_cast<int>(matrix.cols()), matrix.data()};
}

Rcpp::NumericVector to_r(const ggm::Vector& vector) {
  return {vector.data(), vector.data() + vector.size()};
}

Rcpp::IntegerMatrix to_r(const std::vector<ggm::Edge>& edges) {
  Rcpp::IntegerMatrix matrix(ggm::count_of(edges), 2);
  for (int k = 0; k < matrix.nrow(); ++k) {
    matrix(k, 0) = edges[k].from + 1;
    matrix(k, 1) = edges[k].to + 1;
  }
  return matrix;
}

Rcpp::List to_r(const ggm::SparseSymmetric& matrix) {
  return list_of({{"diagonal", to_r(matrix.diagonal)},
                  {"edges", to_r(matrix.edges)},
                  {"values", to_r(matrix.values)}});
}

Rcpp::IntegerVector indices_to_r(const std::vector<int>& indices) {
  Rcpp::IntegerVector shifted(indices.begin(), indices.end());
  for (int& index : shifted) ++index;
  return shifted;
}

Rcpp::List list_of(std::initializer_list<Field> fields) {
  Rcpp::List list(ggm::count_of(fields));
  Rcpp::CharacterVector names(ggm::count_of(fields));
  R_xlen_t next = 0;
  for (const Field& field : fields) {
    list[next] = field.value;
    names[next++] = field.name;
  }
  list.names() = names;
  return list;
}

}  // namespace glue
