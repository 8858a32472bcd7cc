#include "draw/visibility/sheets.hpp"

// The reasoning of findCover(), for one face in place of the cell. A side that crosses the face has
// a neighbour beyond it unless it is open, and that neighbour is in front too unless it is tangled.
namespace hachure::hidden_lines {
namespace {

/// Whether one of the open sides of `other` passes through the inside of `face`, which it overlaps.
bool crosses(const Face& other, const Face& face) {
    const auto [a, b, c] = face.corners;
    for (unsigned sides = other.open; sides != 0; sides &= sides - 1) {
        const int side = std::countr_zero(sides);
        const Int2 from = other.corners[side];
        const Int2 to = other.corners[nextCorner(side)];
        const Line line = lineThrough(from, to);
        if ((line.at(a) | line.at(b) | line.at(c)) >= 0) continue;
        const auto within = [&](const Line& own) { return std::max(own.at(from), own.at(to)); };
        if (std::min({within(face.line(0)), within(face.line(1)), within(face.line(2))}) > 0)
            return true;
    }
    return false;
}

class Sheets {
public:
    Sheets(const Cell& cell, std::span<const Entry> entries, std::span<const Face* const> faces,
           Cutter& cutter)
        : cell_(cell), entries_(entries), faces_(faces), cutter_(cutter) {
        for (Index slot = 0; slot < entries.size(); ++slot) {
            backs_ |= Slots{entries[slot].back} << slot;
            open_ |= Slots{entries[slot].open} << slot;
            filling_ |= Slots{entries[slot].fills} << slot;
        }
    }

    [[nodiscard]] bool hide(Index slot, Slots inFront, Slots tangled) const {
        // Behind a face that fills the cell, sheets may have lost faces already.
        if (inFront == 0 || (tangled & filling_) != 0) return false;
        for (const Slots facing : {~backs_, backs_}) {
            for (Slots rest = (inFront | tangled) & facing; rest != 0;) {
                const Slots sheet = upToGap(rest);
                rest &= ~sheet;
                if ((sheet & tangled) == 0 && !opensOver(sheet, slot) && meets(sheet, slot))
                    return true;
            }
        }
        return false;
    }

private:
    /// Neighbours have overlapping ranges of depth.
    [[nodiscard]] Slots upToGap(Slots slots) const {
        Slots rest = slots;
        for (float deepest = entries_[firstOf(rest)].nearest;
             rest != 0 && entries_[firstOf(rest)].nearest <= deepest; rest &= rest - 1) {
            deepest = std::max(deepest, entries_[firstOf(rest)].farthest);
        }
        return slots & ~rest;
    }

    [[nodiscard]] bool opensOver(Slots sheet, Index slot) const {
        for (Slots rest = sheet & open_; rest != 0; rest &= rest - 1) {
            if (crosses(*faces_[firstOf(rest)], *faces_[slot])) return true;
        }
        return false;
    }

    /// They may overlap only beyond the cell, where the sheet is not known to be whole.
    [[nodiscard]] bool meets(Slots sheet, Index slot) const {
        for (Slots rest = sheet; rest != 0; rest &= rest - 1) {
            if (cell_.holds(intersection(entries_[slot].box, entries_[firstOf(rest)].box)))
                return true;
        }
        const auto probe = pointInside(cutter_[cell_.clip(cutter_, faces_[slot]->sides())]);
        for (; probe && sheet != 0; sheet &= sheet - 1) {
            if (faces_[firstOf(sheet)]->covers(*probe)) return true;
        }
        return false;
    }

    const Cell& cell_;
    std::span<const Entry> entries_;
    std::span<const Face* const> faces_;
    Cutter& cutter_;
    Slots backs_ = 0;
    Slots open_ = 0;
    Slots filling_ = 0;
};

} // namespace

Slots hiddenBySheets(const Cell& cell, std::span<const Entry> entries,
                     std::span<const Face* const> faces, const Stacking& stacking, Cutter& cutter) {
    const Sheets sheets(cell, entries, faces, cutter);
    Slots hidden = 0;
    for (Index slot = 0; slot < entries.size(); ++slot) {
        if (sheets.hide(slot, stacking.inFrontOf(slot), stacking.tangledWith(slot)))
            hidden |= only(slot);
    }
    return hidden;
}

} // namespace hachure::hidden_lines
