#include "trace/shade/surface_interaction.hpp"

#include "trace/shade/optics.hpp"
#include "trace/shade/sampling.hpp"

#include <algorithm>
#include <numbers>

namespace hachure {
namespace {

Rgb colorOf(const Hit& hit, const Material& material) {
    const Rgb color = hit.material == Hit::none ? material.color * hit.tint : material.color;
    if (material.variety == 0 || hit.instanceKey == 0) return color;
    // One byte of the key changes the brightness, and the other the warmth.
    const Vec2f change = (Vec2f(hit.instanceKey & 255, hit.instanceKey >> 8) / 255.0F - 0.5F) *
                         static_cast<float>(material.variety);
    return glm::min(color * (1 + 1.3F * change.x) * (1.0F + change.y * Rgb(1.3F, 0.3F, -0.3F)),
                    1.0F);
}

/// Returns the factor that keeps the sum of reflection and transparency at or below 1.
double lobeNormalization(const Material& material) {
    return 1 / std::max(1.0, material.reflection + material.transparency);
}

Rgb transparencyOf(const Hit& hit, const Material& material) {
    return (material.clarity ? Rgb(1) : colorOf(hit, material)) *
           static_cast<float>(material.transparency * lobeNormalization(material));
}

} // namespace

SurfaceInteraction::SurfaceInteraction(const Ray& ray, const Hit& hit, const Material& material,
                                       double relativeIor, const Projection& view, Look look)
    : position(ray.at(hit.distance)), toEye(-ray.direction), geometricNormal(hit.normal),
      normal(hit.normal), errorBound(hit.errorBound), eta(relativeIor),
      alpha(material.roughness * material.roughness) {
    const bool fromFront = glm::dot(toEye, hit.normal) > 0;
    if (!fromFront) normal = geometricNormal = -geometricNormal;
    if (hit.shadingNormal != Vec3f(0)) {
        normal = fromFront ? hit.shadingNormal : -hit.shadingNormal;
        terminatorOffset = std::max(0.0, fromFront ? hit.terminatorOffset : -hit.terminatorOffset);
    }
    // A river slopes a little, and has ripples all the same in the natural look.
    if (material.ripples && std::abs(geometricNormal.z) > (look == Look::Plain ? 0.999 : 0.7)) {
        const double width = view.pixelSizeAt(glm::distance(position, view.eye));
        const WaterSurface water = waterSurface(look, Vec2(position) / *material.ripples,
                                                width / *material.ripples, toEye);
        normal = std::copysign(1.0, geometricNormal.z) * water.normal;
        slopeVariance = water.slopeVariance;
    }
    // Near a silhouette the shading normal can face away from the eye, so it is tilted just far
    // enough back.
    constexpr double grazing = 1e-4;
    const double away = grazing - glm::dot(normal, toEye);
    if (away > 0) normal = glm::normalize(normal + away * toEye);

    const Rgb color = colorOf(hit, material);
    const auto diffuseWeight = static_cast<float>(1 - material.reflection - material.transparency);
    if (diffuseWeight > 0) diffuse = color * diffuseWeight;
    if (material.reflection > 0) {
        mirrored = color * static_cast<float>(material.reflection * lobeNormalization(material));
    }
    const double cosine = glm::dot(normal, toEye);
    if (material.gloss > 0 && diffuseWeight > 0) {
        const auto coatReflectance =
            static_cast<float>(material.gloss * fresnel(cosine, material.ior));
        coat = coatReflectance * diffuseWeight;
        diffuse *= 1 - coatReflectance;
    }
    if (material.transparency == 0) return;

    const auto reflected = static_cast<float>(fresnel(cosine, eta));
    mirrored += reflected * static_cast<float>(material.transparency * lobeNormalization(material));
    refracted = (1 - reflected) * transparencyOf(hit, material);
}

Rgb SurfaceInteraction::reflectedRadiance(const LightSample& light) const {
    const double cosine = glm::dot(normal, light.toward);
    // Some of the unseen waves face a low sun even where their mean normal does not.
    Rgb reflectance(0);
    if (slopeVariance > 0 && geometricNormal.z > 0 && light.toward.z > 0)
        reflectance +=
            static_cast<float>(sunGlitter({normal, slopeVariance}, eta, toEye, light.toward));
    if (!(cosine > 0)) return reflectance * light.irradiance;
    reflectance += diffuse * static_cast<float>(cosine * std::numbers::inv_pi);
    // A perfect mirror gets no highlight, because its reflected ray shows the visible lights.
    const Rgb glossy = alpha > 0 ? mirrored + coat : Rgb(coat);
    if (glossy != Rgb(0)) {
        constexpr double minAlpha = 0.03;
        const GgxDistribution distribution{normal, std::max(alpha, minAlpha)};
        reflectance += glossy * static_cast<float>(distribution.evaluate(toEye, light.toward));
    }
    return reflectance * light.irradiance;
}

Vec3 SurfaceInteraction::sampleMicrofacet(Vec2 random) const {
    return alpha > 0 ? GgxDistribution{normal, alpha}.sampleVisibleNormal(toEye, random) : normal;
}

Vec3 SurfaceInteraction::mirrorDirection(Vec3 microfacet) const {
    const Vec3 direction = glm::reflect(-toEye, microfacet);
    return renormalized(glm::dot(direction, geometricNormal) > 0
                            ? direction
                            : glm::reflect(direction, geometricNormal));
}

std::optional<Vec3> SurfaceInteraction::refractionDirection(Vec3 microfacet) const {
    const std::optional<Vec3> direction = hachure::refracted(-toEye, microfacet, eta);
    if (direction && glm::dot(*direction, geometricNormal) < 0) return direction;
    return hachure::refracted(-toEye, geometricNormal, eta);
}

Rgb shadowTransmittance(const Ray& ray, const Hit& hit, const Material& material) {
    const Vec3 normal = hit.shadingNormal == Vec3f(0) ? hit.normal : Vec3(hit.shadingNormal);
    const double reflected = fresnel(std::abs(glm::dot(ray.direction, normal)), material.ior);
    return transparencyOf(hit, material) * static_cast<float>(1 - reflected);
}

} // namespace hachure
