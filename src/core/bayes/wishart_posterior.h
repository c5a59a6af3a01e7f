// The posterior of the precision matrix K for a decomposable graph: the covariance is hyper-inverse
// Wishart with nu = n - 1 degrees of freedom and scale nu R, R being the correlations.
#pragma once

#include <map>
#include <vector>

#include "core/data/sample_correlations.h"
#include "core/graph/chordal.h"
#include "core/runtime/runtime.h"

namespace ggm {

// The mean of K is the sum over cliques, less that over separators, of (nu + size - 1) / nu times
// the padded inverse of R. It is linear in those terms, so an average over graphs is a weighted
// sum.
class PosteriorMean {
 public:
  void add_graph(const JunctionTree& tree, double weight);
  // The change from adding an edge whose ends have the sorted neighbours `common`.
  void add_edge(Edge edge, const std::vector<int>& common, double weight);

  // Every clique's correlations must have an inverse.
  [[nodiscard]] SparseSymmetric precision(const SampleCorrelations& correlations, double n,
                                          const Runtime& runtime) const;

 private:
  std::map<std::vector<int>, double> sets_;
  std::map<std::pair<Edge, std::vector<int>>, double> edges_;
};

// Turns random variates into draws of K, one a column: its diagonal, then its values on
// tree.edges(). A column of `variates` has an entry for each node, taken clique by clique: s
// standard normals and the root of a chi-square on nu + s degrees of freedom, where s counts the
// separator and the clique's new nodes before this one.
Matrix posterior_draws(const SampleCorrelations& correlations, double n, const JunctionTree& tree,
                       const ConstMatrixRef& variates, const Runtime& runtime);

}  // namespace ggm
