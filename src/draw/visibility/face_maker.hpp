#pragma once

#include "draw/visibility/faces.hpp"

namespace hachure::hidden_lines {

struct GridVertex {
    Int2 at;
    double depth;
};

/// Faces up to this many steps wide count as edge-on.
constexpr int narrowest = 16;

/// For a point on the grid, in clip coordinates.
inline GridVertex snapped(const Lens& lens, Vec3 clip) {
    constexpr double reach = gridReach;
    const Vec2 at = glm::clamp(Vec2(clip) / lens.weight(clip), -reach, reach);
    return {Int2(at + (reach + 0.5)) - gridReach, lens.depth(clip)};
}

/// Twice the signed area, or 0 if the triangle is too narrow for snapping to have kept its plane.
inline std::int64_t soundArea(Int2 a, Int2 b, Int2 c) {
    const std::int64_t area = lineThrough(a, b).at(c);
    if (std::abs(area) > std::int64_t{narrowest} * 2 * gridReach) return area;
    const Int2 size = glm::max(a, glm::max(b, c)) - glm::min(a, glm::min(b, c));
    return std::abs(area) > std::int64_t{narrowest} * std::max(size.x, size.y) ? area : 0;
}

/// A bit for each side of a triangle.
struct SideMasks {
    unsigned inked;
    unsigned folded = 0;
    unsigned bare = 7;
};

/// Turns one facet into faces.
struct FaceMaker {
    /// Clipping leaves at most eight corners.
    static constexpr int mostFaces = 6;

    const Lens& lens;
    Face* next; ///< Where to write.
    Index facet;
    float precision;
    float obliquity;
    bool back;
    bool wire = false;

    /// The sources and masks are for the sides in the given order, which may run either way round.
    [[gnu::always_inline]] void addTriangle(const GridVertex& a, const GridVertex& b,
                                            const GridVertex& c, std::array<int, 3> sources,
                                            SideMasks masks) {
        const std::int64_t area = soundArea(a.at, b.at, c.at);
        if (area == 0) return;
        const bool reversed = area < 0;
        const auto inOrder = [&](unsigned mask) {
            return reversed ? (mask >> 2 | (mask & 2) | mask << 2) & 7 : mask;
        };
        const Vec2 u(b.at - a.at);
        const Vec2 v(c.at - a.at);
        const double riseU = b.depth - a.depth;
        const double riseV = c.depth - a.depth;
        Face& face = *next++;
        face.corners = {a.at, (reversed ? c : b).at, (reversed ? b : c).at};
        face.depth = a.depth;
        face.gradient =
            Vec2(riseU * v.y - riseV * u.y, riseV * u.x - riseU * v.x) / static_cast<double>(area);
        face.precision = precision;
        face.obliquity = obliquity;
        face.facet = facet;
        face.sources = sources[reversed ? 2 : 0] | sources[1] << 2 | sources[reversed ? 0 : 2] << 4;
        face.inked = inOrder(masks.inked);
        face.open = inOrder(masks.folded | masks.bare);
        face.bare = masks.bare != 0;
        face.back = back;
        face.wire = wire;
    }

    /// For a facet that reaches beyond the grid.
    void addClipped(const std::array<Vec3, 3>& corners, unsigned inked);

    void addWire(Vec3 from, Vec3 to);
};

} // namespace hachure::hidden_lines
