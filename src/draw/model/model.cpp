#include "draw/model/model.hpp"

#include "base/error.hpp"
#include "draw/model/placement.hpp"
#include "scene/bounds.hpp"

#include <algorithm>
#include <cmath>

namespace hachure::hidden_lines {
namespace {

/// Calls `body` with each owner and each index within it, where owner i holds the items from
/// `starts[i]` up to the next start.
void forEachItem(const std::vector<Index>& starts, auto body) {
    forEachBlock(starts.back(), [&](Index begin, Index end) {
        std::size_t owner = std::ranges::upper_bound(starts, begin) - starts.begin() - 1;
        for (Index item = begin; item < end; ++item) {
            while (item >= starts[owner + 1]) ++owner;
            body(owner, item - starts[owner]);
        }
    });
}

void measure(Part& part, const Surface& surface, const Scene& scene) {
    part.bounds = transformBounds(part.toWorld, surface.bounds);
    const double size = glm::length(part.bounds.min) + glm::length(part.bounds.max);
    if (!(size < 1e60)) {
        fail("object {} (\"{}\") is too large to draw", part.object + 1,
             scene.objects[part.object].name);
    }
    part.precision = surface.precision * stretchOf(part.toWorld) + doublePrecision * size;
}

void setDirection(Facet& facet, const std::array<Vec3, 3>& corners, double precision) {
    const Vec3 a = corners[1] - corners[0];
    const Vec3 b = corners[2] - corners[0];
    const Vec3 normal = glm::cross(a, b);
    const double area = glm::length(normal);
    const double longest = std::sqrt(std::max(std::max(dot(a, a), dot(b, b)), dot(a - b, a - b)));
    const double perArea = area > 0 ? 1 / area : 0;
    facet.normal = normal * perArea;
    facet.area = static_cast<float>(std::min(area / 2, 1e37));
    facet.wobble =
        static_cast<float>(area > precision * longest ? precision * longest * perArea : 1);
}

Shell mirrored(Shell shell) {
    if (shell == Shell::Outward) return Shell::Inward;
    return shell == Shell::Inward ? Shell::Outward : shell;
}

} // namespace

Model buildModel(const Scene& scene, const Modelling& modelling, Progress& progress) {
    const std::vector<Placement> placements = placeObjects(scene, modelling, progress);
    Model model;
    model.parts.reserve(placements.size());
    std::vector<Index> firstVertices{0};
    std::vector<Index> firstFacets{0};
    std::vector<std::uint8_t> mirrors;
    for (const auto& [part, surface] : placements) {
        measure(model.parts.emplace_back(part), *surface, scene);
        firstVertices.push_back(firstVertices.back() + surface->positions.size());
        firstFacets.push_back(firstFacets.back() + surface->triangles.size());
        mirrors.push_back(glm::determinant(Mat3(part.toWorld)) < 0 ? 1 : 0);
    }

    model.positions.resize(firstVertices.back());
    forEachItem(firstVertices, [&](std::size_t owner, Index vertex) {
        const auto& [part, surface] = placements[owner];
        model.positions[firstVertices[owner] + vertex] =
            transformPoint(part.toWorld, surface->positions[vertex]);
    });

    model.facets.resize(firstFacets.back());
    forEachItem(firstFacets, [&](std::size_t owner, Index triangle) {
        const Surface& surface = *placements[owner].surface;
        const glm::uvec3 vertices = surface.triangles[triangle];
        const Shell shell = surface.shells[triangle];
        const Index first = firstFacets[owner];
        Facet& facet = model.facets[first + triangle];
        facet.vertices = vertices + firstVertices[owner];
        setDirection(facet, model.corners(facet), model.parts[owner].precision);
#pragma GCC unroll 3
        for (int side = 0; side < 3; ++side) {
            const Index twin = surface.twins[3 * triangle + side];
            facet.twins[side] = twin == none ? none : twin + 3 * first;
        }
        facet.part = static_cast<Index>(owner);
        facet.shell = mirrors[owner] != 0 ? mirrored(shell) : shell;
        facet.patch = surface.patches.empty() ? 0 : surface.patches[triangle];
        facet.creases = 0;
        facet.flips = surface.flips[triangle];
    });
    progress.stopIfCancelled();
    findCreases(model, modelling.crease);
    return model;
}

} // namespace hachure::hidden_lines
