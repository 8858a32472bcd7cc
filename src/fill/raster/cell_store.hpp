#pragma once

#include "base/grid.hpp"
#include "fill/raster/edge_walk.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace hachure {

/// Cells for several small windows, one above another, or for one large one. Their sides are walked
/// together, since those of one small shape leave most lanes of a vector empty. Cells are clear
/// when they are taken, and must be so when they are given back.
class CellStore {
public:
    [[nodiscard]] bool hasRoomFor(Int2 size) const {
        constexpr int mostCells = 10'000; // Few enough to stay in the nearest cache.
        return rows_ == 0 || (size.x <= stride_ && (rows_ + size.y) * stride_ <= mostCells);
    }

    /// There must be room. Returns the first of the rows.
    int take(Int2 size) {
        constexpr int leastStride = 80;
        if (rows_ == 0) stride_ = std::max(size.x, leastStride);
        rows_ += size.y;
        const auto needed = static_cast<std::size_t>(stride_) * rows_;
        if (cells_.size() < needed) cells_.resize(needed, 0);
        return rows_ - size.y;
    }

    void giveBackFrom(int row) { rows_ = row; }

    [[nodiscard]] int stride() const { return stride_; }
    [[nodiscard]] std::uint32_t* row(int index) {
        return cells_.data() + std::ptrdiff_t{stride_} * index;
    }
    [[nodiscard]] EdgeQueue& queue() { return queue_; }

    void walk() {
        if (queue_.count == 0) return;
        walkEdges(queue_, cells_.data(), stride_);
        queue_.count = 0;
    }
    void walkIfFull() {
        if (queue_.count >= EdgeQueue::enough) walk();
    }

private:
    EdgeQueue queue_;
    std::vector<std::uint32_t, CellAllocator<std::uint32_t>> cells_;
    int stride_ = 0;
    int rows_ = 0;
};

} // namespace hachure
