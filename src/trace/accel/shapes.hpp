#pragma once

#include "scene/object.hpp"
#include "scene/ray.hpp"
#include "terrain/ground/ground_sampler.hpp"
#include "trace/accel/hit.hpp"
#include "trace/terrain/terrain_tracer.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

// These are the shapes that rays can hit, apart from meshes. Each intersect() returns true and
// writes `hit` if the ray hits the surface between 0 and `maxDistance`, and otherwise leaves `hit`
// unchanged.

namespace hachure {

inline bool intersect(const Solid& solid, const Ray& ray, double maxDistance, Hit& hit) {
    const SolidHit found = solid.intersect(ray);
    // A hit at which the ray leaves the solid is moved slightly farther away, so that another
    // surface in the same place wins. The floor under a glass box is then seen through the box.
    const double distance = found.leaves ? found.distance * (1 + 4 * tieEpsilon) : found.distance;
    if (!(distance < maxDistance)) return false;
    hit.setSurface(distance, found.normal,
                   roundingEpsilon * (found.magnitude + largestMagnitude(ray.origin) + distance));
    hit.solid = true;
    return true;
}

inline double distanceToPlane(const Plane& plane, const Ray& ray) {
    return glm::dot(plane.point - ray.origin, plane.normal) / glm::dot(ray.direction, plane.normal);
}

inline double planeErrorBound(const Plane& plane, const Ray& ray, double distance) {
    return roundingEpsilon *
           (largestMagnitude(plane.point) + largestMagnitude(ray.origin) + distance);
}

inline bool intersect(const Plane& plane, const Ray& ray, double maxDistance, Hit& hit) {
    const double distance = distanceToPlane(plane, ray);
    if (!(distance > 0 && distance < maxDistance)) return false;
    hit.setSurface(distance, glm::normalize(plane.normal), planeErrorBound(plane, ray, distance));
    return true;
}

/// A planar polygon prepared for ray intersection. It is projected along the dominant axis of its
/// normal, and its edges are binned into horizontal bands so that the even-odd test visits only a
/// few.
class PolygonShape {
public:
    explicit PolygonShape(const Polygon& polygon);

    /// Points on the outline count as inside, so no ray leaks between polygons that share an edge.
    bool intersect(const Ray& ray, double maxDistance, Hit& hit) const;

    [[nodiscard]] const Plane& plane() const { return plane_; }

private:
    struct Edge {
        Vec2 from;
        Vec2 to;
    };

    /// The sides of a triangle or a convex quadrilateral, as lines with inward unit normals.
    struct ConvexSides {
        std::array<double, 4> normalX;
        std::array<double, 4> normalY;
        std::array<double, 4> offset;

        /// Returns nothing if the edges form no such polygon.
        static std::optional<ConvexSides> of(std::span<const Edge> edges);
        /// Returns the point's distance from the nearest side, which is negative outside.
        [[nodiscard]] double depthOf(Vec2 point) const;
    };

    [[nodiscard]] Vec2 project(Vec3 point) const {
        return {glm::dot(point, axisU_), glm::dot(point, axisV_)};
    }
    [[nodiscard]] int bandOf(double y) const;
    void sortIntoBands(const std::vector<Edge>& edges);
    [[nodiscard]] bool contains(Vec2 point, double tolerance) const;

    Plane plane_;
    Vec3 unitNormal_;
    Vec3 axisU_{0}; ///< The two world axes that the projection keeps.
    Vec3 axisV_{0};
    std::optional<ConvexSides> convex_; ///< They settle all points but those on the outline.
    Bounds2 bounds_;
    int bands_ = 1;
    double bandsPerUnit_ = 0;
    std::vector<std::uint32_t> bandStarts_; ///< The offset of each band in `bandEdges_`.
    std::vector<Edge> bandEdges_;
};

/// A terrain prepared for ray tracing, together with the colours that shade it.
struct TerrainShape {
    explicit TerrainShape(const TerrainObject& object)
        : tracer(object.terrain, object.boundary), frame(object.terrain->frame),
          size(object.terrain->heights.size()) {}

    /// Returns whether `terrain` still has the size and frame that this was built for.
    [[nodiscard]] bool fits(const Terrain& terrain) const {
        return frame == terrain.frame && size == terrain.heights.size();
    }

    /// Expands a TerrainHit into a full Hit, with normals and the point on the ground.
    void expand(const Ray& ray, const TerrainHit& found, Hit& hit) const;
    bool intersect(const Ray& ray, double maxDistance, Hit& hit) const;

    TerrainTracer tracer;
    /// The ground's colours and the drapes can be replaced without rebuilding `tracer`.
    std::shared_ptr<const GroundSampler> ground;
    std::vector<Drape> drapes; ///< The pictures that are laid over the ground.
    TerrainFrame frame;
    Int2 size;
};

} // namespace hachure
