// No Eigen here: an inline function compiled for AVX2 could be linked into baseline code.
#include "core/linalg/kernels.h"

#include <cstring>

// Windows compilers do not align the stack for 32-byte vectors.
#if defined(__x86_64__) && !defined(_WIN32)
#define GGM_HAS_AVX2_KERNELS
#endif

namespace ggm {
namespace {

using Size = std::ptrdiff_t;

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
#pragma GCC unroll 4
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
[[gnu::always_inline]] inline void add_columns(const double* matrix, Size stride,
                                               const int* columns, const double* weights,
                                               Size count, double* y, Size length) {
  Size i = add_column_runs<Lanes, 8>(matrix, stride, columns, weights, count, y, length, 0);
  i = add_column_runs<Lanes, 2>(matrix, stride, columns, weights, count, y, length, i);
  i = add_column_runs<Lanes, 1>(matrix, stride, columns, weights, count, y, length, i);
  add_column_runs<double, 1>(matrix, stride, columns, weights, count, y, length, i);
}

template <typename Lanes>
[[gnu::always_inline]] inline void add_scaled(double factor, const double* x, double* y,
                                              Size length) {
  const int only_column = 0;
  add_columns<Lanes>(x, 0, &only_column, &factor, 1, y, length);
}

template <typename Lanes>
[[gnu::always_inline]] inline void add_tile_product(double factor, const double* a, const double* b,
                                                    Size depth, double* tile, Size stride) {
  constexpr Size width = kWidth<Lanes>;
  for (Size row = 0; row < kTileRows; row += 2 * width) {
    Lanes upper[kTileColumns] = {};
    Lanes lower[kTileColumns] = {};
    Lanes first;
    Lanes second;
    for (Size k = 0; k < depth; ++k) {
      load(first, a + k * kTileRows + row);
      load(second, a + k * kTileRows + row + width);
#pragma GCC unroll 6
      for (Size j = 0; j < kTileColumns; ++j) {
        upper[j] += first * b[k * kTileColumns + j];
        lower[j] += second * b[k * kTileColumns + j];
      }
    }
#pragma GCC unroll 6
    for (Size j = 0; j < kTileColumns; ++j) {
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

struct Baseline {
  using Lanes [[gnu::vector_size(16)]] = double;

  template <auto Body, typename... Arguments>
  static auto run(Arguments... arguments) -> decltype(Body(arguments...)) {
    return Body(arguments...);
  }
};

#ifdef GGM_HAS_AVX2_KERNELS
struct Avx2 {
  using Lanes [[gnu::vector_size(32)]] = double;

  template <auto Body, typename... Arguments>
  [[gnu::target("avx2,fma")]] static auto run(Arguments... arguments)
      -> decltype(Body(arguments...)) {
    return Body(arguments...);
  }
};
#endif

template <typename Target, typename Lanes = typename Target::Lanes>
constexpr Kernels kCompiledFor = {
    Target::template run<dot<Lanes>>,
    Target::template run<add_scaled<Lanes>>,
    Target::template run<add_columns<Lanes>>,
    Target::template run<add_tile_product<Lanes>>,
};

}  // namespace

const Kernels& baseline_kernels() { return kCompiledFor<Baseline>; }

const Kernels& kernels() {
#ifdef GGM_HAS_AVX2_KERNELS
  static const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  if (has_avx2) return kCompiledFor<Avx2>;
#endif
  return baseline_kernels();
}

}  // namespace ggm
