#pragma once

#include "draw/visibility/entries.hpp"
#include "draw/visibility/overlap.hpp"
#include "draw/visibility/pair_orders.hpp"

#include <bit>

namespace hachure::hidden_lines {

/// A bit for each face of a short list.
using Slots = std::uint64_t;

constexpr Slots only(Index slot) { return Slots{1} << slot; }
constexpr Index firstOf(Slots slots) { return std::countr_zero(slots); }

/// For each two faces that overlap, whether one is clearly in front wherever they do. They may meet
/// in a corner that they share, or in an inked side, as the faces around a fold do.
class Stacking {
public:
    /// For at most Overlaps::exactCount entries, sorted by their nearest depth.
    void find(std::span<const Entry> entries, std::span<const Face* const> faces,
              const Overlaps& overlaps, bool perspective);

    [[nodiscard]] Slots inFrontOf(Index slot) const { return inFront_[slot]; }

    /// Those that pierce it, touch it or lie in its plane.
    [[nodiscard]] Slots tangledWith(Index slot) const { return tangled_[slot]; }

private:
    std::array<Slots, Overlaps::exactCount> inFront_{};
    std::array<Slots, Overlaps::exactCount> tangled_{};
    std::vector<Pair> pairs_; ///< Those whose ranges of depth overlap.
    PairOrders orders_;
};

} // namespace hachure::hidden_lines
