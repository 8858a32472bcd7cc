#pragma once

#include "base/function_ref.hpp"
#include "fill/artwork.hpp"
#include "fill/bit_mask.hpp"

#include <cstdint>
#include <span>

namespace hachure {

/// Sets the bits of the pixels in row `y` that a fill may enter. The words arrive cleared and are
/// laid out as a BitMask's. It is asked once about each row that the fill comes next to.
using OpenRow = FunctionRef<void(int y, std::span<std::uint64_t> words)>;

/// Hears of a row as soon as all its open pixels are seen to be filled, with those pixels. Not
/// every such row is noticed.
using FullRow = FunctionRef<void(int y, std::span<const std::uint64_t> words)>;

/// The open pixels that can be reached from `seed`: none if it is closed or outside.
BitMask seedFill(Int2 size, OpenRow open, Int2 seed, Connectivity connectivity);
BitMask seedFill(Int2 size, OpenRow open, Int2 seed, Connectivity connectivity, FullRow full);

/// One turn of the loop.
struct SeedStep {
    Int2 popped{0};
    Span run;                     ///< Empty if the pixel was filled while it lay on the stack.
    std::span<const Int2> pushed; ///< In order, so the last is popped next.
};

/// The same fill, popping one pixel at a time, until `observe` returns false.
void watchSeedFill(Int2 size, OpenRow open, Int2 seed, Connectivity connectivity,
                   FunctionRef<bool(const SeedStep&)> observe);

} // namespace hachure
