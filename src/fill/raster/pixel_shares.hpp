#pragma once

#include "fill/raster/cells.hpp"

#include <array>
#include <cstdint>
#include <vector>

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

    explicit PixelShares(Rect band) : band_(band), strips_(band.max.x / widestVector + 1) {}

    /// That which holds a pixel.
    [[nodiscard]] Run& at(int x, int y) {
        std::vector<Run>& strip = strips_[x / widestVector];
        if (strip.empty()) [[unlikely]]
            strip.resize(band_.size().y);
        return strip[y - band_.min.y];
    }

private:
    Rect band_;
    std::vector<std::vector<Run>> strips_; ///< Upright, and made when an edge first passes.
};

} // namespace hachure
