#pragma once

#include <array>
#include <span>

namespace hachure::hidden_lines {

/// Pairs of anticlockwise triangles, one in each lane.
struct PairBatch {
    static constexpr std::size_t lanes = 8;

    /// x, y and depth of each corner, and then how far the depths may be off.
    static constexpr std::size_t columns = 10;
    using Triangles = std::array<std::array<double, lanes>, columns>;

    alignas(64) Triangles first;
    Triangles second;

    // A bit for each lane, set by orderPairs().
    unsigned firstMayBeBehind;
    unsigned secondMayBeBehind;
    unsigned shareSide;
};

/// A triangle may be behind unless it is clearly in front at each corner of the overlap, other than
/// one or two corners that both triangles have.
void orderPairs(std::span<PairBatch> batches);

} // namespace hachure::hidden_lines
