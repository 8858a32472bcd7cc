#pragma once

#include "base/geometry.hpp"
#include "base/sheet.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace hachure {

/// The part of a segment in `box`, in the same direction. Any finite ends are safe, and the cuts
/// do not depend on the direction.
std::optional<std::array<Vec2, 2>> clipSegment(Vec2 from, Vec2 to, const Bounds2& box);

/// A side of a ring as a path within `box` that gives every point there the same winding: what lies
/// above or below is dropped, and what lies left or right is pressed onto the box's side.
std::optional<std::array<Vec2, 4>> pressIntoBox(Vec2 from, Vec2 to, const Bounds2& box);

/// Calls `visit(from, to)` for the side if it is in `box`, and else for its pressed parts.
template <class Visit>
void forEachPartWithin(const Bounds2& box, Vec2 from, Vec2 to, Visit visit) {
    if (box.contains(from) && box.contains(to)) {
        visit(from, to);
    } else if (const auto path = pressIntoBox(from, to, box)) {
        for (int i = 0; i < 3; ++i) visit((*path)[i], (*path)[i + 1]);
    }
}

/// A ring within `box` that gives every point there the same winding.
Ring pressedInto(const Bounds2& box, const Ring& ring);

/// Appends the parts of `line` that are in `box`.
void appendWithin(const Bounds2& box, Polyline line, std::vector<Polyline>& parts);

/// The pixels of `limit` that a box in pixel coordinates touches.
inline Rect pixelsTouched(const Bounds2& box, Rect limit) {
    if (!(box.min.x <= box.max.x && box.min.y <= box.max.y) || limit.empty()) return {};
    const auto pixel = [&](double position, int axis) {
        const double held = std::clamp<double>(position, limit.min[axis], limit.max[axis]);
        const int truncated = static_cast<int>(held);
        return truncated - static_cast<int>(truncated > held);
    };
    return {{pixel(box.min.x, 0), pixel(box.min.y, 1)},
            {pixel(box.max.x + 1, 0), pixel(box.max.y + 1, 1)}};
}

/// Sheet::toPixels, rounded to about a billionth of a pixel: a vertex that was put on a pixel's
/// centre is still exactly there after its way through the world's coordinates.
struct ToPixels {
    static constexpr double rounder = 0x1.8p22;

    explicit ToPixels(const Sheet& sheet) : origin(sheet.world.min), size(sheet.pixelSize()) {}

    Vec2 operator()(Vec2 world) const { return ((world - origin) / size + rounder) - rounder; }

    Vec2 origin;
    Vec2 size;
};

} // namespace hachure
