#pragma once

#include "scene/solids/solid.hpp"
#include "scene/stretch.hpp"
#include "scene/transform.hpp"

// What several solids are made from.
namespace hachure {

inline Parameter lengthParameter(std::string_view name, std::string_view label, double& value) {
    return {.name = name, .label = label, .value = &value, .range = {.min = 0}};
}

/// The box of a mapped ellipsoid with these half axes, which is a disc if one of them is zero.
inline Bounds3 ellipsoidBounds(Vec3 center, Vec3 radii, const Mat4& map) {
    Vec3 squares(0);
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 mapped = Vec3(map[axis]) * radii[axis];
        squares += mapped * mapped;
    }
    const Vec3 middle = transformPoint(map, center);
    return {middle - glm::sqrt(squares), middle + glm::sqrt(squares)};
}

/// The first end of `inside`, the ray's stretch in a convex solid, that lies ahead. `normalAt`
/// takes that end's distance and whether the ray enters there.
SolidHit hitConvex(Stretch inside, double magnitude, const auto& normalAt) {
    if (inside.empty() || !(inside.far > 0)) return {};
    const bool enters = inside.near > 0;
    const double end = enters ? inside.near : inside.far;
    return {end, normalAt(end, enters), magnitude, !enters};
}

} // namespace hachure
