#pragma once

#include "terrain/terrain.hpp"

#include <array>
#include <cstdint>

namespace hachure {

/// The highest sample in each square of 2^level cells, rim included, or -infinity among voids.
/// All levels together take a twelfth of the heights' memory.
class TerrainPyramid {
public:
    static constexpr int lowestLevel = 2;
    static constexpr int highestLevel = 9;
    static constexpr int levels = highestLevel - lowestLevel + 1;
    static constexpr int floorLevel = 5;

    /// For rays under the ground, which are rare enough to be served by one level.
    struct Floor {
        float lowest = 0;
        bool hasVoid = false;
    };

    explicit TerrainPyramid(const Heights& heights);

    void update(const Heights& heights, Rect samples);

    [[nodiscard]] const float& ceiling(int level, Int2 cell) const {
        return ceilings_[index(level, cell >> level)];
    }
    [[nodiscard]] Floor floor(Int2 cell) const { return floors_[cell >> floorLevel]; }

    [[nodiscard]] float lowest() const;
    [[nodiscard]] float highest() const;
    [[nodiscard]] std::size_t bytes() const;

    /// Level after level from the lowest, each in rows with no gaps.
    [[nodiscard]] std::span<const float> ceilings() const { return ceilings_; }
    [[nodiscard]] const std::array<std::int32_t, levels>& levelStarts() const { return starts_; }

private:
    [[nodiscard]] Int2 squares(int level) const { return (lastCell_ >> level) + 1; }
    [[nodiscard]] int index(int level, Int2 square) const {
        return starts_[level - lowestLevel] + square.y * squares(level).x + square.x;
    }
    void readBand(const Heights& heights, Rect cells);
    void mergeInto(int level, Rect cells);

    Int2 lastCell_;
    std::array<std::int32_t, levels> starts_{};
    std::vector<float, CellAllocator<float>> ceilings_;
    Grid<Floor> floors_;
};

} // namespace hachure
