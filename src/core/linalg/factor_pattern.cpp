#include "core/linalg/factor_pattern.h"

#include <algorithm>
#include <numeric>

#include "core/linalg/ordering.h"

namespace ggm {
namespace {

// With this share of all pairs, no order saves much fill.
constexpr double kDenseShare = 0.22;
constexpr int kTooSmallToOrder = 16;
constexpr int kRoot = -1;

double head_flops(double entries) { return 1.5 * kFlopsPerSparseVisit * entries * entries; }
double tail_flops(double size) { return size * size * (size + 150); }

std::vector<int> elimination_order(int size, const std::vector<Edge>& edges) {
  const bool dense = 2.0 * static_cast<double>(edges.size()) > kDenseShare * size * size;
  if (size > kTooSmallToOrder && !dense) return fill_reducing_order(size, edges);
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

// Calls visit(row, column) for each entry below the diagonal in the factor's first `columns`, by
// rising row. A row has the columns on the paths up the elimination tree from its own edges.
template <typename Visit>
void for_each_entry(const std::vector<int>& order, std::vector<Edge> edges, int columns,
                    const Visit& visit) {
  const std::vector<int> positions = ranks_of(order);
  for (Edge& edge : edges) edge = Edge::between(positions[edge.from], positions[edge.to]);
  std::vector<int> parents(columns, kRoot);
  std::vector<int> last_rows(columns, 0);
  for (const auto [first, row] : sorted_by(&Edge::to, edges, count_of(order))) {
    for (int column = first; column < std::min(row, columns) && last_rows[column] != row;
         column = parents[column]) {
      if (parents[column] == kRoot) parents[column] = row;
      last_rows[column] = row;
      visit(row, column);
    }
  }
}

// The tail takes the columns whose reach is at least the one returned, at the least cost in all.
std::pair<int, double> cheapest_split(const std::vector<int>& counts,
                                      const std::vector<int>& reaches) {
  const int size = count_of(counts);
  std::vector<double> sparse_flops(size + 1);
  std::vector<int> columns(size + 1);
  for (int column = 0; column < size; ++column) {
    sparse_flops[reaches[column]] += head_flops(counts[column]);
    ++columns[reaches[column]];
  }
  std::pair<int, double> best{0, tail_flops(size)};
  double head = 0;
  for (int reach = 0, tail = size; tail > 0; ++reach) {
    head += sparse_flops[reach];
    tail -= columns[reach];
    if (head + tail_flops(tail) < best.second) best = {reach + 1, head + tail_flops(tail)};
  }
  return best;
}

}  // namespace

FactorPattern factor_pattern(int size, const std::vector<Edge>& edges) {
  const std::vector<int> order = elimination_order(size, edges);
  std::vector<int> counts(size, 1);
  std::vector<int> parents(size, kRoot);
  for_each_entry(order, edges, size, [&](int row, int column) {
    if (++counts[column] == 2) parents[column] = row;
  });
  // A column's reach is the largest count in its subtree. So the tail holds the ancestors of all
  // its columns, and moving it to the end changes no fill.
  std::vector<int> reaches = counts;
  for (int column = 0; column < size; ++column) {
    const int parent = parents[column];
    if (parent != kRoot) reaches[parent] = std::max(reaches[parent], reaches[column]);
  }
  const auto [tail_reach, flops] = cheapest_split(counts, reaches);

  FactorPattern pattern;
  pattern.flops = flops;
  for (int column = 0; column < size; ++column) {
    if (reaches[column] >= tail_reach) continue;
    pattern.order.push_back(order[column]);
    pattern.starts.push_back(pattern.starts.back() + counts[column]);
  }
  const int head = count_of(pattern.order);
  for (int column = 0; column < size; ++column) {
    if (reaches[column] >= tail_reach) pattern.order.push_back(order[column]);
  }

  pattern.rows.resize(pattern.starts.back());
  std::vector<Index> next = pattern.starts;
  const auto add = [&](int row, int column) { pattern.rows[next[column]++] = row; };
  for (int column = 0; column < head; ++column) add(column, column);
  for_each_entry(pattern.order, edges, head, add);
  return pattern;
}

}  // namespace ggm
