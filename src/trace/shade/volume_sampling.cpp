#include "trace/shade/volume_sampling.hpp"

#include "scene/bounds.hpp"
#include "trace/shade/sampling.hpp"

#include <algorithm>

namespace hachure {
namespace {

/// Returns a sampling weight for the face of the box that is visible from `from` along each axis.
/// The weight is the face's area times the distance to its plane.
Vec3 faceWeights(const Bounds3& box, Vec3 from) {
    const Vec3 size = box.size();
    return glm::abs(from - glm::clamp(from, box.min, box.max)) *
           Vec3(size.y * size.z, size.z * size.x, size.x * size.y);
}

double componentSum(Vec3 vector) { return vector.x + vector.y + vector.z; }

/// Returns one minus the cosine of the half angle that the bounding sphere subtends.
double subtendedCone(const BoundingVolume& volume, Vec3 from) {
    const Vec3 toCenter = volume.center - from;
    const double sineSquared = volume.radius * volume.radius / glm::dot(toCenter, toCenter);
    return sineSquared / (1 + std::sqrt(std::max(0.0, 1 - sineSquared)));
}

double conePdf(double oneMinusCosine) { return 0.5 * std::numbers::inv_pi / oneMinusCosine; }

/// Returns the density of a direction that reaches a box at `distance`.
double boxPdf(Vec3 weights, double distance) {
    return distance * distance * distance / componentSum(weights);
}

} // namespace

DirectionSample sampleVolume(const BoundingVolume& volume, Vec3 from, double choice, Vec2 random) {
    if (volume.contains(from))
        return {renormalized(onSphere(1 - 2 * random.x, random.y)), conePdf(2)};
    if (!volume.boxIsTighter) {
        const double cone = subtendedCone(volume, from);
        return {sampleCone(basisAround(glm::normalize(volume.center - from)), cone, random),
                conePdf(cone)};
    }
    const Bounds3& box = volume.box;
    const Vec3 weights = faceWeights(box, from);
    const double pick = choice * componentSum(weights);
    const Vec3 nearest = glm::clamp(from, box.min, box.max);
    const Vec3 onSide = box.min + box.size() * Vec3(random.x, random.x, random.y);
    const Vec2 onEnd = Vec2(box.min) + Vec2(box.size()) * random;
    const Vec3 point = pick < weights.x               ? Vec3(nearest.x, onSide.y, onSide.z)
                       : pick < weights.x + weights.y ? Vec3(onSide.x, nearest.y, onSide.z)
                                                      : Vec3(onEnd, nearest.z);
    const double distance = glm::distance(point, from);
    return {(point - from) * (1 / distance), boxPdf(weights, distance)};
}

double volumePdf(const BoundingVolume& volume, const Ray& ray) {
    if (volume.contains(ray.origin)) return conePdf(2);
    if (!volume.boxIsTighter) {
        if (!volume.hitsSphere(ray, infinity)) return 0;
        return conePdf(subtendedCone(volume, ray.origin));
    }
    const RayInterval inside = boxInterval(volume.box, ray);
    if (inside.empty() || inside.near < 0) return 0;
    return boxPdf(faceWeights(volume.box, ray.origin), inside.near);
}

BoundingVolume transformedVolume(const Mat4& map, const BoundingVolume& volume) {
    const double maxScale =
        std::max({glm::length(Vec3(map[0])), glm::length(Vec3(map[1])), glm::length(Vec3(map[2]))});
    return BoundingVolume::around(transformBounds(map, volume.box),
                                  transformPoint(map, volume.center), volume.radius * maxScale);
}

} // namespace hachure
