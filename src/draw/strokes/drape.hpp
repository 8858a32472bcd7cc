#pragma once

#include "draw/visibility/sight.hpp"

namespace hachure::hidden_lines {

enum class Reach : std::uint8_t { InSight, HiddenToo };

/// Lays lines that are given in a terrain's sample coordinates onto its triangles.
class Drape {
public:
    Drape(const Sight& sight, const Part& part, Reach reach);

    [[nodiscard]] const Terrain& terrain() const { return *part_.terrain; }
    [[nodiscard]] const Lens& lens() const { return sight_.lens(); }

    /// From sample coordinates and a stored height to the world.
    [[nodiscard]] const Mat4& toWorld() const { return toWorld_; }

    /// Appends what is within reach of `plan`, on the grid.
    void lay(std::span<const Vec2> plan, std::vector<Polyline>& strokes) const;

private:
    void layInTriangle(Segment plan, std::vector<Polyline>& strokes, std::size_t firstOwn) const;

    Sight sight_;
    const Part& part_;
    Reach reach_;
    Mat4 toWorld_;
};

} // namespace hachure::hidden_lines
