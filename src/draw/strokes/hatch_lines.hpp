#pragma once

#include "draw/visibility/exact.hpp"

#include <vector>

namespace hachure::hidden_lines {

/// Across, line j lies at j; along, the unit is one step.
struct LineSet {
    Vec2 along;
    double spacing;

    [[nodiscard]] double across(Vec2 point) const { return cross(along, point) / spacing - 0.5; }
    [[nodiscard]] Vec2 pointAt(int line, double place) const {
        return place * along + (line + 0.5) * spacing * Vec2(-along.y, along.x);
    }
};

/// Part of one line of a set.
struct Stretch {
    int set;
    int line;
    Interval along;

    /// Takes in one that is at most `crack` away on the same line, and returns whether it did.
    bool absorb(const Stretch& other, double crack) {
        if (other.set != set || other.line != line) return false;
        if (other.along.begin > along.end + crack || along.begin > other.along.end + crack)
            return false;
        along = {std::min(along.begin, other.along.begin), std::max(along.end, other.along.end)};
        return true;
    }
};

/// Sorts them, and makes one of those that are at most `crack` apart on a line.
void mergeStretches(std::vector<Stretch>& stretches, double crack);

/// Takes merged stretches. To `join` is to zigzag from line to line wherever the link is short.
std::vector<Polyline> strokesOf(std::span<const Stretch> stretches, std::span<const LineSet> sets,
                                bool join);

} // namespace hachure::hidden_lines
