#pragma once

#include "scene/camera.hpp"
#include "trace/terrain/hit.hpp"
#include "trace/terrain/pyramid.hpp"

#include <cstdint>
#include <memory>
#include <span>

namespace hachure {

struct TerrainGrid;

/// Traces the solid of scene/terrain_solid.hpp in place, in the terrain's own coordinates.
/// Directions may have any length, and distances count in that length. A ray that starts inside
/// hits where it leaves. Any number of threads may trace at once, but none during update().
class TerrainTracer {
public:
    explicit TerrainTracer(std::shared_ptr<const Terrain> terrain);

    /// Call after changing these samples. After a change of size or frame, make a new tracer.
    void update(Rect samples);

    [[nodiscard]] const Terrain& terrain() const { return *terrain_; }
    [[nodiscard]] const Bounds3& bounds() const { return bounds_; }
    [[nodiscard]] std::size_t bytes() const { return pyramid_.bytes(); }

    /// The fast path, best with hundreds of rays and with neighbours next to each other. Each
    /// hit comes in with the distance to search to, and is left alone unless a nearer one is found.
    void findNearest(std::span<const Ray> rays, std::span<TerrainHit> hits) const;

    /// Sets `blocked` to 1 for each ray that hits within its reach, and leaves the others alone.
    void findBlocked(std::span<const Ray> rays, std::span<const double> reaches,
                     std::span<std::uint8_t> blocked) const;

    /// One ray, several times slower than its share of a batch.
    [[nodiscard]] TerrainHit nearest(const Ray& ray, double reach = infinity) const;

    [[nodiscard]] TerrainSurface surface(const Ray& ray, const TerrainHit& hit) const;

private:
    [[nodiscard]] TerrainGrid grid() const;

    std::shared_ptr<const Terrain> terrain_;
    TerrainPyramid pyramid_;
    Bounds3 bounds_;
};

} // namespace hachure
