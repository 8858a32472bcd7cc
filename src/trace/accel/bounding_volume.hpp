#pragma once

#include "base/geometry.hpp"
#include "scene/ray.hpp"

#include <algorithm>
#include <cmath>

namespace hachure {

/// Returns the interval over which the ray's line is inside the box.
inline RayInterval boxInterval(const Bounds3& box, const Ray& ray) {
    return intersectIntervals(
        intersectIntervals(slabInterval(box.min.x, box.max.x, ray.origin.x, ray.direction.x),
                           slabInterval(box.min.y, box.max.y, ray.origin.y, ray.direction.y)),
        slabInterval(box.min.z, box.max.z, ray.origin.z, ray.direction.z));
}

/// A bounding sphere together with a bounding box. The default is unbounded.
struct BoundingVolume {
    Vec3 center{0};
    double radius = infinity;
    bool boxIsTighter = false; ///< Whether fewer random rays hit the box than the sphere.
    Bounds3 box;

    /// Returns the volume of a shape that lies within both the box and the sphere. Pass an infinite
    /// radius to derive the sphere from the box. Both are padded by more than the error of any
    /// exact test, so they never reject a hit.
    static BoundingVolume around(const Bounds3& box, Vec3 center, double radius);

    [[nodiscard]] bool unbounded() const { return radius == infinity; }

    /// Returns whether `point` is inside the tighter of the sphere and the box.
    [[nodiscard]] bool contains(Vec3 point) const {
        // One comparison is predicted well, where six would each go either way.
        if (boxIsTighter) return largestMagnitude(point - glm::clamp(point, box.min, box.max)) == 0;
        return glm::dot(center - point, center - point) <= radius * radius;
    }

    [[nodiscard]] bool hitsSphere(const Ray& ray, double maxDistance) const {
        const Vec3 toCenter = center - ray.origin;
        const double along =
            std::min(std::max(glm::dot(toCenter, ray.direction), 0.0), maxDistance);
        const Vec3 offset = toCenter - along * ray.direction;
        return glm::dot(offset, offset) <= radius * radius;
    }

    [[nodiscard]] bool hitsBox(const Ray& ray, double maxDistance) const {
        return !intersectIntervals(boxInterval(box, ray), {0, maxDistance}).empty();
    }
};

} // namespace hachure
