#pragma once

#include "base/function_ref.hpp"
#include "base/sheet.hpp"
#include "fill/artwork.hpp"
#include "fill/bit_mask.hpp"
#include "fill/edge.hpp"

#include <span>
#include <vector>

namespace hachure {

struct Crossing {
    double x = 0;   ///< In pixel coordinates.
    int column = 0; ///< The first pixel on or right of it.
    int winding = 0;
};

/// A scanline as the scan leaves it.
struct ScanRow {
    int y = 0;
    std::span<const Crossing> crossings; ///< From left to right.
    std::span<const Span> spans;
    std::span<const Edge> active; ///< In the order of the crossings; the edge table's alone.
};

std::vector<Edge> edgesOf(std::span<const Ring> rings, const Sheet& sheet);

/// Visits each row from the lowest edge to the highest, with its spans cut to `window`.
void scanRows(std::vector<Edge> edges, ScanMethod method, FillRule rule, Rect window,
              FunctionRef<void(const ScanRow&)> visit);

/// The runs of the sheet's pixels whose centres are inside, from the bottom up.
void forEachSpan(const Contours& contours, FillRule rule, const Sheet& sheet,
                 FunctionRef<void(Span)> visit);

} // namespace hachure
