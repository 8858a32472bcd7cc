#pragma once

#include "base/grid.hpp"
#include "fill/raster/bits.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

namespace hachure {

/// A bit for each pixel of a band that an opaque shape has covered, so that nothing beneath can
/// change it. The words lie in upright strips, as those of Bits do.
class Finished {
public:
    explicit Finished(Rect band)
        : bottom_(band.min.y),
          words_({band.size().y + widestVector, band.max.x / widestVector + Bits::stripsAtOnce}) {}

    /// The word of a pixel. Those of the rows above follow, with a vector to spare.
    [[nodiscard]] std::uint16_t* at(int x, int y) { return &words_[y - bottom_, x / widestVector]; }
    [[nodiscard]] int stride() const { return words_.width(); } ///< From one strip to the next.

    /// From the first to the last strip in which the window has a pixel that is not finished.
    [[nodiscard]] Columns openIn(Rect window) const {
        if (window.empty()) return {0, 0};
        Columns open{alignedDown(window.min.x), alignedDown(window.max.x - 1) + widestVector};
        while (!open.empty() && covers(window, open.begin)) open.begin += widestVector;
        while (!open.empty() && covers(window, open.end - widestVector)) open.end -= widestVector;
        return open;
    }

private:
    /// The window's part of the strip that begins at `x`.
    [[nodiscard]] bool covers(Rect window, int x) const {
        std::uint16_t common = UINT16_MAX;
        for (const std::uint16_t word :
             words_.row(x / widestVector).subspan(window.min.y - bottom_, window.size().y)) {
            common &= word;
        }
        const unsigned within = (1U << std::min(window.max.x - x, widestVector)) -
                                (1U << std::max(window.min.x - x, 0));
        return (common & within) == within;
    }

    int bottom_;
    Grid<std::uint16_t> words_;
};

} // namespace hachure
