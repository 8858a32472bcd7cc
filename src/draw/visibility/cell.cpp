#include "draw/visibility/cell.hpp"

#include <algorithm>

namespace hachure::hidden_lines {
namespace {

/// Off centre, where no symmetric scene has a line of its own.
std::array<Rect, 2> halvesOf(Rect cell) {
    const Int2 size = cell.size();
    const int axis = size.x >= size.y ? 0 : 1;
    std::array halves{cell, cell};
    halves[0].max[axis] = halves[1].min[axis] =
        cell.min[axis] + static_cast<int>(size[axis] * 0.491'372'63);
    return halves;
}

} // namespace

std::array<Side, 4> sidesOf(Rect rect) {
    const std::array<Line, 4> border = borderOf(rect);
    return {{{border[0], rect.min},
             {border[1], {rect.max.x, rect.min.y}},
             {border[2], rect.max},
             {border[3], {rect.min.x, rect.max.y}}}};
}

std::vector<Side> Cell::sides() const {
    return oblique() ? outline : std::vector<Side>(std::from_range, sidesOf(box));
}

std::optional<Int2> Cell::probe() const {
    if (!oblique()) return box.min + box.size() / 2;
    return pointInside(outline);
}

Outline Cell::clip(Cutter& cutter, Convex polygon) const {
    Outline part = cutter.add(polygon);
    if (!oblique()) return cutter.clip(part, box);
    for (const Side& side : outline) part = cutter.split(part, side.line).inside;
    return part;
}

Line Cell::middle() const {
    const Rect first = halvesOf(box)[0];
    return borderOf(first)[first.max.x < box.max.x ? 1 : 2];
}

std::array<Cell, 2> Cell::halves() const {
    if (oblique()) return halves(middle());
    const auto [first, second] = halvesOf(box);
    return {Cell{first}, Cell{second}};
}

std::array<Cell, 2> Cell::halves(const Line& line) const {
    Cutter cutter;
    const auto cellOf = [&](Outline half) {
        return Cell{intersection(boxOf(cutter[half]), box), {std::from_range, cutter[half]}};
    };
    const auto [inside, outside] = cutter.split(cutter.add(sides()), line);
    return {cellOf(inside), cellOf(outside)};
}

bool Cell::outlineHolds(Rect rect) const {
    return std::ranges::all_of(outline, [&](const Side& side) {
        const Line& line = side.line;
        return line.at(Int2(line.a > 0 ? rect.min.x : rect.max.x,
                            line.b > 0 ? rect.min.y : rect.max.y)) >= 0;
    });
}

} // namespace hachure::hidden_lines
