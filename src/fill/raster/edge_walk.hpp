#pragma once

#include <array>
#include <cstdint>

namespace hachure {

/// Sides waiting to be walked, in fixed point from the corner of the cells.
struct EdgeQueue {
    static constexpr int capacity = 128;
    static constexpr int enough = 80; ///< To be worth walking. Past it is room for a piece.
    static constexpr int fractionBits = 15;

    /// In pixels, on either axis. Below it a float holds every fixed-point length with a bit to
    /// spare.
    static constexpr int longest = 128;

    using Numbers = std::array<std::int32_t, capacity>;
    alignas(64) Numbers fromX{};
    Numbers fromY{};
    Numbers toX{};
    Numbers toY{};
    int count = 0;
};

/// Walks each side from pixel to pixel, a vector of sides at a time. In each pixel a side adds its
/// signed width to the column: the part that is area above it to that cell, the rest to the next.
void walkEdges(const EdgeQueue& queue, std::uint32_t* cells, int stride);

} // namespace hachure
