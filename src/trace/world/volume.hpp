#pragma once

#include "base/geometry.hpp"
#include "scene/camera.hpp"
#include "scene/stretch.hpp"

#include <algorithm>
#include <cmath>

namespace hachure {

inline Stretch insideBox(const Bounds3& box, const Ray& ray) {
    return overlap(overlap(slab(box.min.x, box.max.x, ray.origin.x, ray.direction.x),
                           slab(box.min.y, box.max.y, ray.origin.y, ray.direction.y)),
                   slab(box.min.z, box.max.z, ray.origin.z, ray.direction.z));
}

/// The sphere and box around something. The default is endless.
struct Volume {
    Vec3 center{0};
    double radius = infinity;
    bool boxIsTighter = false; ///< Whether fewer rays meet the box than the sphere.
    Bounds3 box;

    /// Both are widened by more than any exact test errs, so they never turn a hit away.
    static Volume around(const Bounds3& box, Vec3 center, double radius);

    [[nodiscard]] bool endless() const { return radius == infinity; }

    [[nodiscard]] bool sphereMeets(const Ray& ray, double reach) const {
        const Vec3 toCenter = center - ray.origin;
        const double along = std::min(std::max(glm::dot(toCenter, ray.direction), 0.0), reach);
        const Vec3 aside = toCenter - along * ray.direction;
        return glm::dot(aside, aside) <= radius * radius;
    }

    [[nodiscard]] bool boxMeets(const Ray& ray, double reach) const {
        return !overlap(insideBox(box, ray), {0, reach}).empty();
    }
};

} // namespace hachure
