#pragma once

#include "fill/raster/bits.hpp"
#include "fill/raster/cells.hpp"
#include "fill/raster/pieces.hpp"

#include <span>

// What is done to every vertex and side of a piece, a vector of them at a time.
namespace hachure {

/// Sets whether the piece is far, and the pixels of `area` that it comes within `margin` of, as
/// pixelsTouched() does. NaN is passed over, unless it comes first.
void measurePiece(Piece& piece, const ToPixels& toPixels, double margin, const Bounds2& area);

/// Toggles the first pixel on or right of each place where a side crosses a row of centres. The
/// piece must not be far.
void toggleCrossings(const Piece& piece, const ToPixels& toPixels, Bits& bits);

/// Cells::add() for each side. The piece must not be far.
void addSides(const Piece& piece, const ToPixels& toPixels, Cells& cells);

/// For each side of a ring that is not empty, the closing one first, a number that depends only on
/// its line among the points (world - origin) * scale. There must be room for one before them and
/// widestVector after.
void hashLines(std::span<const Vec2> ring, Vec2 origin, Vec2 scale, std::uint32_t* hashes);

} // namespace hachure
