#pragma once

#include "draw/visibility/exact.hpp"

#include <vector>

// Joins convex pieces into whole outlines with holes. Where two pieces meet, their sides run along
// one line in opposite directions and cancel; what is left is the boundary.
namespace hachure::hidden_lines {

/// A stretch of boundary with its region on the left.
struct Border {
    std::uint64_t region;
    Line line; ///< The same for borders that run either way along it.
    Int2 from;
    Int2 to;
};

void addBorders(std::vector<Border>& borders, std::uint64_t region, Convex piece);

/// Leaves them sorted by region. Doing it to parts of a list first gives the same result.
void cancelBorders(std::vector<Border>& borders);

/// Closes the cancelled borders of one region. Rings a few steps wide are left out.
std::vector<Ring> ringsOf(std::span<Border> borders);

} // namespace hachure::hidden_lines
