#include "scene/solids/facets.hpp"

#include <cmath>
#include <numbers>

namespace hachure {

Facets lathe(std::span<const Latitude> profile, int segments) {
    Facets facets;
    for (const Latitude& latitude : profile) {
        for (int i = 0; i < segments; ++i) {
            const double angle = 2 * std::numbers::pi * i / segments;
            facets.positions.emplace_back(latitude.radius * Vec2(std::cos(angle), std::sin(angle)),
                                          latitude.z);
        }
    }
    const auto vertex = [&](std::size_t ring, int i) {
        return ring * segments + (profile[ring].radius > 0 ? i % segments : 0);
    };
    for (std::size_t ring = 1; ring < profile.size(); ++ring) {
        for (int i = 0; i < segments; ++i) {
            const std::size_t low = vertex(ring - 1, i);
            const std::size_t nextLow = vertex(ring - 1, i + 1);
            const std::size_t high = vertex(ring, i);
            const std::size_t nextHigh = vertex(ring, i + 1);
            if (low != nextLow) facets.triangles.emplace_back(low, nextLow, nextHigh);
            if (high != nextHigh) facets.triangles.emplace_back(low, nextHigh, high);
        }
        facets.patches.resize(facets.triangles.size(), profile[ring].patch);
    }
    return facets;
}

} // namespace hachure
