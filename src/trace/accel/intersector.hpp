#pragma once

#include "trace/accel/ray_culling.hpp"
#include "trace/accel/scene_geometry.hpp"
#include "trace/observers.hpp"

#include <cstdint>
#include <span>

namespace hachure {

/// The most opaque kind of surface that a shadow ray hit.
enum class Occlusion : std::uint8_t { None, Transparent, Opaque };

/// Selects the terrains that a query tests. A shadow ray that is known to miss every opaque terrain
/// need not test those again.
enum class TerrainFilter : std::uint8_t { All, Transparent };

/// Answers nearest-hit and occlusion queries for batches of rays. Top-level terrains are traced
/// first, a whole batch at a time. So is each of the other top-level primitives if they are few,
/// which keeps the branches predictable and lets meshes take streams of rays. Otherwise the rays go
/// through the scene's BVH one by one. It keeps scratch buffers between calls, so each thread needs
/// its own.
class Intersector {
public:
    Intersector(const SceneGeometry& geometry, std::span<const Material> materials,
                TraversalObserver* observer = nullptr);

    /// Finds the nearest hit of each ray. On entry, each hit's `distance` must hold the ray's
    /// maximum distance; Hit::reset() sets that up.
    void findNearest(std::span<const Ray> rays, std::span<Hit> hits,
                     TerrainFilter filter = TerrainFilter::All);

    /// Finds out whether anything blocks each ray before its maximum distance.
    void findOcclusion(std::span<const Ray> rays, std::span<const double> maxDistances,
                       std::span<Occlusion> occlusions);

private:
    /// The rays to be traced against one terrain or mesh, in its object space, and their results.
    struct LocalBatch {
        std::span<const int> indices; ///< Each ray's index in the caller's batch.
        std::vector<Ray> rays;
        std::vector<double> scales;
        std::vector<double> maxDistances;
        std::vector<TerrainHit> terrainHits;
        std::vector<TriangleHit> triangleHits;
        std::vector<std::uint8_t> occluded;
    };

    /// Returns the indices of the rays that may hit the primitive within `maxDistances_`.
    std::span<const int> candidatesFor(const auto& traversal, const Primitive& primitive,
                                       std::span<const Ray> rays);
    /// Fills `batch_` with these rays.
    void gather(const Primitive& primitive, std::span<const Ray> rays, std::span<const int> indices,
                const auto& maxDistanceOf);
    /// Fills the triangle hits of `batch_`.
    void intersectMesh(const MeshShape& mesh, HitSearch search);
    template <bool Observed>
    void findNearestImpl(std::span<const Ray> rays, std::span<Hit> hits, TerrainFilter filter);
    template <bool Observed>
    void findOcclusionImpl(std::span<const Ray> rays, std::span<const double> maxDistances,
                           std::span<Occlusion> found);

    const SceneGeometry& geometry_;
    std::span<const Material> materials_;
    TraversalObserver* observer_;
    /// The primitives besides terrains, from cheap to costly, if they are traced in batches.
    std::vector<const Primitive*> batched_;
    RayCuller culler_;
    std::vector<double> maxDistances_; ///< It is negative for a ray that needs no more tests.
    std::vector<int> winners_;         ///< The object that each ray has hit, terrains aside.
    std::vector<int> observedCandidates_;
    LocalBatch batch_;
};

} // namespace hachure
