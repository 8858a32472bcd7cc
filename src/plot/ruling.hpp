#pragma once

#include "base/geometry.hpp"

#include <cstdint>

namespace hachure {

/// Parallel lines: line j lies (j + ½)·spacing from the origin, for every whole j.
struct Ruling {
    Vec2 direction{1, 0}; ///< Of length 1.
    double spacing = 1;

    /// What is this near to a line, or to the next stretch on it, is parted from it by rounding.
    [[nodiscard]] double rounding() const { return 1e-9 * spacing; }

    [[nodiscard]] double heightOf(std::int64_t line) const {
        return (static_cast<double>(line) + 0.5) * spacing;
    }

    /// The number of the line through `point`, with a fraction between two lines.
    [[nodiscard]] double across(Vec2 point) const {
        return cross(direction, point) / spacing - 0.5;
    }

    [[nodiscard]] Vec2 pointAt(std::int64_t line, double along) const {
        return Vec2{-direction.y, direction.x} * heightOf(line) + direction * along;
    }
};

} // namespace hachure
