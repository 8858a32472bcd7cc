#include "draw/visibility/face_maker.hpp"

#include <cmath>

namespace hachure::hidden_lines {
namespace {

constexpr int clipped = 3;

struct ClipVertex {
    Vec3 at;
    int source; ///< Of the side that starts here.
    bool inked;
};

/// Sutherland–Hodgman. The cut at the eye of an orthographic view is in sight, so it is inked.
std::vector<ClipVertex> clipToGrid(std::vector<ClipVertex> polygon, const Lens& lens) {
    for (int plane = 0; plane < 5; ++plane) {
        std::vector<ClipVertex> kept;
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const ClipVertex& from = polygon[i];
            const Vec3 to = polygon[(i + 1) % polygon.size()].at;
            const double fromBy = lens.clearances(from.at)[plane];
            const double toBy = lens.clearances(to)[plane];
            if (fromBy >= 0) {
                kept.push_back(from);
                if (toBy >= 0) continue;
                kept.push_back({crossingOf(from.at, fromBy, to, toBy), clipped, plane == 0});
            } else if (toBy >= 0) {
                kept.push_back({crossingOf(to, toBy, from.at, fromBy), from.source, from.inked});
            }
        }
        polygon = std::move(kept);
    }
    return polygon;
}

} // namespace

void FaceMaker::addClipped(const std::array<Vec3, 3>& corners, unsigned inked) {
    std::vector<ClipVertex> polygon(3);
    for (int k = 0; k < 3; ++k) polygon[k] = {lens.toClip(corners[k]), k, (inked >> k & 1) != 0};
    polygon = clipToGrid(std::move(polygon), lens);
    if (!std::ranges::all_of(polygon, [&](const ClipVertex& v) { return lens.weight(v.at) > 0; })) {
        return;
    }
    const ClipVertex diagonal{.source = clipped, .inked = false};
    for (std::size_t i = 2; i < std::min<std::size_t>(polygon.size(), mostFaces + 2); ++i) {
        const ClipVertex& first = i == 2 ? polygon[0] : diagonal;
        const ClipVertex& second = polygon[i - 1];
        const ClipVertex& third = i + 1 == polygon.size() ? polygon[i] : diagonal;
        addTriangle(snapped(lens, polygon[0].at), snapped(lens, second.at),
                    snapped(lens, polygon[i].at), {first.source, second.source, third.source},
                    {(first.inked ? 1U : 0) | (second.inked ? 2U : 0) | (third.inked ? 4U : 0)});
    }
}

void FaceMaker::addWire(Vec3 from, Vec3 to) {
    const auto ends = lens.clipped(from, to);
    if (!ends) return;
    const GridVertex first = snapped(lens, (*ends)[0]);
    const GridVertex second = snapped(lens, (*ends)[1]);
    const Vec2 along(second.at - first.at);
    if (glm::length(along) < 4 * narrowest) return;
    const Vec2 middle = Vec2(first.at) + along / 2.0;
    Vec2 aside = glm::normalize(Vec2(-along.y, along.x)) * (2.0 * narrowest);
    if (glm::dot(aside, middle) > 0) aside = -aside; // Toward the centre, to stay on the grid.
    const Int2 apex = glm::clamp(Int2(middle + aside), -gridReach, gridReach);
    wire = true;
    obliquity =
        static_cast<float>(1 / std::max(glm::length(lens.towardEye((from + to) / 2.0)), 1e-30));
    addTriangle(first, second, {apex, (first.depth + second.depth) / 2},
                {clipped, clipped, clipped}, {.inked = 1});
}

} // namespace hachure::hidden_lines
