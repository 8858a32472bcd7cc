#include "scene/transform.hpp"

#include <glm/matrix.hpp>

#include <cmath>

namespace hachure {
namespace {

Mat3 turnAbout(int axis, double degrees) {
    Mat3 turn(1);
    if (degrees == 0) return turn;
    int quarters = 0;
    const double rest = glm::radians(std::remquo(degrees, 90.0, &quarters));
    Vec2 turned(std::cos(rest), std::sin(rest));
    for (int i = 0; i < (quarters & 3); ++i) turned = {-turned.y, turned.x};
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    turn[first][first] = turn[second][second] = turned.x;
    turn[first][second] = turned.y;
    turn[second][first] = -turned.y;
    return turn;
}

} // namespace

Parameters parameters(Transform& transform) {
    return {{.name = "translate",
             .label = "Position",
             .value = &transform.translate,
             .help = "Moves the object, after scaling and turning it"},
            {.name = "rotate",
             .label = "Rotation",
             .value = &transform.rotate,
             .unit = "°",
             .help = "Turns the object about x, then y, then z"},
            {.name = "scale",
             .label = "Scale",
             .value = &transform.scale,
             .help = "Stretches the object along its own x, y and z"}};
}

Mat4 matrix(const Transform& transform) {
    const Vec3 degrees = transform.rotate;
    Mat4 map(turnAbout(2, degrees.z) * turnAbout(1, degrees.y) * turnAbout(0, degrees.x));
    for (int axis = 0; axis < 3; ++axis) map[axis] *= transform.scale[axis];
    map[3] = {transform.translate, 1};
    return map;
}

std::optional<Transform> combined(const Transform& outer, const Transform& inner) {
    const Mat4 map = matrix(outer) * matrix(inner);
    Transform both{outer.scale * inner.scale, inner.rotate, Vec3(map[3])};
    if (outer.rotate == Vec3(0) && outer.scale == Vec3(outer.scale.x)) return both;

    Mat3 turn(map);
    for (int axis = 0; axis < 3; ++axis) both.scale[axis] = glm::length(turn[axis]);
    if (glm::determinant(turn) < 0) both.scale.x = -both.scale.x;
    for (int axis = 0; axis < 3; ++axis) turn[axis] /= both.scale[axis];
    for (int axis = 0; axis < 3; ++axis) {
        if (!(std::abs(glm::dot(turn[axis], turn[(axis + 1) % 3])) < 1e-9)) return std::nullopt;
    }
    // Where x points straight up or down, any turn about z will do, and x makes up the rest.
    both.rotate.z = glm::degrees(std::atan2(turn[0].y, turn[0].x));
    const Mat3 rest = turnAbout(2, -both.rotate.z) * turn;
    both.rotate.y = glm::degrees(std::atan2(-rest[0].z, rest[0].x));
    both.rotate.x = glm::degrees(std::atan2(-rest[2].y, rest[1].y));
    return both;
}

Bounds3 transformBounds(const Mat4& map, const Bounds3& box) {
    if (box.empty()) return box;
    Bounds3 mapped{Vec3(map[3]), Vec3(map[3])};
    for (int axis = 0; axis < 3; ++axis) {
        const Vec3 low = Vec3(map[axis]) * box.min[axis];
        const Vec3 high = Vec3(map[axis]) * box.max[axis];
        mapped.min += glm::min(low, high);
        mapped.max += glm::max(low, high);
    }
    return mapped;
}

} // namespace hachure
