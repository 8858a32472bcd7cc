#include "trace/accel/intersector.hpp"

#include "trace/accel/primitive_traversal.hpp"

#include <algorithm>
#include <utility>

namespace hachure {
namespace {

const TerrainShape& terrainOf(const Primitive& primitive) {
    return *std::get<std::shared_ptr<const TerrainShape>>(primitive.shape);
}

/// Returns the plane in which the primitive lies, or null if it is not flat or is transformed.
const Plane* planeOf(const Primitive& primitive) {
    if (primitive.frame) return nullptr;
    const auto* polygon = std::get_if<std::shared_ptr<const PolygonShape>>(&primitive.shape);
    return polygon != nullptr ? &(*polygon)->plane() : std::get_if<Plane>(&primitive.shape);
}

} // namespace

Intersector::Intersector(const SceneGeometry& geometry, std::span<const Material> materials,
                         TraversalObserver* observer)
    : geometry_(geometry), materials_(materials), observer_(observer) {
    constexpr std::size_t maxBatched = 24;
    if (observer != nullptr || geometry.rest.primitives.size() > maxBatched) return;
    for (const Primitive& primitive : geometry.rest.primitives) batched_.push_back(&primitive);
    // A hit on a cheap shape shortens the ray, which may then miss the box of a costly one. Small
    // shapes come first, because they tend to lie in front of large ones.
    std::ranges::sort(batched_, {}, [](const Primitive* item) {
        return std::pair(item->shape.index(), item->volume.radius);
    });
}

std::span<const int> Intersector::candidatesFor(const auto& traversal, const Primitive& primitive,
                                                std::span<const Ray> rays) {
    if (observer_ == nullptr) {
        const BoundingVolume& volume = primitive.volume;
        return culler_.raysHitting(volume.unbounded() ? Bounds3{Vec3(-infinity), Vec3(infinity)}
                                                      : volume.box,
                                   planeOf(primitive), maxDistances_);
    }
    observedCandidates_.clear();
    for (int i = 0; i < std::ssize(rays); ++i) {
        if (maxDistances_[i] > 0 && traversal.passesVolumes(primitive, rays[i], maxDistances_[i]))
            observedCandidates_.push_back(i);
    }
    return observedCandidates_;
}

void Intersector::gather(const Primitive& primitive, std::span<const Ray> rays,
                         std::span<const int> indices, const auto& maxDistanceOf) {
    batch_.indices = indices;
    batch_.rays.clear();
    batch_.scales.clear();
    batch_.maxDistances.clear();
    for (const int index : indices) {
        double scale = 1;
        if (primitive.frame) {
            const LocalRay local = primitive.frame->toLocal(rays[index]);
            batch_.rays.push_back(local.ray);
            scale = local.scale;
        } else {
            batch_.rays.push_back(rays[index]);
        }
        batch_.scales.push_back(scale);
        batch_.maxDistances.push_back(maxDistanceOf(index) * scale);
    }
}

void Intersector::intersectMesh(const MeshShape& mesh, HitSearch search) {
    batch_.triangleHits.clear();
    for (const double maxDistance : batch_.maxDistances)
        batch_.triangleHits.emplace_back(maxDistance);
    mesh.triangles().intersect(batch_.rays, search, batch_.triangleHits);
}

template <bool Observed>
void Intersector::findNearestImpl(std::span<const Ray> rays, std::span<Hit> hits,
                                  TerrainFilter filter) {
    PrimitiveTraversal<Observed, false> traversal{materials_, observer_};
    culler_.assign(rays);
    maxDistances_.resize(rays.size());
    std::ranges::transform(hits, maxDistances_.begin(), &Hit::distance);
    // This completes the hit of ray number `at` in `batch_`.
    const auto expand = [&](const Primitive& primitive, const auto& shape, const auto& found,
                            std::size_t at) -> Hit& {
        const int index = batch_.indices[at];
        shape.expand(batch_.rays[at], found, hits[index]);
        if (primitive.frame)
            primitive.frame->hitToParent(rays[index], batch_.scales[at], hits[index]);
        setPrimitive(hits[index], primitive, primitive.material);
        hits[index].object = primitive.objectIndex;
        return hits[index];
    };
    for (const Primitive& primitive : geometry_.terrains) {
        if (filter == TerrainFilter::Transparent && traversal.opaque(primitive, primitive.material))
            continue;
        const TerrainShape& terrain = terrainOf(primitive);
        gather(primitive, rays, candidatesFor(traversal, primitive, rays),
               [&](int index) { return maxDistances_[index]; });
        batch_.terrainHits.clear();
        for (const double maxDistance : batch_.maxDistances)
            batch_.terrainHits.push_back({.distance = maxDistance});
        terrain.tracer.findNearest(batch_.rays, batch_.terrainHits);
        for (std::size_t at = 0; at < batch_.terrainHits.size(); ++at) {
            const TerrainHit& found = batch_.terrainHits[at];
            if (traversal.observeTest(TestKind::Exact, primitive, found.found()))
                maxDistances_[batch_.indices[at]] = expand(primitive, terrain, found, at).distance;
        }
    }
    if (batched_.size() < geometry_.rest.primitives.size()) {
        for (std::size_t i = 0; i < rays.size(); ++i)
            traversal.intersectAggregate(geometry_.rest, rays[i], maxDistances_[i], Hit::none,
                                         hits[i]);
        return;
    }
    winners_.assign(rays.size(), Hit::none);
    for (const Primitive* primitive : batched_) {
        const auto maxDistanceOf = [&](int index) {
            const bool losesTies = primitive->objectIndex < winners_[index];
            return maxDistances_[index] * (losesTies ? 1 - 2 * tieEpsilon : 1);
        };
        const auto win = [&](int index) {
            hits[index].object = winners_[index] = primitive->objectIndex;
            maxDistances_[index] = hits[index].distance * (1 + tieEpsilon);
        };
        const std::span<const int> candidates = candidatesFor(traversal, *primitive, rays);
        const MeshShape* mesh = meshOf(*primitive);
        if (mesh == nullptr) {
            for (const int index : candidates) {
                if (traversal.intersectWithinBox(*primitive, rays[index], maxDistanceOf(index),
                                                 Hit::none, hits[index]))
                    win(index);
            }
            continue;
        }
        gather(*primitive, rays, candidates, maxDistanceOf);
        intersectMesh(*mesh, HitSearch::Nearest);
        for (std::size_t at = 0; at < candidates.size(); ++at) {
            if (!batch_.triangleHits[at].found()) continue;
            expand(*primitive, *mesh, batch_.triangleHits[at], at);
            win(candidates[at]);
        }
    }
}

template <bool Observed>
void Intersector::findOcclusionImpl(std::span<const Ray> rays, std::span<const double> maxDistances,
                                    std::span<Occlusion> found) {
    PrimitiveTraversal<Observed, true> traversal{materials_, observer_};
    std::ranges::fill(found, Occlusion::None);
    culler_.assign(rays);
    maxDistances_.assign_range(maxDistances);
    const auto maxDistanceOf = [&](int index) { return maxDistances[index]; };
    const auto record = [&](int index, bool opaque) {
        found[index] = opaque ? Occlusion::Opaque : Occlusion::Transparent;
        if (opaque) maxDistances_[index] = -1;
    };
    // This records the result of a test of the traversal, which stops only at an opaque hit.
    const auto recordTest = [&](int index, bool stopped) {
        if (std::exchange(traversal.hitTransparent, false) || stopped) record(index, stopped);
    };
    for (const Primitive& primitive : geometry_.terrains) {
        gather(primitive, rays, candidatesFor(traversal, primitive, rays), maxDistanceOf);
        batch_.occluded.assign(batch_.rays.size(), 0);
        terrainOf(primitive).tracer.findOccluded(batch_.rays, batch_.maxDistances, batch_.occluded);
        for (std::size_t at = 0; at < batch_.occluded.size(); ++at) {
            if (traversal.observeTest(TestKind::Exact, primitive, batch_.occluded[at] != 0))
                record(batch_.indices[at], traversal.opaque(primitive, primitive.material));
        }
    }
    Hit unused;
    if (batched_.size() < geometry_.rest.primitives.size()) {
        for (int i = 0; i < std::ssize(rays); ++i) {
            if (found[i] == Occlusion::Opaque) continue;
            recordTest(i, traversal.intersectAggregate(geometry_.rest, rays[i], maxDistances[i],
                                                       Hit::none, unused));
        }
        return;
    }
    for (const Primitive* primitive : batched_) {
        const std::span<const int> candidates = candidatesFor(traversal, *primitive, rays);
        const MeshShape* mesh = meshOf(*primitive);
        if (mesh == nullptr) {
            for (const int index : candidates) {
                recordTest(index,
                           traversal.intersectWithinBox(*primitive, rays[index],
                                                        maxDistances[index], Hit::none, unused));
            }
            continue;
        }
        gather(*primitive, rays, candidates, maxDistanceOf);
        intersectMesh(*mesh, HitSearch::Any);
        for (std::size_t at = 0; at < candidates.size(); ++at) {
            if (batch_.triangleHits[at].found())
                record(candidates[at], traversal.opaque(*primitive, primitive->material));
        }
    }
}

void Intersector::findNearest(std::span<const Ray> rays, std::span<Hit> hits,
                              TerrainFilter filter) {
    observer_ ? findNearestImpl<true>(rays, hits, filter)
              : findNearestImpl<false>(rays, hits, filter);
}

void Intersector::findOcclusion(std::span<const Ray> rays, std::span<const double> maxDistances,
                                std::span<Occlusion> occlusions) {
    observer_ ? findOcclusionImpl<true>(rays, maxDistances, occlusions)
              : findOcclusionImpl<false>(rays, maxDistances, occlusions);
}

} // namespace hachure
