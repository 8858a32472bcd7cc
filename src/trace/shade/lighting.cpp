#include "trace/shade/lighting.hpp"

#include "trace/shade/sampling.hpp"

#include <cmath>
#include <numbers>
#include <ranges>

namespace hachure {

Lighting::Lighting(const Scene& scene, const SceneGeometry& geometry)
    : materials(std::from_range, scene.materials | std::views::values), look(scene.look),
      sky(scene), emitters(geometry, materials), casters(findCausticCasters(geometry, materials)),
      daylight(sky.ambient({0, 0, 1})) {
    if (sky.atmosphere()) haze = Haze(geometry, scene.haze);
    for (const Light& light : scene.lights) {
        if (const auto* point = std::get_if<PointLight>(&light)) points.push_back(*point);
        const auto* sun = std::get_if<SunLight>(&light);
        if (sun == nullptr || !(glm::length(sun->toward) > 0)) continue;
        const Vec3 toward = glm::normalize(sun->toward);
        const bool tinted = suns.empty() && sky.atmosphere();
        const Rgb irradiance = sun->irradiance * (tinted ? sky.atmosphere()->sunTint() : Rgb(1));
        suns.push_back(
            {toward, 1 - std::cos(glm::radians(sun->size / 2)), irradiance, basisAround(toward)});
        daylight += irradiance * static_cast<float>(std::max(toward.z, 0.0) / std::numbers::pi);
    }
}

const Material& Lighting::materialOf(const Hit& hit) const {
    static constexpr Material plain;
    if (hit.material != Hit::none) return materials[hit.material];
    return hit.ownMaterial != nullptr ? *hit.ownMaterial : plain;
}

} // namespace hachure
