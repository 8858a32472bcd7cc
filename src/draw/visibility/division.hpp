#pragma once

#include "base/function_ref.hpp"
#include "draw/visibility/cell.hpp"

namespace hachure::hidden_lines {

/// A side of a polygon, as far as it crosses a cell.
struct CellSide {
    Line line;
    Segment segment;

    [[nodiscard]] Rect box() const {
        return {glm::min(segment.from, segment.to), glm::max(segment.from, segment.to)};
    }
};

/// A line along one of the sides that separates them better than the cell's middle does, as in a
/// fan or a pile. It judges by a sample of the `count` polygons, whose sides `addSides` appends.
std::optional<Line> obliqueCut(const Cell& cell, std::size_t count,
                               FunctionRef<void(std::size_t, std::vector<CellSide>&)> addSides);

/// Whether many of a sample of `count` boxes reach across the cell's middle.
bool manyStraddle(const Cell& cell, std::size_t count, FunctionRef<Rect(std::size_t)> boxAt);

} // namespace hachure::hidden_lines
