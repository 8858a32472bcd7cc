#pragma once

#include "draw/model/surface.hpp"
#include "draw/visibility/exact.hpp"

namespace hachure::hidden_lines {

/// A convex polygon held by a Cutter. Unless it is empty, it has area.
struct Outline {
    Index first = 0;
    Index count = 0;

    [[nodiscard]] bool empty() const { return count == 0; }
};

/// Holds convex polygons and cuts them exactly. A Convex from it lasts until the next change.
class Cutter {
public:
    struct Halves {
        Outline inside;
        Outline outside;
    };

    Convex operator[](Outline outline) const {
        return {sides_.data() + outline.first, outline.count};
    }

    /// `polygon` must not be one of its own.
    Outline add(Convex polygon);
    void clear() { used_ = 0; }

    Halves split(Outline outline, const Line& line);

    /// Returns the part that is inside all the lines, and appends the rest to `outside` in convex
    /// pieces. If there is no such part, nothing is cut and nothing appended.
    Outline clip(Outline outline, std::span<const Line> lines, std::vector<Outline>& outside);

    Outline clip(Outline outline, Rect rect);

private:
    /// The sides by which an outline enters one half of the plane, and leaves it.
    struct Run {
        Index entry;
        Index exit;
    };

    void makeRoom(std::size_t sides);
    Outline half(Convex polygon, Run run, Vec2 start, const Side& cut);

    Buffer<Side> sides_;
    Index used_ = 0;
};

} // namespace hachure::hidden_lines
