#pragma once

#include "base/geometry.hpp"
#include "base/parameter.hpp"

namespace hachure {

/// Scale, then turns in degrees about x, y and z, then translation.
struct Transform {
    Vec3 scale{1};
    Vec3 rotate{0};
    Vec3 translate{0};

    bool operator==(const Transform&) const = default;
};

Parameters parameters(Transform& transform);

/// From the object's coordinates to its parent's. Quarter turns are exact.
Mat4 matrix(const Transform& transform);

/// `inner` and then `outer` as one; nothing if that needs a shear, or flattens things.
std::optional<Transform> combined(const Transform& outer, const Transform& inner);

inline Vec3 transformPoint(const Mat4& map, Vec3 point) { return Mat3(map) * point + Vec3(map[3]); }

Bounds3 transformBounds(const Mat4& map, const Bounds3& box);

} // namespace hachure
