#pragma once

#include "base/function_ref.hpp"
#include "base/geometry.hpp"

#include <span>
#include <vector>

namespace hachure {

struct Segment {
    Vec2 from;
    Vec2 to;

    /// Exact at both ends.
    [[nodiscard]] Vec2 at(double t) const { return t == 1 ? to : from + t * (to - from); }

    /// Of length 1.
    [[nodiscard]] Vec2 leftward() const {
        return glm::normalize(Vec2{from.y - to.y, to.x - from.x});
    }

    /// Positive for a point on its left, and exactly 0 for its ends.
    [[nodiscard]] double sideOf(Vec2 point) const { return cross(to - from, point - from); }
};

/// A stretch of a line, or of a segment, which runs from 0 to 1.
struct Interval {
    double begin = 0;
    double end = 1;

    [[nodiscard]] double length() const { return end - begin; }
    [[nodiscard]] double middle() const { return (begin + end) / 2; }
    bool operator==(const Interval&) const = default;
};

using Intervals = std::vector<Interval>;

/// `kept` is in order and stays so; `removed` may be in any order and may overlap.
void subtract(Intervals& kept, Intervals& removed);

/// Takes from `kept` what should go of the segment. It comes holding the whole.
using Trimmer = FunctionRef<void(const Segment&, Intervals& kept)>;

/// Appends the parts of `line` that `trim` leaves, each in one piece.
void appendTrimmed(std::span<const Vec2> line, Trimmer trim, std::vector<Polyline>& parts);

/// With its first point again at the end.
Polyline closed(const Ring& ring);

} // namespace hachure
