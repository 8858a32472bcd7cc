#include "trace/landscape/water_surface.hpp"

#include "trace/landscape/noise_texture.hpp"
#include "trace/shade/optics.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace hachure {
namespace {

Vec3 plainWaterNormal(Vec2 position, double width, Vec3 toEye) {
    struct Wave {
        Vec2 direction;
        double frequency;
        double steepness;
    };
    // The waves run from longest to shortest and have no common period. Each one shifts the phase
    // of the next, which bends its crests.
    static constexpr std::array<Wave, 8> waves{{{{0.88, 0.48}, 0.067, 0.004},
                                                {{-0.6, 0.8}, 0.109, 0.008},
                                                {{0.2, 0.98}, 0.173, 0.014},
                                                {{0.77, -0.64}, 0.281, 0.024},
                                                {{0.5, 0.87}, 0.463, 0.036},
                                                {{-0.29, 0.96}, 0.771, 0.044},
                                                {{0.95, -0.32}, 1.337, 0.044},
                                                {{-0.43, 0.9}, 2.341, 0.04}}};
    const double footprint = width / std::max(std::abs(toEye.z), 1e-9);
    Vec2 slope(0);
    std::int64_t bend = 0;
    for (const Wave& wave : waves) {
        // A wave that is too short for the footprint is replaced by a tilt toward the eye, because
        // mostly its near side is visible. This makes the distant sea darker than the sky above it.
        const double resolved = std::clamp(1.5 - 2 * wave.frequency * footprint, 0.0, 1.0);
        slope += 0.4 * (1 - resolved) * wave.steepness * Vec2(toEye);
        if (resolved == 0) continue;
        // Each wave waits for the one before it, so phases are in quick 32-bit fixed point, where
        // whole turns wrap around. Two arcs of a parabola stand in for the sine.
        const double turns = wave.frequency * glm::dot(wave.direction, position) - 0.5;
        const std::int64_t phase = static_cast<std::int32_t>(
            static_cast<std::uint64_t>(std::llrint(turns * 0x1p32)) + bend);
        const std::int64_t sine = phase * ((1LL << 31) - std::abs(phase)) >> 28;
        bend = sine * 3 / 10;
        slope += resolved * wave.steepness * 0x1p-32 * static_cast<double>(sine) * wave.direction;
    }
    return glm::normalize(Vec3(slope, 1));
}

WaterSurface naturalWater(Vec2 position, double width, Vec3 toEye) {
    const NoiseTexture& noise = NoiseTexture::smooth();
    const double footprint = width / std::sqrt(std::max(std::abs(toEye.z), 1e-9));
    // Crests are longer than the waves between them, and lie across the wind.
    constexpr Vec2 wind{0.39, 0.92};
    constexpr Vec2 crest{0.92 * 0.4, -0.39 * 0.4};
    const Vec2 inWind(glm::dot(position, wind), glm::dot(position, crest));
    const NoiseSample waves = noise.fractal(inWind, 1, footprint, {1, 1});
    // Gusts roughen the water in patches, which show from much farther than the waves do.
    const double gust = std::clamp(1 + 0.24 * noise.at(inWind, 37, footprint).value, 0.3, 2.0);
    // Mostly the near side of an unseen wave is visible, which tilts the mean normal to the eye.
    const double unseen = footprint / (footprint + 0.12);
    const Vec2 slope = 0.045 * (double{waves.slope.x} * wind + double{waves.slope.y} * crest) +
                       (0.02 + 0.11 * unseen) * Vec2(toEye);
    return {glm::normalize(Vec3(gust * slope, 1)), gust * gust * (0.003 + 0.022 * unseen)};
}

} // namespace

WaterSurface waterSurface(Look look, Vec2 position, double width, Vec3 toEye) {
    if (look == Look::Plain) return {plainWaterNormal(position, width, toEye)};
    return naturalWater(position, width, toEye);
}

double sunGlitter(const WaterSurface& water, double eta, Vec3 toEye, Vec3 toLight) {
    const Vec3 halfway = glm::normalize(toEye + toLight);
    const double cosine = glm::dot(halfway, water.normal);
    const double exponent = (1 / (cosine * cosine) - 1) / water.slopeVariance;
    // Beyond this the glitter is invisible, and returning 0 saves the shadow ray.
    if (!(exponent < 8)) return 0;
    const double distribution = std::exp(-exponent) / (std::numbers::pi * water.slopeVariance);
    // The lower bound stands in for waves that hide one another at grazing angles.
    const double foreshortening = std::max(glm::dot(toEye, water.normal), 0.25);
    return fresnel(glm::dot(halfway, toEye), eta) * distribution / (4 * foreshortening);
}

float foamCover(Vec2 position, double width, double depth, float bedSlope) {
    if (depth >= 1) return 0;
    const NoiseSample noise = NoiseTexture::smooth().fractal(position, 2.5, width, {0.8F, 0.8F});
    const auto shallow = static_cast<float>(1 - depth);
    // Breakers are bands that follow the lines of equal depth, and the last one meets the land.
    const float breakers = std::cos(14 * (1 - shallow) + 0.9F * noise.other);
    const float foam = shallow * shallow + shallow * (0.2F * breakers + 0.2F * noise.value);
    // A level bed is no shore, but the flat sea of a file that has no depths.
    return 0.85F * glm::smoothstep(0.45F, 1.05F, foam) * glm::smoothstep(0.1F, 1.0F, bedSlope);
}

} // namespace hachure
