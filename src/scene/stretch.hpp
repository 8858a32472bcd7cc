#pragma once

#include "base/geometry.hpp"

#include <algorithm>

namespace hachure {

/// The distances along a ray at which it is inside something.
struct Stretch {
    double near = -infinity;
    double far = infinity;

    static Stretch nowhere() { return {infinity, -infinity}; }
    [[nodiscard]] bool empty() const { return !(near <= far); }
};

inline Stretch overlap(Stretch a, Stretch b) {
    return {std::max(a.near, b.near), std::min(a.far, b.far)};
}

/// Between two parallel planes, on which a ray along them counts as inside.
inline Stretch slab(double low, double high, double start, double step) {
    if (step == 0) return start >= low && start <= high ? Stretch{} : Stretch::nowhere();
    const double toLow = (low - start) / step;
    const double toHigh = (high - start) / step;
    return {std::min(toLow, toHigh), std::max(toLow, toHigh)};
}

inline double largestMagnitude(Vec3 vector) {
    return glm::max(glm::abs(vector.x), glm::max(glm::abs(vector.y), glm::abs(vector.z)));
}

} // namespace hachure
