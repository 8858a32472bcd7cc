#pragma once

#include "scene/camera.hpp"
#include "trace/terrain/hit.hpp"
#include "trace/terrain/pyramid.hpp"

#include <cmath>

namespace hachure {

/// A triangle of the terrain, with the prism beneath it.
struct Prism {
    using Face = TerrainHit::Face;

    Int2 cell{0};
    bool northWest = false;

    /// The prism on the other side of an upright face, which may lie off the grid.
    [[nodiscard]] Prism across(Face face) const {
        const Int2 step(int{face == Face::East} - int{face == Face::West},
                        int{face == Face::North} - int{face == Face::South});
        return {cell + step, !northWest};
    }

    /// The corner that is not on the diagonal.
    [[nodiscard]] Int2 elbow() const { return cell + (northWest ? Int2(0, 1) : Int2(1, 0)); }
};

/// A prism's top: its height over the cell's south-west corner and its rise across the cell.
struct Slope {
    double height = 0;
    Vec2 rise{0};

    [[nodiscard]] bool present() const { return !std::isnan(rise.x + rise.y); }
    [[nodiscard]] double at(Vec2 inCell) const { return height + glm::dot(rise, inCell); }
};

/// The terrain as rays cross it: x and y count cells, and z is the stored height.
struct TerrainGrid {
    const Heights& heights;
    const TerrainPyramid& pyramid;
    Vec3 unit;  ///< One step along each axis, in the terrain's coordinates.
    Int2 cells; ///< Along x and y.
    double base;
    double top;   ///< A little above the highest sample.
    double slack; ///< More than the rounding error of a ray's height in single precision.

    [[nodiscard]] bool holds(Int2 cell) const { return Rect{{0, 0}, cells}.contains(cell); }

    [[nodiscard]] Slope slope(Prism prism) const {
        const double southWest = heights[prism.cell];
        const double elbow = heights[prism.elbow()];
        const Vec2 rise(elbow - southWest, heights[prism.cell + 1] - elbow);
        return {southWest, prism.northWest ? Vec2(rise.y, rise.x) : rise};
    }

    [[nodiscard]] std::int32_t number(Prism prism) const {
        return 2 * (prism.cell.y * heights.width() + prism.cell.x) + int{prism.northWest};
    }

    [[nodiscard]] Prism prism(std::int32_t number) const {
        return {{number / 2 % heights.width(), number / 2 / heights.width()}, number % 2 == 1};
    }
};

/// One ray in double precision, through every case: walls, base, voids and a start inside.
TerrainHit walkTerrain(const TerrainGrid& grid, const Ray& ray, double reach);

TerrainSurface terrainSurface(const TerrainGrid& grid, const Ray& ray, const TerrainHit& hit);

/// Many rays, one to a vector lane. `hits` and `blocked` are as in TerrainTracer.
void streamNearest(const TerrainGrid& grid, std::span<const Ray> rays, std::span<TerrainHit> hits);
void streamBlocked(const TerrainGrid& grid, std::span<const Ray> rays,
                   std::span<const double> reaches, std::span<std::uint8_t> blocked);

} // namespace hachure
