#include "trace/shade/optics.hpp"

#include "trace/shade/sampling.hpp"

#include <algorithm>

namespace hachure {
namespace {

/// Returns the squared cosine of the angle of refraction, which is negative under total internal
/// reflection.
double squaredCosineTransmitted(double cosine, double eta) {
    return 1 - (1 - cosine * cosine) * (1 / (eta * eta));
}

} // namespace

double fresnel(double cosine, double eta) {
    const double squared = squaredCosineTransmitted(cosine, eta);
    if (squared <= 0) return 1;
    const double cosTransmitted = std::sqrt(squared);
    const double perpendicular = (cosine - eta * cosTransmitted) / (cosine + eta * cosTransmitted);
    const double parallel = (eta * cosine - cosTransmitted) / (eta * cosine + cosTransmitted);
    return (perpendicular * perpendicular + parallel * parallel) / 2;
}

std::optional<Vec3> refracted(Vec3 direction, Vec3 normal, double eta) {
    const double cosine = -glm::dot(direction, normal);
    const double squared = squaredCosineTransmitted(cosine, eta);
    if (squared <= 0) return std::nullopt;
    return renormalized((direction + cosine * normal) * (1 / eta) - std::sqrt(squared) * normal);
}

Vec3 GgxDistribution::sampleVisibleNormal(Vec3 toEye, Vec2 random) const {
    const Mat3 basis = basisAround(normal);
    const Vec3 roughnessScale(alpha, alpha, 1);
    const Vec3 eye = glm::normalize(toEye * basis * roughnessScale);
    const Vec3 halfway = eye + onSphere((1 - random.x) * (1 + eye.z) - eye.z, random.y);
    return glm::normalize(basis * (halfway * roughnessScale));
}

double GgxDistribution::evaluate(Vec3 toEye, Vec3 toLight) const {
    const auto smithG1 = [&](Vec3 direction) {
        const double cosTheta = glm::dot(direction, normal);
        return 2 * cosTheta /
               (cosTheta + std::sqrt(glm::mix(cosTheta * cosTheta, 1.0, alpha * alpha)));
    };
    const double cosine = glm::dot(normal, glm::normalize(toEye + toLight));
    const double spread = 1 + cosine * cosine * (alpha * alpha - 1);
    const double distribution = alpha * alpha / (std::numbers::pi * spread * spread);
    return distribution * smithG1(toEye) * smithG1(toLight) / (4 * glm::dot(normal, toEye));
}

} // namespace hachure
