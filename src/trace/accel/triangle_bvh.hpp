#pragma once

#include "scene/mesh.hpp"
#include "scene/ray.hpp"
#include "trace/accel/bvh.hpp"

#include <functional>
#include <span>

// A leaf's triangles are tested as one vector, in single precision, by the method of Woop, Benthin
// and Wald ("Watertight Ray/Triangle Intersection", 2013). Triangles that share an edge compute the
// same number for it with opposite signs, so no ray passes between them. The distance of a hit is
// then recomputed from the triangle's plane in double precision.

namespace hachure {

/// Where a ray meets a triangle.
struct TriangleHit {
    static constexpr int none = -1;

    double distance = infinity;
    int triangle = none;   ///< An index into the mesh's triangles.
    Vec3f weights{0};      ///< The barycentric weights of its corners.
    Vec3 normal{0};        ///< It follows the winding, and is not of unit length.
    double errorBound = 0; ///< See Hit::errorBound.

    [[nodiscard]] bool found() const { return triangle != none; }
};

/// A shadow ray needs to know only whether there is a hit, so it can stop at the first one.
enum class HitSearch : std::uint8_t { Nearest, Any };

/// The triangles of a mesh, in the leaves of a BVH.
struct TriangleBvh {
    /// Returns whether a hit counts, which it does not where a texture is transparent.
    using Filter = std::function<bool(int triangle, Vec3f weights)>;

    TriangleBvh(const Mesh& mesh, Filter hitFilter);

    /// On entry, a hit must hold its ray's maximum distance and no triangle.
    void intersect(const Ray& ray, HitSearch search, TriangleHit& hit) const;
    /// Gives the same hits for many rays in less time.
    void intersect(std::span<const Ray> rays, HitSearch search, std::span<TriangleHit> hits) const;

    Bounds3 box;
    double radius = 0; ///< The radius of a bounding sphere around the centre of `box`.
    /// Corners are stored relative to this point, which preserves precision far from the origin.
    Vec3f anchor{0};
    Bvh bvh;
    std::vector<int> triangles; ///< The index in the mesh of each item of the BVH.
    /// A leaf of n triangles has nine runs of n numbers: x, y and z of the first corners, and so
    /// on.
    std::vector<float> coordinates;
    Filter filter; ///< It may be empty.
};

} // namespace hachure
