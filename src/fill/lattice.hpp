#pragma once

#include "base/sheet.hpp"
#include "fill/shape.hpp"

#include <span>
#include <vector>

namespace hachure {

/// Where a pattern's marks stand. In its own frame, which is turned by the pattern's angle about
/// the lower-left corner of the sheet or page, glyph (i, j) is at (i·dx, j·dy), moved right by
/// `shift` in odd rows. Hatch line j is at y = (j + ½)·dy, and a crosshatch adds x = (i + ½)·dx.
struct Lattice {
    Vec2 origin{0};  ///< In the world.
    Vec2 unit{1};    ///< The world's size of a pixel, or 1 on paper.
    Vec2 axis{1, 0}; ///< The cosine and sine of the angle, exact at right angles.
    Vec2 spacing{1};
    double shift = 0;
    Glyph glyph{};
    double glyphSide = 0;
    double glyphStem = 0;

    [[nodiscard]] Vec2 toFrame(Vec2 world) const {
        const Vec2 offset = (world - origin) / unit;
        return {glm::dot(axis, offset), cross(axis, offset)};
    }
    [[nodiscard]] Vec2 turned(Vec2 inFrame) const {
        return inFrame.x * axis + inFrame.y * Vec2(-axis.y, axis.x);
    }
    [[nodiscard]] Vec2 toWorld(Vec2 inFrame) const { return origin + turned(inFrame) * unit; }

    /// In the frame.
    [[nodiscard]] Vec2 point(std::int64_t column, std::int64_t row) const {
        return Vec2(column, row) * spacing + Vec2(row % 2 == 0 ? 0 : shift, 0);
    }

    /// The box in the frame that holds a box of the world.
    [[nodiscard]] Bounds2 frameBounds(const Bounds2& world) const;

    bool operator==(const Lattice&) const = default;
};

/// In millimetres from the page's corner.
Lattice paperLattice(const FillStyle& style);

/// In the sheet's pixels, with the stagger and the glyph's default size rounded to whole ones.
Lattice sheetLattice(const FillStyle& style, const Sheet& sheet);

/// The world positions of the lattice's points that are inside both `rings` and `window`, row by
/// row; with GlyphEdge::Inside only those whose whole glyph is inside the rings. Throws Error past
/// the limit on marks.
std::vector<Vec2> latticePoints(std::span<const Ring> rings, FillRule rule, const Lattice& lattice,
                                const Bounds2& window, GlyphEdge edge = GlyphEdge::Center);

} // namespace hachure
