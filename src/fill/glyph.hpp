#pragma once

#include "fill/shape.hpp"

#include <vector>

namespace hachure {

std::vector<std::string_view> glyphNames();

/// Anticlockwise round the origin, filling a square of this side. `stem` is the thickness of a bar
/// and of a cross's arms.
Ring glyphOutline(Glyph glyph, double side, double stem);

/// What a pen draws: the closed outline, or the centre lines of a bar or a cross.
std::vector<Polyline> glyphStrokes(Glyph glyph, double side);

/// Anticlockwise, with this many vertices.
Ring ellipse(Vec2 center, Vec2 radii, int vertices);

} // namespace hachure
