#include "trace/shade/emitter_sampler.hpp"

#include "scene/bounds.hpp"

#include <algorithm>
#include <array>

namespace hachure {
namespace {

constexpr std::size_t maxEmitters = 32;

} // namespace

EmitterSampler::EmitterSampler(const SceneGeometry& geometry, std::span<const Material> materials) {
    const auto isEmissive = [](const Material& material) { return material.emission != Rgb(0); };
    const auto hasEmissiveParts = [](const auto& entry) {
        return !entry.second->emissiveParts().empty();
    };
    if (std::ranges::none_of(materials, isEmissive) &&
        std::ranges::none_of(geometry.cache.meshes, hasEmissiveParts)) {
        return;
    }
    int visitsLeft = 200'000;
    visitPrimitives(
        geometry, maxEmitters, [&](const Primitive& primitive, const Mat4& toWorld, int material) {
            if (primitive.hasChildren()) return --visitsLeft > 0;
            if (primitive.volume.unbounded()) return false;
            if (material != Hit::none) {
                if (!isEmissive(materials[material])) return false;
                add(transformedVolume(toWorld, primitive.volume), materials[material].emission);
            } else if (const auto* mesh =
                           std::get_if<std::shared_ptr<const MeshShape>>(&primitive.shape)) {
                const Mat4 map = primitive.objectToWorld(toWorld);
                for (const EmissivePart& part : (*mesh)->emissiveParts()) {
                    add(BoundingVolume::around(transformBounds(map, part.box), {}, infinity),
                        part.emission);
                }
            }
            return false;
        });
    std::ranges::stable_sort(emitters_, std::greater{}, &Emitter::power);
    emitters_.resize(std::min(emitters_.size(), maxEmitters));
}

void EmitterSampler::add(const BoundingVolume& volume, Rgb emission) {
    if (volume.unbounded()) return;
    emitters_.push_back({volume, glm::dot(emission, Rgb(1)) * volume.radius * volume.radius});
}

double EmitterSampler::Emitter::importance(Vec3 from) const {
    const Vec3 toCenter = volume.center - from;
    if (volume.contains(from)) return 0;
    return power / std::max(glm::dot(toCenter, toCenter), volume.radius * volume.radius);
}

DirectionSample EmitterSampler::sample(Vec3 from, double choice, Vec2 random) const {
    if (emitters_.size() == 1) {
        const BoundingVolume& only = emitters_.front().volume;
        return only.contains(from) ? DirectionSample{} : sampleVolume(only, from, choice, random);
    }
    std::array<double, maxEmitters> importances;
    double total = 0;
    for (std::size_t i = 0; i < emitters_.size(); ++i)
        total += importances[i] = emitters_[i].importance(from);
    double remaining = choice * total;
    std::size_t chosen = 0;
    for (; chosen < emitters_.size() && !(remaining < importances[chosen]); ++chosen)
        remaining -= importances[chosen];
    if (chosen == emitters_.size()) return {};
    const auto [direction, ownPdf] =
        sampleVolume(emitters_[chosen].volume, from, remaining / importances[chosen], random);
    // The same direction could have been sampled toward any other emitter that lies along it.
    double weighted = importances[chosen] * ownPdf;
    for (std::size_t i = 0; i < emitters_.size(); ++i) {
        if (i != chosen && importances[i] > 0)
            weighted += importances[i] * volumePdf(emitters_[i].volume, {from, direction});
    }
    return {direction, weighted / total};
}

double EmitterSampler::pdf(const Ray& ray) const {
    double total = 0;
    double weighted = 0;
    for (const Emitter& emitter : emitters_) {
        const double importance = emitter.importance(ray.origin);
        total += importance;
        if (importance > 0) weighted += importance * volumePdf(emitter.volume, ray);
    }
    return total > 0 ? weighted / total : 0;
}

} // namespace hachure
