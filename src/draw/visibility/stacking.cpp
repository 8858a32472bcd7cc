#include "draw/visibility/stacking.hpp"

namespace hachure::hidden_lines {

void Stacking::find(std::span<const Entry> entries, std::span<const Face* const> faces,
                    const Overlaps& overlaps, bool perspective) {
    pairs_.clear();
    for (Index slot = 0; slot < entries.size(); ++slot) {
        Slots reaching = 0;
        const Slots nearer = overlaps.of(slot) & (only(slot) - 1);
        for (Slots rest = nearer; rest != 0; rest &= rest - 1) {
            const Index other = firstOf(rest);
            reaching |= Slots{entries[other].farthest >= entries[slot].nearest} << other;
        }
        inFront_[slot] = nearer & ~reaching;
        tangled_[slot] = 0;
        for (; reaching != 0; reaching &= reaching - 1)
            pairs_.emplace_back(firstOf(reaching), slot);
    }

    orders_.find(faces, pairs_, perspective);
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
        const auto [first, second] = pairs_[i];
        const PairOrders::Order order = orders_[i];
        // Surfaces that pass through each other along a side of both need a line there.
        const bool tangled = order.firstMayBeBehind == order.secondMayBeBehind ||
                             (order.shareSide && (faces[first]->sidesSharedWith(*faces[second]) &
                                                  faces[first]->inked) == 0);
        inFront_[second] |= Slots{!tangled && order.secondMayBeBehind} << first;
        inFront_[first] |= Slots{!tangled && order.firstMayBeBehind} << second;
        tangled_[second] |= Slots{tangled} << first;
        tangled_[first] |= Slots{tangled} << second;
    }
}

} // namespace hachure::hidden_lines
