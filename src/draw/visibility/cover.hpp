#pragma once

#include "draw/visibility/entries.hpp"

namespace hachure::hidden_lines {

/// What can be said of a cell without comparing its faces in pairs.
struct Cover {
    float depth = endlessDepth;    ///< Whatever starts farther is hidden.
    bool settled = false;          ///< All the rest is visible.
    int layers = 0;                ///< How many faces there are at one point.
    const Face* filling = nullptr; ///< Unless it is settled, the nearest face that fills the cell.

    [[nodiscard]] bool hides(const Faces& faces, const Entry& entry, const Cell& cell) const {
        return entry.nearest > depth || (filling != nullptr && behindFilling(faces, entry, cell));
    }

private:
    [[nodiscard]] bool behindFilling(const Faces& faces, const Entry& entry,
                                     const Cell& cell) const;
};

Cover findCover(const Faces& faces, std::span<const Entry> entries, const Cell& cell);

} // namespace hachure::hidden_lines
