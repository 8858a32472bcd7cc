#pragma once

#include "trace/accel/intersector.hpp"
#include "trace/observers.hpp"
#include "trace/render_settings.hpp"
#include "trace/sample_accumulator.hpp"
#include "trace/shade/medium.hpp"
#include "trace/shade/photon_map.hpp"
#include "trace/shade/sampler.hpp"
#include "trace/shade/shadow_queue.hpp"
#include "trace/shade/surface_interaction.hpp"
#include "trace/tracer.hpp"

#include <optional>
#include <span>
#include <vector>

namespace hachure {

/// Computes the radiance of pixel samples, by Whitted ray tracing in classic mode and by path
/// tracing in path mode. It works in wavefronts: all rays of one generation are intersected
/// together and then shaded, which keeps the terrain tracer's vector lanes full. It keeps scratch
/// buffers between calls, so each thread needs its own.
class Integrator {
public:
    Integrator(const Tracer& tracer, const Projection& projection, const RenderSettings& settings,
               RayObserver* observer = nullptr);

    /// Returns sample number `sample` of each pixel, valid until the next call. A pixel's result
    /// does not depend on the other pixels in the batch. `photons` holds that sample's caustics,
    /// and may be null if there are none.
    std::span<const PixelSample> trace(std::span<const Int2> pixels, int sample,
                                       const PhotonMap* photons);

    /// Returns the number of rays traced so far.
    [[nodiscard]] std::int64_t rays() const { return rays_; }

private:
    /// The state that a path carries along with its current ray.
    struct Path {
        Rgb throughput{1};
        /// The density of this ray's direction if an emitter ray competes with it, and otherwise 0.
        float bouncePdf = 0;
        float sinceBounce = 0; ///< How far the path has gone straight on before this ray.
        int pixel = 0;         ///< The index of the pixel in the batch.
        int rayId = 0;         ///< The id that the observer gave this ray.
        int depth = 0;         ///< The number of surfaces hit before this ray.
        RayKind kind = RayKind::Camera;
        bool specular = true; ///< Whether every bounce so far was perfectly specular.
        bool seesSun = true;  ///< Whether no shadow ray has counted the sun for this path yet.
        int medium = MediumLists::air;
    };

    /// The rays of one wavefront, each with its path.
    struct Wavefront {
        std::vector<Ray> rays;
        std::vector<Path> paths;
    };

    /// A path at a matte surface, which waits for its next rays to be sampled.
    struct DiffuseVertex {
        const Path* path;
        Vec3 origin;
        Vec3 normal;
        Vec3 geometricNormal;
        Rgb weight;
        bool samplesEmitters;
        double emitterChoice;
        float bounceProbability; ///< It is 0 if Russian roulette has ended the path.
        DirectionSample next{};  ///< The direction that was last sampled.
    };

    /// Fills `hits_`. With an observer, rays are traced singly so that it can tell their tests
    /// apart.
    void findHits();
    /// Adds the emission or sky that a ray sees, and queues its shadow rays and continuations.
    void shade(const Ray& ray, Path& path, Hit& hit);
    /// Adds the light that turbid media and haze scatter into a ray, and dims its path.
    void attenuate(const Ray& ray, Path& path, const Hit& hit);
    void addSky(const Ray& ray, const Path& path);
    /// Queues a shadow ray to each sun and point light, and adds their caustics.
    void sampleLights(const Path& path, const SurfaceInteraction& surface);
    void addCaustics(const Path& path, const SurfaceInteraction& surface, Rgb throughput);
    /// Continues a path in classic mode, along both the reflected and the refracted ray. `beyond`
    /// is the medium that a refracted ray enters.
    void scatterClassic(const Path& path, const SurfaceInteraction& surface, int beyond);
    /// Continues a path in path mode, along randomly chosen lobes.
    void scatterPath(const Path& path, const SurfaceInteraction& surface, int beyond);
    /// Queues the bounces of `diffuse_`.
    void sampleBounces();
    /// Returns the MIS weight of emission that the ray has hit.
    [[nodiscard]] float emissionWeight(const Ray& ray, const Path& path) const;
    /// Queues a reflected ray, or a refracted one if the medium `beyond` is given.
    void sampleSpecular(const Path& path, const SurfaceInteraction& surface, Rgb weight,
                        std::optional<int> beyond);
    /// Queues the rays from `diffuse_` toward emitters, weighted against the bounces.
    void sampleEmitters();
    /// Queues a ray for the next wavefront, with the parent's throughput multiplied by `weight`.
    Path& spawnRay(const Path& parent, RayKind kind, const Ray& ray, Rgb weight);

    Vec2 random(const Path& path, SampleDimension use) {
        return sampler_.get2D(pixelKeys_[path.pixel], path.depth - 1, use);
    }

    void addRadiance(int pixel, int rayId, Rgb light) {
        samples_[pixel].color += light;
        if (observer_ != nullptr) observer_->contributed(rayId, light);
    }

    const Lighting& lighting_;
    Projection projection_;
    RenderSettings settings_;
    RayObserver* observer_;
    Intersector intersector_;
    std::int64_t rays_ = 0;

    Sampler sampler_;
    ShadowQueue shadows_;
    MediumLists media_;
    const PhotonMap* photons_ = nullptr;
    std::vector<std::uint64_t> pixelKeys_;
    std::vector<PixelSample> samples_;
    Wavefront current_;
    Wavefront next_;
    std::vector<Hit> hits_;
    /// Sampling a direction is a long chain of roots and divisions. The processor overlaps those of
    /// several paths only in a short loop, so they are put off until a wavefront has been shaded.
    std::vector<DiffuseVertex> diffuse_;
};

} // namespace hachure
