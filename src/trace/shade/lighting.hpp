#pragma once

#include "trace/landscape/haze.hpp"
#include "trace/shade/caustic_casters.hpp"
#include "trace/shade/emitter_sampler.hpp"
#include "trace/shade/sky.hpp"

#include <vector>

namespace hachure {

/// The light that arrives at one point from a sun or a point light.
struct LightSample {
    Vec3 toward{0, 0, 1}; ///< The unit direction to the light.
    double distance = infinity;
    Rgb irradiance{0}; ///< The irradiance on a surface that faces the light.
};

/// The materials, lights and sky of a scene, prepared for shading. It is cheap to rebuild.
struct Lighting {
    Lighting(const Scene& scene, const SceneGeometry& geometry);

    struct Sun {
        Vec3 toward;
        double oneMinusCosine; ///< One minus the cosine of the disc's angular radius.
        Rgb irradiance;
        Mat3 basis; ///< Its third column is `toward`.
    };

    std::vector<Material> materials; ///< The named materials, sorted by name.
    std::vector<Sun> suns;
    std::vector<PointLight> points;
    Look look;
    Sky sky;
    Haze haze;
    EmitterSampler emitters;
    std::vector<CausticCaster> casters;
    /// The radiance of open, horizontal white ground. It stands in for the light in turbid media.
    Rgb daylight{0};

    /// Returns whether path mode needs photons.
    [[nodiscard]] bool hasCaustics() const {
        return !casters.empty() && !(suns.empty() && points.empty());
    }

    /// Returns the hit's named material, or else the shape's own, or else the default.
    [[nodiscard]] const Material& materialOf(const Hit& hit) const;
};

} // namespace hachure
