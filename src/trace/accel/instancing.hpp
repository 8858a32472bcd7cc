#pragma once

#include "scene/object.hpp"
#include "scene/ray.hpp"
#include "scene/transform.hpp"
#include "trace/accel/bvh.hpp"
#include "trace/accel/hit.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace hachure {

/// A ray transformed to object space, with its direction normalised again.
struct LocalRay {
    Ray ray;
    double scale = 1; ///< The object-space length of one unit along the original ray.
};

/// An object's transform, stored inverted because rays go from the parent's space to the object's.
struct ObjectSpace {
    Mat3 toObject{1}; ///< The linear part of the parent-to-object transform.
    Vec3 origin{0};   ///< The object's origin in the parent's space.

    /// Returns nothing if the scale is zero or out of range. A zero scale along one axis is
    /// replaced by a tiny one, so that a flattened object stays visible.
    static std::optional<ObjectSpace> of(Transform transform);

    /// Returns the object-to-parent matrix.
    [[nodiscard]] Mat4 toParent() const;

    [[nodiscard]] LocalRay toLocal(const Ray& ray) const {
        const Vec3 direction = toObject * ray.direction;
        const double scale = glm::length(direction);
        return {{toObject * (ray.origin - origin), direction * (1 / scale)}, scale};
    }

    /// Transforms a hit of `toLocal(ray)` back to the parent's space, including its error bound.
    void hitToParent(const Ray& ray, double scale, Hit& hit) const {
        const Vec3 normal = hit.normal * toObject;
        const double normalScale = 1 / glm::length(normal);
        hit.distance /= scale;
        hit.normal = normal * normalScale;
        hit.terminatorOffset *= normalScale;
        hit.errorBound = hit.errorBound * normalScale +
                         roundingEpsilon * (largestMagnitude(ray.origin) + hit.distance);
        if (hit.shadingNormal != Vec3f(0))
            hit.shadingNormal = glm::normalize(Vec3(hit.shadingNormal) * toObject);
    }
};

/// Returns the object's instances, or those of all its members if it is a small group of nothing
/// else. Mingled lists such as the kinds of tree in a wood then share one BVH, which a ray crosses
/// once. Returns none for any other object.
std::vector<const Instances*> instancesIn(const Object& object);

/// The transforms of one prototype's instances.
struct InstanceList {
    std::shared_ptr<const std::vector<Transform>> source; ///< The list in the scene.
    Bounds3 prototypeBox; ///< It is empty for an unbounded prototype, which rules out a BVH.

    bool operator==(const InstanceList&) const = default;
};

/// The instances of some lists, with one BVH over their boxes.
struct InstanceSet {
    std::vector<InstanceList> lists;
    std::vector<ObjectSpace> frames;  ///< The transforms of the visible instances, in BVH order.
    std::vector<std::uint8_t> listOf; ///< The list that each of them came from.
    Bvh bvh;
    Bounds3 box; ///< The bounds of all instances.

    [[nodiscard]] bool unbounded() const;

    /// Computes the other members from `lists`.
    void build();
};

} // namespace hachure
