#pragma once

#include "base/color.hpp"
#include "base/geometry.hpp"
#include "scene/material.hpp"
#include "scene/ray.hpp"
#include "terrain/ground/surface_row.hpp"

#include <new>

namespace hachure {

/// Hits whose distances differ by less than this fraction are a tie, which the later object wins.
constexpr double tieEpsilon = 0x1p-42;

/// Bounds the rounding error of a double-precision hit, relative to the magnitudes of its inputs.
constexpr double roundingEpsilon = 0x1p-38;

struct Primitive;
struct TerrainShape;

/// The intersection of a ray with a surface, in the same space as the ray.
struct Hit {
    static constexpr int none = -1;

    double distance = infinity;
    Vec3 normal{0};         ///< The geometric unit normal, which points outward on a solid.
    Vec3f shadingNormal{0}; ///< It is on the side of `normal`, or zero for flat shading.
    Rgb tint{1};            ///< The texture or vertex colour. A named material ignores it.
    /// Bounds the rounding error along `normal`. A ray that starts this far off the surface cannot
    /// hit it again by mistake.
    double errorBound = 0;
    /// The distance along `normal` to the curved surface that a mesh's vertex normals imply.
    double terminatorOffset = 0;
    const Material* ownMaterial = nullptr; ///< The shape's material, used if none is named.
    /// On the top of a terrain, this says where the hit is in the terrain's own coordinates. The
    /// ground's colour is left for shading to find, because many hits turn out to be hidden.
    const TerrainShape* terrain = nullptr;
    SurfacePoint groundPoint{};
    /// The shape that was hit, or null if it lies in a transformed group or in instances.
    const Primitive* primitive = nullptr;
    float size = 0; ///< The radius of the shape's bounding sphere, which is infinite for a plane.
    /// The innermost named material, as an index into Lighting::materials.
    int material = none;
    int object = none;             ///< An index into the scene's objects.
    std::uint16_t instanceKey = 0; ///< A hash of the place of the instance that was hit, if any.
    /// Whether the shape is closed, so that `normal` tells inside from outside.
    bool solid = false;

    [[nodiscard]] bool found() const { return object != none; }

    /// Returns the geometric normal, flipped if necessary to face the ray.
    [[nodiscard]] Vec3 faceForward(const Ray& ray) const {
        return glm::dot(normal, ray.direction) > 0 ? -normal : normal;
    }

    /// Replaces the hit by one with this geometry, and with defaults for the rest. It is built in
    /// place and not zeroed first, which would take longer than most intersection tests.
    void setSurface(double atDistance, Vec3 unitNormal, double error) {
        new (this) Hit;
        distance = atDistance;
        normal = unitNormal;
        errorBound = error;
    }

    /// Clears the hit for a new query that ends at `maxDistance`.
    void reset(double maxDistance) {
        distance = maxDistance;
        object = none;
    }

    /// Returns the continuation of the ray from just beyond the surface.
    [[nodiscard]] Ray continuation(const Ray& ray) const {
        return {ray.at(distance) - errorBound * faceForward(ray), ray.direction};
    }
};

} // namespace hachure
