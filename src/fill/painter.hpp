#pragma once

#include "base/sheet.hpp"
#include "fill/artwork.hpp"

#include <cstdint>
#include <span>

namespace hachure {

/// The whole artwork at the sheet's own pixels. Throws UsageError for a pattern that pixels cannot
/// show, and Error past the limit on marks.
Picture paint(const Artwork& artwork, const Sheet& sheet);

/// The same over an opaque `ground` of the sheet's size, in place of the artwork's background.
void paintOver(const Artwork& artwork, const Sheet& sheet, Picture& ground);

/// How many of the sheet's pixels show any of a shape or a seed fill, whatever its colour. It
/// paints again, so it belongs with a command's figures and not with its work.
std::int64_t paintedPixels(const Artwork& artwork, const Sheet& sheet);

/// Paints the shapes over `area` of `target`, whose pixels are those of `view` and are opaque or
/// premultiplied. Patterns stay fixed to `sheet`, and are a flat tone where the view is too coarse
/// to show them.
void paintShapes(const Artwork& artwork, const Sheet& sheet, const Sheet& view, Rect area,
                 Picture& target);

/// Anti-aliased lines of `width` pixels over an opaque `target`, whose pixels are those of `view`.
/// A line thinner than a pixel is fainter.
void paintPolylines(std::span<const Polyline> lines, Rgba8 color, double width, const Sheet& view,
                    Picture& target);

} // namespace hachure
