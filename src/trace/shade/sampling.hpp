#pragma once

#include "base/geometry.hpp"

#include <cmath>
#include <numbers>

// These functions map uniform random numbers to directions.

namespace hachure {

/// Corrects the length of a vector that is already within about 1e-6 of 1, by one Newton step. That
/// takes a fraction of the time of a square root and a division.
inline Vec3 renormalized(Vec3 nearlyUnit) {
    return nearlyUnit * (1.5 - 0.5 * glm::dot(nearlyUnit, nearlyUnit));
}

/// Returns an orthonormal basis whose third column is the unit vector `axis` (Duff et al., 2017).
inline Mat3 basisAround(Vec3 axis) {
    const double sign = std::copysign(1.0, axis.z);
    const double a = -1 / (sign + axis.z);
    const double b = axis.x * axis.y * a;
    return {{1 + sign * axis.x * axis.x * a, sign * b, -sign * axis.x},
            {b, sign + axis.y * axis.y * a, -axis.y},
            axis};
}

/// Returns the vector with height `z` and an azimuth of `turn` full turns, from 0 to 1. Its length
/// is 1 to within 1e-6.
inline Vec3 onSphere(double z, double turn) {
    // Short series give the sine and cosine of half the angle, measured from the opposite
    // direction. They take a fraction of the library's time, and every bounce needs them.
    const double half = std::numbers::pi * (turn - 0.5);
    const double square = half * half;
    const double fourth = square * square;
    const double sine =
        half * (1 - square * (1.0 / 6) + fourth * (1.0 / 120 - square * (1.0 / 5040)) +
                fourth * fourth * (1.0 / 362880 - square * (1.0 / 39916800)));
    const double cosine = 1 - square / 2 + fourth * (1.0 / 24 - square * (1.0 / 720)) +
                          fourth * fourth * (1.0 / 40320 - square * (1.0 / 3628800));
    const double radius = std::sqrt(std::max(0.0, 1 - z * z));
    return {radius * (sine * sine - cosine * cosine), -2 * radius * sine * cosine, z};
}

/// Samples the hemisphere about `normal` with density cos θ / π, as the direction to a uniform
/// point on the unit sphere that touches the surface. Unlike a local basis, this gives nearby
/// normals nearby directions, so that samples stay stratified across a curved surface.
inline Vec3 sampleCosineHemisphere(Vec3 normal, Vec2 random) {
    constexpr double clearOfSurface = 1.00001;
    return glm::normalize(clearOfSurface * normal + onSphere(1 - 2 * random.x, random.y));
}

/// Uniformly samples the cone about the third axis of `basis` whose half angle θ has 1 - cos θ =
/// `oneMinusCosine`.
inline Vec3 sampleCone(const Mat3& basis, double oneMinusCosine, Vec2 random) {
    return renormalized(basis * onSphere(1 - oneMinusCosine * random.x, random.y));
}

} // namespace hachure
