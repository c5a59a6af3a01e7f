// Sets of up to 64 members, as the bits of one word.
#pragma once

#include <cstdint>

namespace ggm {

using BitSet = std::uint64_t;

inline BitSet only(int member) { return BitSet{1} << static_cast<unsigned>(member); }
inline BitSet lowest(BitSet set) { return set & (~set + 1); }

}  // namespace ggm
