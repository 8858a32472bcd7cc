#pragma once

#include "fill/bit_mask.hpp"
#include "fill/raster/cells.hpp"

#include <cstdint>
#include <vector>

namespace hachure {

/// A bit for each pixel of a window. Each crossing toggles one, and a running XOR along the row
/// then pairs the crossings without sorting them. Between begin() and resolve(), either toggle or
/// set, but not both.
class Bits {
public:
    static constexpr int mostRows = 64;
    static constexpr int rowsAtOnce = 16; ///< The most that are read as one vector.
    static constexpr int stripsAtOnce = 64 / rowsAtOnce;

    /// Moves the window. The bits must be clear, as resolve() leaves them.
    void begin(Rect window) {
        window_ = window;
        left_ = alignedDown(window.min.x);
        toggled_ = false;
        const std::size_t needed = std::size_t{mostRows} * (stripCount() + stripsAtOnce);
        if (words_.size() < needed) words_.assign(2 * needed, 0);
    }

    /// The first `count` of `bits`, each in the word of that index. So that the loop's end is easy
    /// to foresee, it runs on through up to rowsAtOnce more, which must be harmless.
    void toggle(std::span<const std::int32_t> indices, std::span<const std::int32_t> bits,
                std::size_t count) {
        toggled_ = true;
        std::uint16_t* const words = words_.data();
        for (std::size_t first = 0; first < count; first += rowsAtOnce) {
#pragma GCC unroll 16
            for (std::size_t i = 0; i < rowsAtOnce; ++i)
                words[indices[first + i]] ^= bits[first + i];
        }
    }

    /// The span must be in the window.
    void toggle(Span span) {
        toggled_ = true;
        for (const int x : {span.begin, span.end}) wordAt({x, span.y}) ^= 1U << (x % widestVector);
    }

    void set(Int2 pixel) { wordAt(pixel) |= 1U << (pixel.x % widestVector); }

    [[nodiscard]] Rect window() const { return window_; }
    [[nodiscard]] bool toggled() const { return toggled_; }
    [[nodiscard]] int stripCount() const { return (window_.max.x - left_) / widestVector + 1; }

    /// A word holds widestVector pixels. They lie in upright strips of mostRows words, from the
    /// column alignedDown(window().min.x), so that neighbouring rows make a vector.
    [[nodiscard]] std::uint16_t* words() { return words_.data(); }

private:
    std::uint16_t& wordAt(Int2 pixel) {
        return words_[(pixel.x - left_) / widestVector * mostRows + pixel.y - window_.min.y];
    }

    Rect window_;
    int left_ = 0;
    bool toggled_ = false;
    std::vector<std::uint16_t, CellAllocator<std::uint16_t>> words_;
};

} // namespace hachure
