#include "scene/solids/all_solids.hpp"
#include "scene/solids/basic.hpp"
#include "scene/solids/parts.hpp"

#include <cmath>

namespace hachure {
namespace {

/// Where a·t² + 2b·t + c is not positive. A ray through both nappes of a cone (a < 0) has two such
/// stretches, and gets the later one if `later` is set.
Stretch insideQuadric(double a, double b, double c, bool later) {
    const double discriminant = b * b - a * c;
    if (a >= 0 && discriminant < 0) return Stretch::nowhere();
    if (a == 0 && b == 0) return c <= 0 ? Stretch{} : Stretch::nowhere();
    const double q = -(b + std::copysign(std::sqrt(std::max(discriminant, 0.0)), b));
    const double first = q / a;
    const double second = q == 0 ? 0 : c / q;
    const auto [low, high] = std::minmax(first, second);
    if (a >= 0) return {low, high};
    return later ? Stretch{high, infinity} : Stretch{-infinity, low};
}

Facets unitUpright(int segments, double topRadius) {
    std::vector<Latitude> profile{{0, 0, 0}, {1, 0, 1}, {topRadius, 1, 2}};
    if (topRadius > 0) profile.push_back({0, 1, 3});
    return lathe(profile, segments);
}

} // namespace

Solid defaultCylinder() { return Cylinder{}; }
Solid defaultCone() { return Cone{}; }

template <bool Pointed>
Upright<Pointed> Upright<Pointed>::standing(double size) {
    return {Vec3(0), (Pointed ? 0.5 : 0.4) * size, size};
}

template <bool Pointed>
Parameters Upright<Pointed>::parameters() {
    return {{.name = "base",
             .label = "Base",
             .value = &base,
             .help = "The centre of the disc that it stands on"},
            lengthParameter("radius", "Radius", radius),
            lengthParameter("height", "Height", height)};
}

template <bool Pointed>
Bounds3 Upright<Pointed>::bounds(const Mat4& map) const {
    const Vec3 disc(radius, radius, 0);
    Bounds3 box = ellipsoidBounds(base, disc, map);
    box.include(ellipsoidBounds(base + Vec3(0, 0, height), Pointed ? Vec3(0) : disc, map));
    return box;
}

template <bool Pointed>
double Upright<Pointed>::reach() const {
    return std::hypot(radius, height / 2);
}

template <bool Pointed>
SolidHit Upright<Pointed>::hit(const Ray& ray) const {
    if (!(radius > 0 && height > 0)) return {};
    // Solving from the point nearest the middle of the unit solid keeps the coefficients small.
    const Vec3 scale = 1.0 / Vec3(radius, radius, height);
    const Vec3 step = ray.direction * scale;
    const Vec3 from = (ray.origin - base) * scale;
    const double skipped = glm::dot(Vec3(0, 0, 0.5) - from, step) / glm::dot(step, step);
    const Vec3 start = from + skipped * step;

    constexpr double taper = Pointed ? 1 : 0;
    const double width = 1 - taper * start.z;
    const double narrowing = taper * step.z;
    const Stretch side =
        insideQuadric(step.x * step.x + step.y * step.y - narrowing * narrowing,
                      start.x * step.x + start.y * step.y + width * narrowing,
                      start.x * start.x + start.y * start.y - width * width, step.z < 0);
    const Stretch caps = slab(0, 1, start.z, step.z);
    const Stretch both = overlap(side, caps);
    const double magnitude = largestMagnitude(base) + radius + height;
    return hitConvex(
        {both.near + skipped, both.far + skipped}, magnitude, [&](double, bool enters) {
            if (enters ? caps.near >= side.near : caps.far <= side.far) {
                return Vec3(0, 0, (step.z < 0) == enters ? 1 : -1);
            }
            const Vec2 across(start + (enters ? side.near : side.far) * step);
            const double away = glm::length(across);
            return away > 0 ? glm::normalize(Vec3(across / away, taper) * scale) : Vec3(0, 0, 1);
        });
}

template <bool Pointed>
Faceting Upright<Pointed>::faceting() const {
    return {unitUpright, base, {radius, radius, height}, Rounding::AboutZ, Pointed ? 0 : 1};
}

template struct Upright<false>;
template struct Upright<true>;

} // namespace hachure
