#include "draw/model/tessellation.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace hachure::hidden_lines {
namespace {

constexpr std::uint8_t groundPatch = 1;

void addGround(Surface& surface, const Terrain& terrain, double base) {
    const Heights& heights = terrain.heights;
    const int rim = 2 * (heights.width() + heights.height());
    surface.positions.reserve(heights.cells().size() + rim);
    surface.triangles.reserve(2 * heights.cells().size() + 3 * rim);
    const auto width = static_cast<Index>(heights.width());
    surface.positions.resize(heights.cells().size());
    surface.triangles.resize(std::size_t{2} * (width - 1) * (heights.height() - 1));
    const auto unlessVoid = [cells = heights.cells()](glm::uvec3 v) {
        return std::isnan(cells[v.x] + cells[v.y] + cells[v.z]) ? glm::uvec3(v.x) : v;
    };
    parallelFor(heights.height(), [&](int y) {
        for (int x = 0; x < heights.width(); ++x) {
            const double z = heights[x, y] * terrain.frame.heightScale;
            surface.positions[y * width + x] = {Vec2(x, y) * terrain.frame.cell,
                                                std::isnan(z) ? base : z};
        }
        if (y + 1 == heights.height()) return;
        glm::uvec3* next = surface.triangles.data() + std::size_t{2} * y * (width - 1);
        for (Index corner = y * width; corner + 1 < (y + 1) * width; ++corner) {
            *next++ = unlessVoid({corner, corner + 1, corner + width + 1});
            *next++ = unlessVoid({corner, corner + width + 1, corner + width});
        }
    });
    surface.patches.assign(surface.triangles.size(), groundPatch);
}

/// Calls `visit` with the ends of each side that has ground on its left and none on its right.
void forEachRimSide(const Surface& surface, Int2 cells, auto visit) {
    const auto present = [&](Int2 cell, int half) {
        if (!Rect{{0, 0}, cells}.contains(cell)) return false;
        const glm::uvec3 v = surface.triangles[2 * (cell.y * cells.x + cell.x) + half];
        return v.x != v.y;
    };
    constexpr std::array<std::array<Int2, 3>, 2> across{
        {{{{0, -1}, {1, 0}, {0, 0}}}, {{{0, 0}, {0, 1}, {-1, 0}}}}};
    for (Int2 cell(0); cell.y < cells.y; ++cell.y) {
        for (cell.x = 0; cell.x < cells.x; ++cell.x) {
            for (int half = 0; half < 2; ++half) {
                if (!present(cell, half)) continue;
                const glm::uvec3 v = surface.triangles[2 * (cell.y * cells.x + cell.x) + half];
                for (int k = 0; k < 3; ++k) {
                    if (!present(cell + across[half][k], 1 - half)) visit(v[k], v[nextCorner(k)]);
                }
            }
        }
    }
}

} // namespace

Surface terrainSurface(const Terrain& terrain, double base) {
    Surface surface;
    addGround(surface, terrain, base);
    const std::size_t groundTriangles = surface.triangles.size();
    const Int2 cells = terrain.heights.size() - 1;

    std::vector<Index> feet(surface.positions.size(), none);
    const auto foot = [&](Index top) {
        if (feet[top] == none) {
            feet[top] = static_cast<Index>(surface.positions.size());
            surface.positions.emplace_back(Vec2(surface.positions[top]), base);
        }
        return feet[top];
    };
    std::vector<std::pair<Index, Index>> rim;
    forEachRimSide(surface, cells, [&](Index a, Index b) { rim.emplace_back(a, b); });
    for (const auto& [a, b] : rim) {
        surface.triangles.emplace_back(b, a, foot(a));
        surface.triangles.emplace_back(b, foot(a), foot(b));
    }

    const auto absent = [](glm::uvec3 v) { return v.x == v.y; };
    if (std::ranges::none_of(surface.triangles, absent)) {
        const auto middle = static_cast<Index>(surface.positions.size());
        surface.positions.emplace_back(Vec2(cells) * terrain.frame.cell / 2.0, base);
        for (const auto& [a, b] : rim) surface.triangles.emplace_back(foot(b), foot(a), middle);
    } else {
        for (std::size_t triangle = 0; triangle < groundTriangles; ++triangle) {
            const glm::uvec3 v = surface.triangles[triangle];
            if (!absent(v)) surface.triangles.emplace_back(foot(v.z), foot(v.y), foot(v.x));
        }
    }
    surface.patches.resize(surface.triangles.size(), 0);
    stitch(surface);
    // Heights are floats, and a lake may be meant to lie exactly on some of them.
    surface.precision = 0x1p-23 * std::max(std::abs(base), std::abs(surface.bounds.max.z));
    return surface;
}

} // namespace hachure::hidden_lines
