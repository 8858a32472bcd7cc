#pragma once

#include "base/geometry.hpp"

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

    [[nodiscard]] bool empty() const { return begin >= end; }
    [[nodiscard]] double length() const { return end - begin; }
    [[nodiscard]] double middle() const { return (begin + end) / 2; }
    bool operator==(const Interval&) const = default;
};

} // namespace hachure
