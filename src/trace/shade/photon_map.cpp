#include "trace/shade/photon_map.hpp"

#include "trace/accel/bvh_traversal.hpp"
#include "trace/accel/intersector.hpp"
#include "trace/shade/medium.hpp"
#include "trace/shade/optics.hpp"
#include "trace/shade/sampler.hpp"
#include "trace/shade/sampling.hpp"
#include "trace/shade/volume_sampling.hpp"
#include "trace/tracer.hpp"

#include <algorithm>
#include <numbers>

namespace hachure {
namespace {

/// A light as photons see it. A sun is a point light so far away that its rays are parallel.
struct PhotonSource {
    Vec3 position;
    Vec3 intensity;
    const Lighting::Sun* sun = nullptr;
    double sunDistance = 0;

    [[nodiscard]] Vec3 origin(Vec2 random) const {
        if (sun == nullptr) return position;
        return position +
               sunDistance * (sampleCone(sun->basis, sun->oneMinusCosine, random) - sun->toward);
    }
};

std::vector<PhotonSource> photonSources(const Tracer& tracer) {
    const Lighting& lighting = tracer.lighting();
    Bounds3 casters;
    for (const CausticCaster& caster : lighting.casters) casters.include(caster.volume.box);
    Bounds3 everything = casters;
    everything.include(finiteBounds(tracer.geometry()));
    const double distance =
        std::max(2e3 * glm::length(casters.size()), 2 * glm::length(everything.size()));
    std::vector<PhotonSource> sources;
    for (const Lighting::Sun& sun : lighting.suns) {
        sources.push_back({casters.center() + distance * sun.toward,
                           Vec3(sun.irradiance) * distance * distance, &sun, distance});
    }
    for (const PointLight& light : lighting.points)
        sources.push_back({light.position, light.intensity});
    return sources;
}

/// Returns the casters, and also the region in the middle of the view if that is much smaller than
/// one of them. Without it, a close view of a large pool would get few of the photons.
std::vector<CausticCaster> photonTargets(const Tracer& tracer, const Projection& view) {
    std::vector<CausticCaster> targets = tracer.lighting().casters;
    const std::optional<Pick> middle = tracer.pick(view.ray(view.size / 2.0));
    if (!middle) return targets;
    const Vec3 center = middle->position;
    const double radius = view.pixelSizeAt(middle->distance) * glm::length(view.size);
    if (std::ranges::any_of(targets, [&](const CausticCaster& caster) {
            return caster.volume.radius > 2 * radius &&
                   glm::distance(caster.volume.center, center) < caster.volume.radius;
        })) {
        targets.push_back(
            {BoundingVolume::around({center - radius, center + radius}, center, radius), 8});
    }
    return targets;
}

/// The photons that one source aims at one target.
struct PhotonBeam {
    BoundingVolume volume;
    std::uint32_t photons = 0;
    double spacing = 0; ///< The angle between neighbouring photons.

    /// Returns `spacing` for a ray inside the beam, and slowly more away from it. Wide discs beside
    /// narrow ones would spill light onto them, so the radius must never jump.
    [[nodiscard]] double spacingNear(const Ray& ray) const {
        const Vec3 toCenter = volume.center - ray.origin;
        const double distance = glm::length(toCenter);
        if (distance <= volume.radius) return spacing;
        const double gap = glm::distance(toCenter, distance * ray.direction) - volume.radius;
        return spacing + 0.12 * std::max(gap, 0.0) / distance;
    }
};

/// Shares `count` photons among the targets. A share grows with the target's apparent size, but
/// more slowly than its area, so that small ones still get sharp caustics.
std::vector<PhotonBeam> photonBeams(Vec3 from, std::span<const CausticCaster> targets,
                                    double count) {
    const auto share = [&](const CausticCaster& target) {
        const double radius = target.volume.radius;
        const double apparent =
            radius / std::max(glm::distance(target.volume.center, from), radius);
        return target.weight * std::sqrt(apparent);
    };
    double total = 0;
    for (const CausticCaster& target : targets) total += share(target);
    std::vector<PhotonBeam> beams;
    for (const CausticCaster& target : targets) {
        BoundingVolume volume = target.volume;
        const Vec3 toCenter = volume.center - from;
        // From close by, points that are even on a box are far from even in direction.
        if (glm::length(toCenter) < 1.5 * volume.radius) volume.boxIsTighter = false;
        const double photons = std::ceil(count * share(target) / total);
        const double centralPdf = sampleVolume(volume, from, 0.5, Vec2(0.5)).pdf;
        beams.push_back(
            {volume, static_cast<std::uint32_t>(photons), 1 / std::sqrt(photons * centralPdf)});
    }
    return beams;
}

/// Emits photons and follows them through glass and mirrors, one wavefront at a time.
class PhotonTracer {
public:
    PhotonTracer(const Tracer& tracer, const Projection& view, int seed, int sample)
        : lighting_(tracer.lighting()), view_(view),
          intersector_(tracer.geometry(), lighting_.materials), scramble_(mixBits(seed + 1ULL)),
          sample_(sample), radiusPerSpacing_(1.7 * std::pow(sample + 1.0, -1.0 / 6)),
          random_(scramble_ + sample) {}

