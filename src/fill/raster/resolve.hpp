#pragma once

#include "base/color.hpp"
#include "fill/raster/bits.hpp"
#include "fill/raster/cells.hpp"
#include "fill/raster/finished.hpp"
#include "fill/raster/pixel_shares.hpp"
#include "fill/raster/seams.hpp"
#include "fill/shape.hpp"

#include <cstdint>

namespace hachure {

/// A grid that covers part of the view, addressed by the view's pixels. It is read and written a
/// whole vector at a time, so it begins and ends on multiples of widestVector.
template <class T>
struct Layer {
    Layer() = default;
    explicit Layer(Rect part) : corner(alignedDown(part.min.x), part.min.y) {
        grid = Grid<T>(Int2(alignedDown(part.max.x) + widestVector, part.max.y) - corner);
    }

    [[nodiscard]] T* at(int x, int y) { return &grid[Int2(x, y) - corner]; }
    [[nodiscard]] const T* at(int x, int y) const { return &grid[Int2(x, y) - corner]; }

    Int2 corner{0};
    Grid<T> grid;
};

/// What the covered pixels become.
struct Ink {
    Rgba8 color;
    const Layer<std::uint8_t>* pattern = nullptr; ///< If any, the colour shows only where it is.
    const Layer<Rgba8>* backdrop = nullptr;       ///< If any, it replaces what the colour lets by.

    /// If any, aliased pixels that are finished are left alone, and newly painted ones join them.
    Finished* finished = nullptr;

    /// For an anti-aliased shape that shares edges with others.
    Tiling tiling = Tiling::None;
    PixelShares* shares = nullptr;
};

/// These blend `ink` by the coverage, and clear what they read. Other threads may be painting
/// `target` outside the window's rows.
void resolve(Cells& cells, FillRule rule, const Ink& ink, Picture& target);
void resolve(Bits& bits, const Ink& ink, Picture& target);
void resolveTile(Cells& cells, FillRule rule, const Ink& ink, Picture& target);

struct Exposure {
    bool shows = false;        ///< The shape touches a pixel that was not finished.
    std::int64_t finished = 0; ///< How many pixels it was the first to cover fully.
};

/// This paints nothing, but adds the fully covered pixels to `finished`.
Exposure resolve(Cells& cells, FillRule rule, Finished& finished);

/// These store the coverage. The window's sides must lie on multiples of widestVector.
void resolve(Cells& cells, Layer<std::uint8_t>& coverage);
void resolve(Bits& bits, Layer<std::uint8_t>& coverage);

} // namespace hachure
