#pragma once

#include "base/segment.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace hachure {

/// A stretch of a piece that an earlier piece draws too, in millimetres from its start.
struct Overlap {
    std::uint32_t piece;
    double begin;
    double end;

    auto operator<=>(const Overlap&) const = default;
};

/// In order. Pieces overlap where they run within the paper's tolerance of each other; each must
/// have a length.
std::vector<Overlap> findOverlaps(std::span<const Segment> pieces);

} // namespace hachure