    /// Emits about `count` photons from a source toward the targets.
    void emit(const PhotonSource& source, std::span<const CausticCaster> targets, double count) {
        const std::vector<PhotonBeam> beams = photonBeams(source.position, targets, count);
        for (const PhotonBeam& beam : beams) {
            scramble_ += 2;
            // The sequences go on from one sample to the next, so all samples together are
            // stratified.
            for (std::uint32_t i = 0; i < beam.photons; ++i) {
                const std::uint32_t index = sample_ * beam.photons + i;
                const Vec3 origin = source.origin(toUnitSquare(sobolPoint(index, scramble_)));
                const Vec2 random = toUnitSquare(sobolPoint(index, scramble_ + 1));
                start({origin,
                       sampleVolume(beam.volume, origin, random_.uniform(), random).direction},
                      source.intensity, beams);
            }
        }
    }

    void traceAll() {
        constexpr int maxSurfaces = 32;
        std::vector<Hit> hits;
        for (int surface = 0; surface < maxSurfaces && !rays_.empty(); ++surface) {
            const std::vector<Ray> rays = std::exchange(rays_, {});
            const std::vector<PhotonPath> paths = std::exchange(paths_, {});
            hits.assign(rays.size(), {});
            intersector_.findNearest(rays, hits);
            for (std::size_t i = 0; i < rays.size(); ++i) {
                if (hits[i].found()) scatter(rays[i], paths[i], hits[i]);
            }
        }
    }

    std::vector<PhotonMap::Vertex> vertices;
    std::vector<PhotonMap::Photon> photons;

private:
    struct PhotonPath {
        Vec3 flux;
        double spread; ///< The radius of the photon's disc for each unit of distance travelled.
        int vertex;
        double travelled = 0;
        double divergence =
            0; ///< How fast the disc widens after the last bend, per unit of distance.
        int medium = MediumLists::air;
        bool bent = false; ///< Whether no shadow ray could follow the path so far.
    };

    void start(const Ray& ray, Vec3 intensity, std::span<const PhotonBeam> beams) {
        double density = 0; // It counts the photons per steradian of all the beams.
        double spacing = infinity;
        for (const PhotonBeam& beam : beams) {
            density += beam.photons * volumePdf(beam.volume, ray);
            spacing = std::min(spacing, beam.spacingNear(ray));
        }
        if (!(density > 0)) return;
        // The radius starts a little above the spacing, and falls at the rate that balances blur
        // against noise.
        const double spread = radiusPerSpacing_ * spacing;
        rays_.push_back(ray);
        paths_.push_back({intensity / density, spread, static_cast<int>(vertices.size())});
        vertices.push_back({ray.origin});
    }

    void follow(const Ray& ray, PhotonPath path, Rgb weight) {
        vertices.push_back({ray.origin, path.vertex});
        path.vertex = static_cast<int>(vertices.size()) - 1;
        path.flux *= weight;
        rays_.push_back(ray);
        paths_.push_back(path);
    }

    void store(const PhotonPath& path, const SurfaceInteraction& surface, double lastLeg) {
        // A disc that is much smaller than a pixel adds noise, and no detail that can be seen.
        const double pixel = view_.pixelSizeAt(glm::distance(surface.position, view_.eye));
        const double radius =
            std::max(path.spread * path.travelled * std::min(1 + path.divergence * lastLeg, 6.0),
                     radiusPerSpacing_ * pixel * 1.5);
        const Vec3 peak = path.flux * (2 * std::numbers::inv_pi / (radius * radius));
        if (!std::isfinite(peak.x + peak.y + peak.z)) return;
        photons.push_back({{surface.position, path.vertex}, surface.geometricNormal, peak, radius});
    }

