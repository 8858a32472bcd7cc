#pragma once

#include "fill/raster/seams.hpp"

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace hachure {

/// Sorts shapes into tilings by the stretches of lines that they have in common.
class Neighbourhoods {
public:
    /// Where a side lies along its line.
    struct Stretch {
        double begin;
        double end;
        std::uint32_t shape;
        bool left; ///< The hand of the line on which its shape is.
    };

    explicit Neighbourhoods(std::size_t shapes) : count_(shapes) {}

    /// All the sides on one line, in any order.
    void addLine(std::span<Stretch> line);

    /// As SeamFinder::tilings().
    std::vector<Tiling> tilings();

private:
    struct Member {
        std::uint32_t parent;
        double beside = 0;  ///< The length along which it has a neighbour,
        double stacked = 0; ///< and that along which another shape is on its own hand.
    };

    void meet(const Stretch& first, const Stretch& second, double length);
    std::uint32_t rootOf(std::uint32_t shape);

    std::size_t count_;
    std::vector<Member> members_; ///< One for each shape, once any two have met.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> stacks_; ///< The lower shape first.
};

} // namespace hachure
