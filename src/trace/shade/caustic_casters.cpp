#include "trace/shade/caustic_casters.hpp"

#include "trace/shade/volume_sampling.hpp"

#include <algorithm>

namespace hachure {
namespace {

/// Glass gets more photons than a mirror, because its shadow has no other direct light.
double casterWeight(const Material& material, double size) {
    if (!castsCaustics(material, size)) return 0;
    return bendsLight(material, size) ? 1 : 0.3;
}

/// Collects the casters of a tree of primitives. A whole set of instances makes one caster.
struct CasterSearch {
    std::span<const Material> materials;
    std::vector<CausticCaster> found{};

    void visit(const Primitive& primitive, const Mat4& toWorld, int material) {
        if (primitive.material != Hit::none) material = primitive.material;
        const double size = primitive.volume.radius;
        double weight = 0;
        if (const auto* group = std::get_if<std::shared_ptr<const Aggregate>>(&primitive.shape)) {
            const Mat4 map = primitive.objectToWorld(toWorld);
            for (const Primitive& member : (*group)->primitives) visit(member, map, material);
        } else if (const auto* instances = std::get_if<InstancedPrimitive>(&primitive.shape)) {
            CasterSearch parts{materials};
            for (const auto& prototype : instances->prototypes)
                parts.visit(*prototype, Mat4(1), material);
            for (const CausticCaster& part : parts.found) weight = std::max(weight, part.weight);
        } else if (material != Hit::none) {
            weight = casterWeight(materials[material], size);
        } else if (const auto* mesh =
                       std::get_if<std::shared_ptr<const MeshShape>>(&primitive.shape)) {
            for (const MeshMaterial& own : (*mesh)->materials())
                weight = std::max(weight, casterWeight(own.material, size));
        }
        if (weight == 0 || primitive.volume.unbounded()) return;
        const BoundingVolume volume = transformedVolume(toWorld, primitive.volume);
        if (!volume.unbounded()) found.push_back({volume, weight});
    }
};

/// Appends at most `limit` casters that enclose `casters`, which it splits at their median.
void mergeCasters(std::span<CausticCaster> casters, std::size_t limit,
                  std::vector<CausticCaster>& merged) {
    if (casters.size() <= limit) return merged.append_range(casters);
    Bounds3 box;
    double weight = 0;
    for (const CausticCaster& caster : casters) {
        box.include(caster.volume.box);
        weight = std::max(weight, caster.weight);
    }
    if (limit == 1) return merged.push_back({BoundingVolume::around(box, {}, infinity), weight});
    const Vec3 size = box.size();
    const int axis = size.x == largestMagnitude(size) ? 0 : size.y >= size.z ? 1 : 2;
    const std::size_t half = casters.size() / 2;
    std::ranges::nth_element(casters, casters.begin() + half, {},
                             [&](const CausticCaster& one) { return one.volume.center[axis]; });
    mergeCasters(casters.first(half), limit / 2, merged);
    mergeCasters(casters.subspan(half), limit / 2, merged);
}

} // namespace

std::vector<CausticCaster> findCausticCasters(const SceneGeometry& geometry,
                                              std::span<const Material> materials) {
    CasterSearch search{materials};
    visitPrimitives(geometry, 0,
                    [&](const Primitive& primitive, const Mat4& toWorld, int material) {
                        search.visit(primitive, toWorld, material);
                        return false;
                    });
    // Every photon is tested against every caster, to find the density with which it was emitted.
    constexpr std::size_t maxCasters = 32;
    std::vector<CausticCaster> merged;
    mergeCasters(search.found, maxCasters, merged);
    return merged;
}

} // namespace hachure
