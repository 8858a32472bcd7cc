#pragma once

#include "base/geometry.hpp"
#include "fill/raster/cell_store.hpp"

#include <algorithm>
#include <climits>
#include <cstdint>

namespace hachure {

/// Windows begin on a multiple of this many pixels, so that their vectors lie on cache lines.
constexpr int widestVector = 16;

constexpr int alignedDown(int x) { return x / widestVector * widestVector; }

/// From `begin` up to, but not including, `end`.
struct Columns {
    int begin = 0;
    int end = INT_MAX;

    [[nodiscard]] bool empty() const { return begin >= end; }
};

/// What an outline leaves in a window of pixels: in each cell, how much the covered area, signed
/// by the winding, changes from the pixel below. Summing upwards takes one addition for a whole
/// vector of pixels. Sums wrap, which the even-odd rule does not notice.
class Cells {
public:
    static constexpr int fractionBits = EdgeQueue::fractionBits;
    static constexpr std::uint32_t full = 1U << fractionBits;

    static constexpr int longestSide = EdgeQueue::longest - 1;

    /// Rows above the window that an edge may write.
    static constexpr int spareRows = 2;

    /// What a window takes of a store.
    static Int2 sizeFor(Rect window) {
        return {alignedDown(window.max.x + 1) + widestVector - alignedDown(window.min.x),
                1 + window.size().y + spareRows};
    }
    /// Coverage is worked out only in the `wanted` columns, which begin and end on whole vectors,
    /// and there it is the same to the last bit as if all were wanted.
    Cells(CellStore& store, Rect window, Columns wanted);

    /// A side of a closed outline, with its ends within Edge::reach.
    void add(Vec2 from, Vec2 to) {
        from -= corner_;
        to -= corner_;
        const Vec2 least = glm::min(from, to);
        const Vec2 most = glm::max(from, to);
        if (most.y < 0 || least.y >= box_.max.y) return;
        const Vec2 beyond = glm::max(glm::max(box_.min - least, most - box_.max),
                                     most - least - double{longestSide});
        if (std::max(beyond.x, beyond.y) > 0) return addCut(from, to);
        enqueue(from, to);
    }

    [[nodiscard]] Rect window() const { return window_; }

    /// For adding many sides at once: those that lie in box() when measured from corner(), and are
    /// no longer than longestSide, may be put on the store's queue directly, higher by lift().
    [[nodiscard]] Vec2 corner() const { return corner_; }
    [[nodiscard]] const Bounds2& box() const { return box_; }
    [[nodiscard]] Columns wanted() const { return wanted_; } ///< From corner() too.
    [[nodiscard]] std::int32_t lift() const { return (bottom_ + 1) << fractionBits; }
    [[nodiscard]] CellStore& store() const { return *store_; }

    /// Brings the cells up to date, and returns what their sums start from: the coverage along the
    /// window's bottom, from the column alignedDown(window().min.x). The window's rows follow it at
    /// the store's stride. The caller clears them all.
    [[nodiscard]] std::uint32_t* finish();

    /// With those of any later window.
    void giveBack() { store_->giveBackFrom(bottom_); }

private:
    static std::int32_t toFixed(double value) {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is a call.
        return static_cast<std::int32_t>(value * full + 0.5);
    }

    void enqueue(Vec2 from, Vec2 to) {
        EdgeQueue& queue = store_->queue();
        const int i = queue.count;
        queue.fromX[i] = toFixed(from.x);
        queue.fromY[i] = toFixed(from.y) + lift();
        queue.toX[i] = toFixed(to.x);
        queue.toY[i] = toFixed(to.y) + lift();
        queue.count += static_cast<int>(std::max(from.x, to.x) >= wanted_.begin) &
                       static_cast<int>(std::min(from.x, to.x) <= wanted_.end);
        store_->walkIfFull();
    }
    void addCut(Vec2 from, Vec2 to);
    void crossBottom(double x, int sign);

    CellStore* store_;
    Rect window_;
    Vec2 corner_;
    Bounds2 box_; ///< The window, from the corner.
    Columns wanted_;
    int bottom_; ///< The store's row for how the coverage changes along the window's bottom.
    bool bottomCrossed_ = false;
};

} // namespace hachure
