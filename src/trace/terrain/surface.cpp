#include "trace/terrain/grid.hpp"

namespace hachure {
namespace {

using Face = TerrainHit::Face;

/// The rise per cell at a sample: between its two neighbours, or toward the one that it has.
Vec2 riseAt(const Heights& heights, Int2 sample) {
    const double here = heights[sample];
    const auto along = [&](int position, int count, std::ptrdiff_t stride) {
        const float* self = &heights[sample];
        const double before = position > 0 ? here - self[-stride] : std::nan("");
        const double after = position + 1 < count ? self[stride] - here : std::nan("");
        if (!std::isnan(before + after)) return (before + after) / 2;
        if (!std::isnan(before)) return before;
        return std::isnan(after) ? 0 : after;
    };
    return {along(sample.x, heights.width(), 1),
            along(sample.y, heights.height(), heights.width())};
}

Vec3 normalOfRise(Vec2 rise, Vec3 unit) {
    return glm::normalize(Vec3(-rise * Vec2(unit.y, unit.x) * unit.z, unit.x * unit.y));
}

/// The nearest point of the prism's triangle, more or less.
Vec2 intoTriangle(Vec2 inCell, bool northWest) {
    inCell = glm::clamp(inCell, 0.0, 1.0);
    return (inCell.y > inCell.x) == northWest ? inCell : Vec2((inCell.x + inCell.y) / 2);
}

/// Moves `inCell` onto the wall, and returns the wall's normal.
Vec3 ontoWall(Face face, Prism prism, Vec3 unit, Vec2& inCell) {
    switch (face) {
    case Face::West: inCell.x = 0; return {-1, 0, 0};
    case Face::East: inCell.x = 1; return {1, 0, 0};
    case Face::South: inCell.y = 0; return {0, -1, 0};
    case Face::North: inCell.y = 1; return {0, 1, 0};
    default:
        inCell = Vec2((inCell.x + inCell.y) / 2);
        return glm::normalize(Vec3(unit.y, -unit.x, 0)) * (prism.northWest ? 1.0 : -1.0);
    }
}

} // namespace

TerrainSurface terrainSurface(const TerrainGrid& grid, const Ray& ray, const TerrainHit& hit) {
    const Prism prism = grid.prism(hit.triangle);
    const Slope slope = grid.slope(prism);
    const Vec3 reached = ray.at(hit.distance) / grid.unit;
    Vec2 inCell = intoTriangle(Vec2(reached) - Vec2(prism.cell), prism.northWest);
    double height = reached.z;

    TerrainSurface surface;
    if (hit.face == Face::Top) {
        height = slope.at(inCell);
        const double northEast = std::min(inCell.x, inCell.y);
        const double elbow = std::abs(inCell.x - inCell.y);
        const Vec2 rise = (1 - northEast - elbow) * riseAt(grid.heights, prism.cell) +
                          elbow * riseAt(grid.heights, prism.elbow()) +
                          northEast * riseAt(grid.heights, prism.cell + 1);
        surface.normal = normalOfRise(slope.rise, grid.unit);
        surface.smoothNormal = normalOfRise(rise, grid.unit);
    } else if (hit.face == Face::Base) {
        height = grid.base;
        surface.normal = surface.smoothNormal = {0, 0, -1};
    } else {
        surface.normal = surface.smoothNormal = ontoWall(hit.face, prism, grid.unit, inCell);
    }
    surface.point = Vec3(Vec2(prism.cell) + inCell, height) * grid.unit;

    // A ray's start is rounded to single precision: its height, and its place within the cell.
    const double heightError = std::abs(height) + std::abs(slope.rise.x) + std::abs(slope.rise.y);
    surface.clearance =
        0x1p-21 * glm::dot(glm::abs(surface.normal), grid.unit * Vec3(1, 1, heightError)) +
        0x1p-36 * grid.slack * grid.unit.z;
    return surface;
}

} // namespace hachure
