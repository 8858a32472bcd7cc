#pragma once

#include "scene/transform.hpp"
#include "trace/accel/bounding_volume.hpp"

// These functions aim random rays at a bounding volume, which works for an object of any shape.

namespace hachure {

/// A random direction, with the probability density per steradian with which it was chosen.
struct DirectionSample {
    Vec3 direction{0};
    double pdf = 0;
};

/// Samples a direction from `from` that hits the volume. The uniform number `choice` picks a face
/// of the box. From inside, all directions are equally likely.
DirectionSample sampleVolume(const BoundingVolume& volume, Vec3 from, double choice, Vec2 random);

/// Returns the probability density, per steradian, with which sampleVolume() gives this ray.
double volumePdf(const BoundingVolume& volume, const Ray& ray);

/// Returns a volume that encloses `volume` after an affine transform.
BoundingVolume transformedVolume(const Mat4& map, const BoundingVolume& volume);

} // namespace hachure
