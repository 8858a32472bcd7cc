#include "trace/shade/surface.hpp"

#include "trace/shade/optics.hpp"

#include <glm/exponential.hpp>

#include <algorithm>
#include <numbers>

namespace hachure {
namespace {

Rgb colorOf(const Hit& hit, const Material& material) {
    return hit.material == Hit::none ? material.color * hit.tint : material.color;
}

/// Shares that add up to more than everything are scaled back.
double shareScale(const Material& material) {
    return 1 / std::max(1.0, material.reflection + material.transparency);
}

Rgb transparencyOf(const Hit& hit, const Material& material) {
    return (material.clarity ? Rgb(1) : colorOf(hit, material)) *
           static_cast<float>(material.transparency * shareScale(material));
}

} // namespace

Rgb Medium::clearness(double distance) const {
    // The channels that the murk returns least fade first, so shallows take on its hue.
    const Rgb color = material->color;
    const Rgb density = 3.5F - 2.0F * color / std::max({color.r, color.g, color.b, 1e-6F});
    return glm::exp(-density * static_cast<float>(std::min(distance / *material->clarity, 30.0)));
}

Surface::Surface(const Ray& ray, const Hit& hit, const Material& material, Medium before,
                 const Projection& view)
    : position(ray.at(hit.distance)), toEye(-ray.direction), flat(hit.normal), normal(hit.normal),
      clearance(hit.clearance), alpha(material.roughness * material.roughness) {
    const bool fromFront = glm::dot(toEye, hit.normal) > 0;
    if (!fromFront) normal = flat = -flat;
    if (hit.smooth != Vec3f(0)) {
        normal = fromFront ? hit.smooth : -hit.smooth;
        bulge = std::max(0.0, fromFront ? hit.bulge : -hit.bulge);
    }
    if (material.ripples && std::abs(flat.z) > 0.999) {
        const double width = view.pixelSizeAt(glm::distance(position, view.eye));
        normal = std::copysign(1.0, flat.z) * rippledNormal(Vec2(position) / *material.ripples,
                                                            width / *material.ripples, toEye);
    }
    // Near an outline the smooth normal can turn from the eye: bring it just back into sight.
    constexpr double grazing = 1e-4;
    const double away = grazing - glm::dot(normal, toEye);
    if (away > 0) normal = glm::normalize(normal + away * toEye);

    const Rgb color = colorOf(hit, material);
    const auto open = static_cast<float>(1 - material.reflection - material.transparency);
    if (open > 0) matte = color * open;
    if (material.reflection > 0) {
        mirrored = color * static_cast<float>(material.reflection * shareScale(material));
    }
    const double cosine = glm::dot(normal, toEye);
    if (material.gloss > 0 && open > 0) {
        const auto taken = static_cast<float>(material.gloss * fresnel(cosine, material.ior));
        coat = taken * open;
        matte *= 1 - taken;
    }
    if (material.transparency == 0) return;

    // Meshes and polygons may be wound either way, so a ray leaves them if it has entered them.
    const bool inside =
        hit.solid ? !fromFront : before.material == &material || before.object == hit.object;
    eta = inside ? 1 / material.ior : material.ior;
    if (!inside) beyond = {&material, hit.object};
    const auto reflected = static_cast<float>(fresnel(cosine, eta));
    mirrored += reflected * static_cast<float>(material.transparency * shareScale(material));
    refracted = (1 - reflected) * transparencyOf(hit, material);
}

Rgb Surface::lit(const Beam& beam) const {
    const double cosine = glm::dot(normal, beam.toward);
    if (!(cosine > 0)) return Rgb(0);
    Rgb returned = matte * static_cast<float>(cosine * std::numbers::inv_pi);
    // A perfect mirror has no highlight: it shows the lights that can be seen.
    const Rgb shiny = alpha > 0 ? mirrored + coat : Rgb(coat);
    if (shiny != Rgb(0)) {
        constexpr double sharpest = 0.03;
        const Microfacets facets{normal, std::max(alpha, sharpest)};
        returned += shiny * static_cast<float>(facets.highlight(toEye, beam.toward));
    }
    return returned * beam.irradiance;
}

Vec3 Surface::mirrorDirection(Vec3 facet) const {
    const Vec3 direction = glm::reflect(-toEye, facet);
    return glm::normalize(glm::dot(direction, flat) > 0 ? direction
                                                        : glm::reflect(direction, flat));
}

std::optional<Vec3> Surface::refractionDirection(Vec3 facet) const {
    const std::optional<Vec3> direction = hachure::refracted(-toEye, facet, eta);
    if (direction && glm::dot(*direction, flat) < 0) return direction;
    return hachure::refracted(-toEye, flat, eta);
}

Rgb shadowFilter(const Ray& ray, const Hit& hit, const Material& material) {
    const Vec3 normal = hit.smooth == Vec3f(0) ? hit.normal : Vec3(hit.smooth);
    const double reflected = fresnel(std::abs(glm::dot(ray.direction, normal)), material.ior);
    return transparencyOf(hit, material) * static_cast<float>(1 - reflected);
}

} // namespace hachure
