// No Eigen here: an inline function compiled for wider vectors could be linked into baseline code.
#include "core/linalg/kernels.h"

#include <cstring>
#include <type_traits>

// Windows compilers do not align the stack for 32-byte vectors.
#if defined(__x86_64__) && !defined(_WIN32)
#define GGM_HAS_WIDE_KERNELS
#endif

namespace ggm {
namespace {

using Size = std::ptrdiff_t;

using TwoLanes [[gnu::vector_size(16)]] = double;
using FourLanes [[gnu::vector_size(32)]] = double;
using EightLanes [[gnu::vector_size(64)]] = double;

template <typename Lanes>
[[gnu::always_inline]] inline void load(Lanes& lanes, const double* source) {
  std::memcpy(&lanes, source, sizeof(Lanes));
}

template <typename Lanes>
[[gnu::always_inline]] inline void store(const Lanes& lanes, double* target) {
  std::memcpy(target, &lanes, sizeof(Lanes));
}

template <typename Lanes>
constexpr Size kWidth = sizeof(Lanes) / sizeof(double);

// What finishes the entries that whole vectors leave over.
template <typename Lanes>
using Narrower = std::conditional_t<kWidth<Lanes> == 8, FourLanes,
                                    std::conditional_t<kWidth<Lanes> == 4, TwoLanes, double>>;

template <typename Lanes>
[[gnu::always_inline]] inline double dot(const double* x, const double* y, Size length) {
  constexpr Size width = kWidth<Lanes>;
  Lanes sums[4] = {};
  Lanes a;
  Lanes b;
  Size i = 0;
  for (; i + 4 * width <= length; i += 4 * width) {
#pragma GCC unroll 4
    for (Size part = 0; part < 4; ++part) {
      load(a, x + i + part * width);
      load(b, y + i + part * width);
      sums[part] += a * b;
    }
  }
  Lanes lanes = (sums[0] + sums[1]) + (sums[2] + sums[3]);
  for (; i + width <= length; i += width) {
    load(a, x + i);
    load(b, y + i);
    lanes += a * b;
  }
  double total = 0;
#pragma GCC unroll 8
  for (Size lane = 0; lane < width; ++lane) total += lanes[lane];
  for (; i < length; ++i) total += x[i] * y[i];
  return total;
}

// Adds to as many whole runs of Parts vectors as fit in y from row `i` on, and returns the next
// row.
template <typename Lanes, Size Parts>
[[gnu::always_inline]] inline Size add_column_runs(const double* matrix, Size stride,
                                                   const int* columns, const double* weights,
                                                   Size count, double* y, Size length, Size i) {
  constexpr Size width = kWidth<Lanes>;
  for (; i + Parts * width <= length; i += Parts * width) {
    Lanes sums[Parts];
#pragma GCC unroll 8
    for (Size part = 0; part < Parts; ++part) load(sums[part], y + i + part * width);
    for (Size k = 0; k < count; ++k) {
      const double* column = matrix + columns[k] * stride + i;
#pragma GCC unroll 8
      for (Size part = 0; part < Parts; ++part) {
        Lanes entries;
        load(entries, column + part * width);
        sums[part] += entries * weights[k];
      }
    }
#pragma GCC unroll 8
    for (Size part = 0; part < Parts; ++part) store(sums[part], y + i + part * width);
  }
  return i;
}

template <typename Lanes>
[[gnu::always_inline]] inline void add_last_rows(const double* matrix, Size stride,
                                                 const int* columns, const double* weights,
                                                 Size count, double* y, Size length, Size i) {
  i = add_column_runs<Lanes, 1>(matrix, stride, columns, weights, count, y, length, i);
  if constexpr (!std::is_same_v<Lanes, double>) {
    add_last_rows<Narrower<Lanes>>(matrix, stride, columns, weights, count, y, length, i);
  }
}

template <typename Lanes>
[[gnu::always_inline]] inline void add_columns(const double* matrix, Size stride,
                                               const int* columns, const double* weights,
                                               Size count, double* y, Size length) {
  Size i = add_column_runs<Lanes, 8>(matrix, stride, columns, weights, count, y, length, 0);
  i = add_column_runs<Lanes, 4>(matrix, stride, columns, weights, count, y, length, i);
  i = add_column_runs<Lanes, 2>(matrix, stride, columns, weights, count, y, length, i);
  add_last_rows<Lanes>(matrix, stride, columns, weights, count, y, length, i);
}

template <typename Lanes>
[[gnu::always_inline]] inline void add_scaled(double factor, const double* x, double* y,
                                              Size length) {
  const int only_column = 0;
  add_columns<Lanes>(x, 0, &only_column, &factor, 1, y, length);
}

template <typename Lanes>
[[gnu::always_inline]] inline void add_tile_product(double factor, const TileFactors* given,
                                                    double* tile, Size stride) {
  constexpr Size width = kWidth<Lanes>;
  const TileFactors factors = *given;
  // Columns past the last repeat it, and are not stored.
  Size offsets[kTileColumns];
#pragma GCC unroll 6
  for (Size j = 0; j < kTileColumns; ++j) {
    offsets[j] = (j < factors.columns ? j : factors.columns - 1) * factors.b_column_step;
  }
  for (Size row = 0; row < kTileRows; row += 2 * width) {
    Lanes upper[kTileColumns] = {};
    Lanes lower[kTileColumns] = {};
    Lanes first;
    Lanes second;
    for (Size k = 0; k < factors.depth; ++k) {
      load(first, factors.a + k * kTileRows + row);
      load(second, factors.a + k * kTileRows + row + width);
      const double* b = factors.b + k * factors.b_row_step;
#pragma GCC unroll 6
      for (Size j = 0; j < kTileColumns; ++j) {
        upper[j] += first * b[offsets[j]];
        lower[j] += second * b[offsets[j]];
      }
    }
#pragma GCC unroll 6
    for (Size j = 0; j < kTileColumns; ++j) {
      if (j >= factors.columns) break;
      double* target = tile + j * stride + row;
      load(first, target);
      load(second, target + width);
      first += upper[j] * factor;
      second += lower[j] * factor;
      store(first, target);
      store(second, target + width);
    }
  }
}

// Vectors are passed by reference: passing them by value would depend on the target.
template <typename Lanes>
[[gnu::always_inline]] inline void raise_to(Lanes& lanes, const Lanes& least) {
  lanes = lanes > least ? lanes : least;
}

template <typename Lanes>
[[gnu::always_inline]] inline void drop_signs(Lanes& lanes) {
  raise_to<Lanes>(lanes, -lanes);
}

template <typename Lanes>
[[gnu::always_inline]] inline double largest_lane(const Lanes& lanes) {
  double values[kWidth<Lanes>];
  store(lanes, values);
#pragma GCC unroll 8
  for (Size lane = 1; lane < kWidth<Lanes>; ++lane) raise_to(values[0], values[lane]);
  return values[0];
}

template <typename Lanes>
[[gnu::always_inline]] inline double lasso_pass(const LassoBlock* given, Size jump) {
  const LassoBlock block = *given;
  double largest = 0;
  // Each slope is carried in a register, so that no step waits for the last one's stores.
  double slope = block.gradient[0];
  for (Size visit = 0, k = 0, next = 0; visit < block.size; ++visit, k = next) {
    next = k + jump < block.size ? k + jump : k + jump - block.size;
    const double* column = block.gram + k * block.stride;
    const double old = block.coefficients[k];
    const double reach = block.bound[k] * block.reciprocal[k];
    double step = slope * block.reciprocal[k] - reach;
    const double most = slope * block.reciprocal[k] + reach;
    raise_to(step, -old);
    step = step < most ? step : most;
    slope = block.gradient[next] - step * column[next];
    block.coefficients[k] = old + step;
    raise_to(largest, __builtin_fabs(step) * column[k]);
    for (Size i = 0; i < block.stride; i += kWidth<Lanes>) {
      Lanes gradient;
      Lanes entries;
      load(gradient, block.gradient + i);
      load(entries, column + i);
      gradient -= entries * step;
      store(gradient, block.gradient + i);
    }
  }
  return largest;
}

// Moves as many whole vectors as fit from entry `i` on, and leaves `i` after them.
template <typename Lanes>
[[gnu::always_inline]] inline double move_runs(double factor, const double* x, double* y,
                                               Size length, Size& i) {
  // Adding and removing this rounds tiny numbers to zero before they turn subnormal, and slow.
  constexpr double kFlush = 1e-30;
  Lanes largest = {};
  for (; i + kWidth<Lanes> <= length; i += kWidth<Lanes>) {
    Lanes gap;
    Lanes moved;
    load(gap, x + i);
    load(moved, y + i);
    gap -= moved;
    moved = (moved + gap * factor + kFlush) - kFlush;
    store(moved, y + i);
    drop_signs(gap);
    raise_to(largest, gap);
  }
  return largest_lane(largest);
}

template <typename Lanes>
[[gnu::always_inline]] inline double move_towards(double factor, const double* x, double* y,
                                                  Size length) {
  Size i = 0;
  double largest = move_runs<Lanes>(factor, x, y, length, i);
  raise_to(largest, move_runs<double>(factor, x, y, length, i));
  return largest;
}

template <typename Lanes>
[[gnu::always_inline]] inline int find_gaps(double factor, const double* bound, const double* x,
                                            const double* y, Size length, int* found) {
  constexpr Size run = 4 * kWidth<Lanes>;
  int count = 0;
  for (Size first = 0; first < length; first += run) {
    if (first + run <= length) {
      Lanes excess = Lanes{} - 1.0;
#pragma GCC unroll 4
      for (Size i = first; i < first + run; i += kWidth<Lanes>) {
        Lanes gap;
        Lanes other;
        load(gap, x + i);
        load(other, y + i);
        gap -= other;
        drop_signs(gap);
        load(other, bound + i);
        raise_to<Lanes>(excess, gap - other * factor);
      }
      if (largest_lane(excess) < 0) continue;
    }
    const Size end = first + run < length ? first + run : length;
    for (Size i = first; i < end; ++i) {
      found[count] = static_cast<int>(i);
      count += static_cast<int>(__builtin_fabs(x[i] - y[i]) >= bound[i] * factor);
    }
  }
  return count;
}

struct Baseline {
  using Lanes = TwoLanes;

