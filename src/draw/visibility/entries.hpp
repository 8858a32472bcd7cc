#pragma once

#include "draw/visibility/cell.hpp"
#include "draw/visibility/faces.hpp"

namespace hachure::hidden_lines {

/// A face in the list of one cell of the picture.
struct Entry {
    Rect box;
    float nearest; ///< Within the cell, and widened by what could still tie with it.
    float farthest;
    Index face;
    bool open; ///< An open side of it may cross the cell.
    bool bare; ///< The same for a bare side.
    bool back;
    bool fills; ///< It is known to cover all of the cell.
};

constexpr float endlessDepth = std::numeric_limits<float>::infinity();

Entry entryOf(const Faces& faces, Index face);

/// Makes `list` the entries of those of the `chosen` faces that reach into `cell`.
void listEntries(const Faces& faces, std::span<const Index> chosen, Rect cell, Buffer<Entry>& list);

/// Writes the entries that reach into `half` of `cell` from `out` on, and returns how many.
std::size_t narrow(const Faces& faces, std::span<const Entry> entries, Rect cell, const Cell& half,
                   Entry* out);

} // namespace hachure::hidden_lines
