#pragma once

#include "base/grid.hpp"
#include "fill/raster/cells.hpp"

#include <array>
#include <cstdint>

namespace hachure {

/// What the shapes of a tiling have put into each pixel of a band, so that the next can take its
/// share from what is left of the ground and not from theirs.
class PixelShares {
public:
    struct alignas(64) Run {
        using Words = std::array<std::uint32_t, widestVector>;

        Words claims;  ///< The tiling in the upper half, and the share it has taken in the lower.
        Words grounds; ///< The pixel before the first of them.
        Words evens;   ///< The pixel after the last, in halves with seven more bits: red and blue,
        Words odds;    ///< and green and alpha.
    };

    explicit PixelShares(Rect band)
        : corner_(band.min.x / widestVector, band.min.y),
          runs_({band.size().y, band.max.x / widestVector + 1 - corner_.x}) {}

    /// That which holds a pixel.
    [[nodiscard]] Run& at(int x, int y) {
        return runs_[y - corner_.y, x / widestVector - corner_.x];
    }

private:
    Int2 corner_;
    Grid<Run> runs_; ///< In upright strips.
};

} // namespace hachure
