#include "core/model/pair_evidence.h"

#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "core/linalg/cholesky.h"
#include "core/linalg/product.h"
#include "core/linalg/sorted.h"
#include "core/model/window.h"

namespace ggm {
namespace {

// The whole model is worked on at once up to this cost, which is about a second.
constexpr double kWholeModelFlops = 2e10;
// A window has this many neighbours of each end, doubled while its parameters stay under the limit.
// The work on it grows with their square, for each study.
constexpr int kFewestNeighbours = 5;
constexpr int kWindowParameters = 120;

std::vector<int> affordable_window(const Windows& windows, Edge pair, const FreePairs& free) {
  const std::vector<int> ends{pair.from, pair.to};
  std::vector<int> window = windows.around(ends, kFewestNeighbours);
  const auto widen = [&](std::vector<int> wider) {
    const bool affordable = count_of(wider) + count_of(free.among(wider)) <= kWindowParameters;
    if (affordable) window = std::move(wider);
    return affordable;
  };
  for (int neighbours = 2 * kFewestNeighbours; neighbours < kWindowParameters; neighbours *= 2) {
    if (!widen(windows.around(ends, neighbours))) break;
  }
  // The neighbours' neighbours inform a pair where a study lacks one of its ends.
  widen(windows.around(window, kFewestNeighbours));
  return window;
}

// Blocks of a study that look alike in the window act as one.
std::vector<StudyMoments> moments_in(const EvidenceProblem& problem, const std::vector<int>& window,
                                     const Runtime& runtime) {
  std::vector<StudyMoments> studies(problem.studies);
  std::map<std::tuple<int, std::vector<int>, std::vector<Edge>>, int> places;
  for (int k = 0; k < count_of(problem.blocks); ++k) {
    const Block& block = problem.blocks[k];
    DesignPart part = part_in_window(block.design, window);
    const int width = count_of(part.places);
    if (width == 0) continue;
    auto& [designs, moments] = studies[problem.owners[k]];
    const auto [place, is_new] = places.try_emplace(
        {problem.owners[k], part.design.variables, part.design.unreported}, count_of(designs));
    if (is_new) {
      designs.push_back(std::move(part.design));
      moments.emplace_back(Matrix::Zero(width, width));
    } else {
      designs[place->second].size += block.design.size;
    }
    Matrix rows = gather_columns(block.root, part.places);
    for (int j = 0; j < width; ++j) rows.col(j) *= block.sd[part.places[j]];
    add_product(block.design.size, transposed(rows), as_is(rows), moments[place->second], runtime);
  }
  for (auto& [designs, moments] : studies) {
    for (int k = 0; k < count_of(designs); ++k) moments[k] /= designs[k].size;
  }
  return studies;
}

StudyTerms terms_in(const EvidenceProblem& problem, const std::vector<int>& window,
                    const std::vector<Edge>& pairs, const std::vector<Measure>& measures,
                    const Runtime& runtime) {
  const Matrix sigma = gather(problem.covariance, window, window);
  Matrix inverse = sigma;
  if (!invert_in_place(inverse, runtime)) inverse.setConstant(kNaN);
  SparseSymmetric precision{inverse.diagonal(), problem.free.among(window), {}};
  precision.values.resize(count_of(precision.edges));
  for (int e = 0; e < count_of(precision.edges); ++e) {
    precision.values[e] = inverse(precision.edges[e].to, precision.edges[e].from);
  }
  std::vector<Target> targets;
  for (const Measure measure : measures) {
    for (const auto [from, to] : pairs) {
      const Edge placed{place_of(window, from), place_of(window, to)};
      targets.push_back({place_of(precision.edges, placed), measure});
    }
  }
  const std::vector<StudyMoments> studies = moments_in(problem, window, runtime);
  return study_terms({sigma, inverse, precision, studies, problem.clusters, problem.standardised},
                     targets, runtime);
}

}  // namespace

double FreePairs::count() const {
  double ends = 0;
  for (int node = 0; node < listed.size(); ++node) {
    ends += all_but_listed ? listed.size() - 1 - listed.degree(node) : listed.degree(node);
  }
  return ends / 2;
}

std::vector<Edge> FreePairs::among(const std::vector<int>& nodes) const {
  std::vector<Edge> pairs;
  for (int from = 0; from < count_of(nodes); ++from) {
    for (int to = from + 1; to < count_of(nodes); ++to) {
      if (listed.has_edge(nodes[from], nodes[to]) != all_but_listed) pairs.push_back({from, to});
    }
  }
  return pairs;
}

StudyTerms pair_evidence(const EvidenceProblem& problem, const std::vector<Edge>& pairs,
                         const std::vector<Measure>& measures, const Runtime& runtime) {
  std::vector<int> all(problem.covariance.rows());
  std::iota(all.begin(), all.end(), 0);
  const double parameters = count_of(all) + problem.free.count();
  const double flops = std::pow(parameters, 3) * problem.studies +
                       5 * std::pow(count_of(all), 3) * count_of(problem.blocks);
  if (flops <= kWholeModelFlops) {
    return terms_in(problem, all, pairs, measures, runtime);
  }
  const Windows windows(problem.precision);
  const Index rows = static_cast<Index>(pairs.size() * measures.size());
  const Matrix by_study(rows, problem.studies);
  StudyTerms terms{Vector(rows), by_study, by_study, by_study,
                   Matrix(rows, count_of(problem.clusters))};
  runtime.parallel_for(count_of(pairs), [&](Index k, int /*worker*/) {
    const StudyTerms own = terms_in(problem, affordable_window(windows, pairs[k], problem.free),
                                    {pairs[k]}, measures, runtime);
    for (Index m = 0; m < count_of(measures); ++m) {
      const Index row = m * count_of(pairs) + k;
      terms.step[row] = own.step[m];
      for (const auto part : {&StudyTerms::influence, &StudyTerms::variance,
                              &StudyTerms::information, &StudyTerms::expected}) {
        (terms.*part).row(row) = (own.*part).row(m);
      }
    }
    runtime.set_progress(static_cast<double>(k) / count_of(pairs));
  });
  return terms;
}

}  // namespace ggm
