#pragma once

#include "draw/visibility/division.hpp"
#include "draw/visibility/visibility.hpp"

namespace hachure::hidden_lines {

/// A convex part of a facet, on the sun's grid.
struct LitPiece {
    Convex sides;
    const Face* face;
    Rect box;

    /// Whether one of its lines is a side of the facet, of which the camera has its own copy.
    [[nodiscard]] bool onOutline(const Line& line) const;
};

/// What is lit of one facet, in one cell of the sun's picture.
struct LitArea {
    static constexpr std::size_t fewPieces = 8;

    Cell cell;
    std::vector<LitPiece> pieces;

    /// Where light ends, unless the pieces are few. Beside thin faces they are long slivers, as are
    /// those in sight, and cutting each by each would take the product of their numbers.
    std::vector<CellSide> edges;

    [[nodiscard]] LitArea within(Cell part) const;

    /// A line that parts the edges better than the cell's middle does.
    [[nodiscard]] std::optional<Line> obliqueCut() const;
};

LitArea litAreaOf(std::vector<LitPiece> pieces, Rect frame);

} // namespace hachure::hidden_lines
