#include "core/graph/coverage.h"

#include <algorithm>

namespace ggm {
namespace {

// One study's sight of one variable.
struct Sighting {
  const std::vector<int>* with;
  std::vector<int> except;
};

std::vector<std::vector<Sighting>> list_sightings(int size, const std::vector<Coverage>& studies) {
  std::vector<std::vector<Sighting>> sightings(size);
  for (const Coverage& study : studies) {
    for (const int variable : study.variables)
      sightings[variable].push_back({&study.variables, {}});
    for (const Edge gap : study.gaps) {
      const Edge pair = Edge::between(study.variables[gap.from], study.variables[gap.to]);
      sightings[pair.from].back().except.push_back(pair.to);
    }
  }
  return sightings;
}

}  // namespace

std::vector<Edge> uncovered_pairs(int size, const std::vector<Coverage>& studies,
                                  const Runtime& runtime) {
  const auto sightings = list_sightings(size, studies);
  std::vector<Edge> uncovered;
  std::vector<int> seen(size);
  for (int from = 0; from < size; ++from) {
    runtime.check_interrupt();
    std::fill(seen.begin(), seen.end(), 0);
    for (const Sighting& sighting : sightings[from]) {
      for (const int to : *sighting.with) ++seen[to];
      for (const int to : sighting.except) --seen[to];
    }
    for (int to = from + 1; to < size; ++to) {
      if (seen[to] == 0) uncovered.push_back({from, to});
    }
  }
  return uncovered;
}

}  // namespace ggm