    void scatter(const Ray& ray, PhotonPath path, const Hit& hit) {
        const Material& material = lighting_.materialOf(hit);
        const bool transparent = material.transparency > 0;
        const bool passesUnbent = !path.bent && !castsCaustics(material, hit.size);
        if (passesUnbent && !transparent) return;
        path.travelled += hit.distance;
        const MediumInterface interface =
            transparent ? media_.cross(path.medium, ray, hit, material) : MediumInterface{};
        if (passesUnbent || interface.isFalse) {
            path.medium = interface.beyond;
            path.bent |= bendsLight(material, hit.size);
            return follow(hit.continuation(ray), path,
                          path.bent ? Rgb(1) : shadowTransmittance(ray, hit, material));
        }
        const SurfaceInteraction surface(ray, hit, material, interface.eta, view_, lighting_.look);
        if (path.bent && surface.diffuse != Rgb(0)) store(path, surface, hit.distance);

        // Russian roulette picks one lobe or none, so that the flux of a photon stays the same.
        const float reflects = maxComponent(surface.mirrored);
        const float refracts = maxComponent(surface.refracted);
        const double choice = random_.uniform();
        if (choice >= reflects + refracts) return;
        const Vec2 random{random_.uniform(), random_.uniform()};
        const Vec3 microfacet = surface.sampleMicrofacet(random);
        const auto transmitted =
            choice < refracts ? surface.refractionDirection(microfacet) : std::nullopt;
        // Photons drift apart beyond a curved surface, so their discs widen as if it were a ball.
        if (castsCaustics(material, hit.size))
            path.divergence = (transmitted ? 0.7 : 3.0) / hit.size;
        if (transmitted) path.medium = interface.beyond;
        path.bent |= !transmitted || bendsLight(material, hit.size);
        follow(surface.offsetRay(transmitted.value_or(surface.mirrorDirection(microfacet))), path,
               choice < refracts ? surface.refracted / refracts : surface.mirrored / reflects);
    }

    const Lighting& lighting_;
    const Projection& view_;
    Intersector intersector_;
    MediumLists media_;
    std::uint64_t scramble_;
    std::uint32_t sample_;
    double radiusPerSpacing_;
    Random random_;
    std::vector<Ray> rays_;
    std::vector<PhotonPath> paths_;
};

Bounds3 boundsOf(const PhotonMap::Photon& photon) {
    return {photon.end.position - photon.radius, photon.end.position + photon.radius};
}

} // namespace

PhotonMap::PhotonMap(const Tracer& tracer, const Projection& view, int seed, int sample) {
    if (!tracer.lighting().hasCaustics()) return;
    const std::vector<PhotonSource> sources = photonSources(tracer);
    const std::vector<CausticCaster> targets = photonTargets(tracer, view);
    const double count = std::clamp(view.size.x * view.size.y / 80, 1500.0, 60'000.0);
    PhotonTracer photonTracer(tracer, view, seed, sample);
    for (const PhotonSource& source : sources)
        photonTracer.emit(source, targets, count / static_cast<double>(sources.size()));
    photonTracer.traceAll();

    vertices_ = std::move(photonTracer.vertices);
    const std::vector<Photon>& traced = photonTracer.photons;
    std::vector<int> order;
    bvh_ = buildBvh(
        static_cast<int>(traced.size()), [&](int item) { return boundsOf(traced[item]); }, 7,
        order);
    for (const int item : order) bounds_.include(boundsOf(photons_.emplace_back(traced[item])));
}

PhotonMap::Estimate PhotonMap::estimate(const SurfaceInteraction& surface) const {
    Estimate result;
    float strongest = 0;
    // A ray of no length hits exactly the boxes that contain its origin.
    const Ray point{surface.position, Vec3(std::numbers::inv_sqrt3)};
    traverse(bvh_, point, 0, [&](int first, int count) {
        for (const Photon& photon : std::span(photons_).subspan(first, count)) {
            const Vec3 offset = photon.end.position - surface.position;
            const double squared = glm::dot(offset, offset) / (photon.radius * photon.radius);
            // The normals keep light from leaking around corners and through thin walls.
            if (squared >= 1 || glm::dot(photon.normal, Vec3f(surface.geometricNormal)) < 0.5F)
                continue;
            const Rgb irradiance = photon.peak * static_cast<float>(1 - squared);
            result.irradiance += irradiance;
            if (maxComponent(irradiance) <= strongest) continue;
            strongest = maxComponent(irradiance);
            result.strongest = &photon;
        }
        return 0.0;
    });
    return result;
}

} // namespace hachure
