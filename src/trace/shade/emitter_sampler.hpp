#pragma once

#include "trace/accel/scene_geometry.hpp"
#include "trace/shade/volume_sampling.hpp"

#include <span>
#include <vector>

namespace hachure {

/// Samples directions toward emissive objects, for next-event estimation in path mode. It samples
/// their bounding volumes, so an emitter may have any shape, and whatever emission the ray then
/// hits is counted. Only the strongest emitters are sampled; the others are found by diffuse
/// bounces.
class EmitterSampler {
public:
    EmitterSampler(const SceneGeometry& geometry, std::span<const Material> materials);

    [[nodiscard]] bool empty() const { return emitters_.empty(); }

    /// Samples a direction from the point `from`. The uniform number `choice` picks an emitter and
    /// `random` a point on it. The density is 0 if `from` is inside every emitter's volume.
    [[nodiscard]] DirectionSample sample(Vec3 from, double choice, Vec2 random) const;

    /// Returns the probability density, per steradian, with which sample() gives this ray.
    [[nodiscard]] double pdf(const Ray& ray) const;

private:
    struct Emitter {
        BoundingVolume volume;
        double power;

        /// Returns the unnormalised probability of choosing this emitter, which is 0 from inside
        /// it.
        [[nodiscard]] double importance(Vec3 from) const;
    };

    void add(const BoundingVolume& volume, Rgb emission);

    std::vector<Emitter> emitters_;
};

} // namespace hachure