  template <auto Body, typename... Arguments>
  static auto run(Arguments... arguments) -> decltype(Body(arguments...)) {
    return Body(arguments...);
  }
};

#ifdef GGM_HAS_WIDE_KERNELS
struct Avx2 {
  using Lanes = FourLanes;

  template <auto Body, typename... Arguments>
  [[gnu::target("avx2,fma")]] static auto run(Arguments... arguments)
      -> decltype(Body(arguments...)) {
    return Body(arguments...);
  }
};

struct Avx512 {
  using Lanes = EightLanes;

  template <auto Body, typename... Arguments>
  [[gnu::target("avx512f,avx512dq,avx512vl,fma")]] static auto run(Arguments... arguments)
      -> decltype(Body(arguments...)) {
    return Body(arguments...);
  }
};
#endif

template <typename Target, typename Lanes = typename Target::Lanes>
constexpr Kernels kCompiledFor = {
    Target::template run<dot<Lanes>>,         Target::template run<add_scaled<Lanes>>,
    Target::template run<add_columns<Lanes>>, Target::template run<add_tile_product<Lanes>>,
    Target::template run<lasso_pass<Lanes>>,  Target::template run<move_towards<Lanes>>,
    Target::template run<find_gaps<Lanes>>,
};

}  // namespace

int kernel_set_count() {
#ifdef GGM_HAS_WIDE_KERNELS
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return 1;
  return __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") ? 3 : 2;
#else
  return 1;
#endif
}

const Kernels& kernel_set([[maybe_unused]] int index) {
#ifdef GGM_HAS_WIDE_KERNELS
  if (index > 0) return index == 1 ? kCompiledFor<Avx2> : kCompiledFor<Avx512>;
#endif
  return kCompiledFor<Baseline>;
}

const Kernels& kernels() {
  static const Kernels& fastest = kernel_set(kernel_set_count() - 1);
  return fastest;
}

}  // namespace ggm
