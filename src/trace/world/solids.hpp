#pragma once

#include "scene/object.hpp"
#include "trace/world/hit.hpp"

// Each writes `hit` and returns true if the ray meets the surface between 0 and `reach`.
namespace hachure {

inline bool intersect(const Solid& solid, const Ray& ray, double reach, Hit& hit) {
    const SolidHit met = solid.hit(ray);
    // Leaving loses ties, so the floor under a glass box is seen through it.
    const double distance = met.leaves ? met.distance * (1 + 4 * tieShare) : met.distance;
    if (!(distance < reach)) return false;
    hit = {.distance = distance,
           .normal = met.normal,
           .clearance = roundingShare * (met.magnitude + largestMagnitude(ray.origin) + distance),
           .solid = true};
    return true;
}

inline bool intersect(const Plane& plane, const Ray& ray, double reach, Hit& hit) {
    const double distance =
        glm::dot(plane.point - ray.origin, plane.normal) / glm::dot(ray.direction, plane.normal);
    if (!(distance > 0 && distance < reach)) return false;
    const double magnitude = largestMagnitude(plane.point) + largestMagnitude(ray.origin);
    hit = {.distance = distance,
           .normal = glm::normalize(plane.normal),
           .clearance = roundingShare * (magnitude + distance)};
    return true;
}

} // namespace hachure
