#pragma once

#include "draw/visibility/exact.hpp"
#include "plot/ruling.hpp"

#include <vector>

namespace hachure::hidden_lines {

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

/// A way from one end of a stretch to the same end of one on the next line.
struct HatchLink {
    std::size_t from;
    std::size_t to;
    bool atEnd;
    int set;
    int line; ///< Of the stretch that it leaves.
    Segment segment;
};

/// Between merged stretches that lie side by side and end within two spacings of each other, in the
/// order of the stretches that they leave.
std::vector<HatchLink> shortLinks(std::span<const Stretch> stretches, std::span<const Ruling> sets);

/// Takes merged stretches, and zigzags from line to line wherever one of `links` leads on.
std::vector<Polyline> strokesOf(std::span<const Stretch> stretches, std::span<const Ruling> sets,
                                std::span<const HatchLink> links);

} // namespace hachure::hidden_lines
