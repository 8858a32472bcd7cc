#pragma once

#include "base/color.hpp"
#include "base/function_ref.hpp"
#include "base/geometry.hpp"
#include "base/parameter.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace hachure {

enum class FillRule : std::uint8_t { EvenOdd, NonZero };
enum class Pattern : std::uint8_t { Solid, Grid, Staggered, Hatch, Crosshatch };

/// A place in glyphNames(). The first is the triangle.
enum class Glyph : std::uint8_t {};

/// What becomes of a glyph at the boundary: cut, kept if its point is inside, or if all of it is.
enum class GlyphEdge : std::uint8_t { Clip, Center, Inside };

/// Lengths are in the sheet's pixels in a picture, and in millimetres on paper.
struct FillStyle {
    bool filled = true;
    Rgba8 color = black;
    FillRule rule = FillRule::EvenOdd;
    Pattern pattern = Pattern::Solid;
    Vec2 spacing{12, 12};
    double angle = 0; ///< Degrees, anticlockwise.
    Glyph glyph{};
    std::optional<double> glyphSize; ///< The full side. Unset: it follows the spacing.
    GlyphEdge edge = GlyphEdge::Clip;
    bool outline = false;
    std::optional<Rgba8> outlineColor; ///< Unset: the fill's colour.
    bool vertices = false;

    bool operator==(const FillStyle&) const = default;
};

/// pattern, spacing, angle, glyph, glyph-size, edge, color, rule, filled, outline, outline-color
/// and vertices.
Parameters parameters(FillStyle& style);

/// Whether a point that the outline winds round this many times is inside.
constexpr bool isInside(int winding, FillRule rule) {
    return rule == FillRule::EvenOdd ? winding % 2 != 0 : winding != 0;
}

constexpr bool usesGlyphs(Pattern pattern) {
    return pattern == Pattern::Grid || pattern == Pattern::Staggered;
}

/// An opaque shape hides the shapes beneath it, even between the marks of its pattern.
constexpr bool isOpaque(const FillStyle& style) { return style.filled && style.color.a == 255; }

/// In world coordinates.
struct Contours {
    std::vector<Ring> rings;
    std::vector<Polyline> lines; ///< Open paths: drawn as centre lines, never filled.
};

Bounds2 boundsOf(const Contours& contours);

/// Replaces every vertex by what `move` makes of it.
void movePoints(Contours& contours, FunctionRef<Vec2(Vec2)> move);

/// Anticlockwise from the lower left.
Ring cornersOf(const Bounds2& box);

/// By the scanline's rule: a point on a left or bottom edge is inside.
bool contains(const Contours& contours, FillRule rule, Vec2 point);

/// Cheap to copy and to compare: contours are shared, and equal only if they are the same.
struct Shape {
    std::uint32_t id = 0; ///< Lasts through edits, so that a forest or a mask can name the shape.
    std::string name;
    std::shared_ptr<const Contours> contours;
    FillStyle style;

    bool operator==(const Shape&) const = default;
};

} // namespace hachure
