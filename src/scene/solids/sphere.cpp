#include "scene/solids/all_solids.hpp"
#include "scene/solids/basic.hpp"
#include "scene/solids/parts.hpp"

#include <cmath>
#include <numbers>

namespace hachure {

Solid defaultSphere() { return Sphere{}; }

Sphere Sphere::standing(double size) { return {{0, 0, size / 2}, size / 2}; }

Parameters Sphere::parameters() {
    return {{.name = "center", .label = "Centre", .value = &center},
            lengthParameter("radius", "Radius", radius)};
}

Bounds3 Sphere::bounds(const Mat4& map) const { return ellipsoidBounds(center, Vec3(radius), map); }

double Sphere::reach() const { return radius; }

SolidHit Sphere::hit(const Ray& ray) const {
    // Measured at the closest approach, which loses no digits however far away the ray starts.
    const Vec3 toCenter = center - ray.origin;
    const double closest = glm::dot(toCenter, ray.direction);
    const Vec3 aside = closest * ray.direction - toCenter;
    const double halfChordSquared = radius * radius - glm::dot(aside, aside);
    if (!(halfChordSquared > 0)) return {};
    const double halfChord = std::sqrt(halfChordSquared);
    return hitConvex({closest - halfChord, closest + halfChord}, largestMagnitude(center) + radius,
                     [&](double, bool enters) {
                         const double along = enters ? -halfChord : halfChord;
                         return (aside + along * ray.direction) * (1 / radius);
                     });
}

Faceting Sphere::faceting() const {
    const auto unit = [](int segments, double /*proportion*/) {
        std::vector<Latitude> profile{{0, -1, 1}};
        for (int ring = 1; ring < segments / 2; ++ring) {
            const double angle = 2 * std::numbers::pi * ring / segments;
            profile.push_back({std::sin(angle), -std::cos(angle), 1});
        }
        profile.push_back({0, 1, 1});
        return lathe(profile, segments);
    };
    return {unit, center, Vec3(radius), Rounding::EveryWay};
}

} // namespace hachure
