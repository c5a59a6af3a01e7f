#pragma once

#include <cstddef>

namespace ggm {

// Asks the system to back numbers that are not yet written with large pages. On small ones, first
// touching a large matrix costs more than filling it, and its rows miss the address cache.
void prefer_large_pages(double* numbers, std::ptrdiff_t count);

}  // namespace ggm
