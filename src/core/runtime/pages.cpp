#include "core/runtime/pages.h"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace ggm {

void prefer_large_pages([[maybe_unused]] double* numbers, [[maybe_unused]] std::ptrdiff_t count) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kLargePage = std::size_t{2} << 20U;
  void* start = numbers;
  std::size_t bytes = count * sizeof(double);
  if (std::align(kLargePage, kLargePage, start, bytes) != nullptr) {
    madvise(start, bytes - bytes % kLargePage, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace ggm
