#include "trace/shade/integrator.hpp"

#include "trace/landscape/ground_shading.hpp"
#include "trace/shade/sampling.hpp"

#include <algorithm>
#include <numbers>

// Classic mode is the method of Whitted, "An Improved Illumination Model for Shaded Display"
// (1980). Path mode is the path tracing of Kajiya, "The Rendering Equation" (1986), with Russian
// roulette and with multiple importance sampling (MIS) between emitter rays and diffuse bounces.
// Both modes light surfaces from suns and point lights by shadow rays. They differ in how a path
// continues, and in that path mode takes the light that glass and mirrors bend from a photon map.

namespace hachure {
namespace {

double cosinePdf(Vec3 normal, Vec3 direction) {
    return std::max(0.0, glm::dot(normal, direction)) * std::numbers::inv_pi;
}

/// Returns the MIS weight of the strategy whose density is `chosen` (Veach and Guibas, 1995).
double powerHeuristic(double chosen, double other) {
    return 1 / (1 + (other / chosen) * (other / chosen));
}

/// Returns the position of a classic sample within its pixel. Sample 0 is at the centre, and the
/// others follow Roberts's R2 sequence, which is even at any sample count.
Vec2 classicPlaceInPixel(int sample) {
    return glm::fract(0.5 +
                      static_cast<double>(sample) * Vec2(0.7548776662466927, 0.5698402909980532));
}

} // namespace

Integrator::Integrator(const Tracer& tracer, const Projection& projection,
                       const RenderSettings& settings, RayObserver* observer)
    : lighting_(tracer.lighting()), projection_(projection), settings_(settings),
      observer_(observer), intersector_(tracer.geometry(), lighting_.materials, observer),
      sampler_(settings.seed), shadows_(lighting_, settings.tracesPaths(), observer) {}

void Integrator::findHits() {
    const std::span<const Ray> rays = current_.rays;
    if (hits_.size() < rays.size()) hits_.resize(rays.size());
    for (std::size_t i = 0; i < rays.size(); ++i)
        hits_[i].reset(media_[current_.paths[i].medium].maxVisibleDistance());
    if (observer_ == nullptr)
        return intersector_.findNearest(rays, std::span(hits_).first(rays.size()));
    for (std::size_t i = 0; i < rays.size(); ++i) {
        observer_->beginRay(current_.paths[i].rayId);
        intersector_.findNearest(rays.subspan(i, 1), std::span(hits_).subspan(i, 1));
    }
}

std::span<const PixelSample> Integrator::trace(std::span<const Int2> pixels, int sample,
                                               const PhotonMap* photons) {
    samples_.assign(pixels.size(), {});
    pixelKeys_.clear();
    media_.clear();
    photons_ = photons;
    sampler_.startSample(sample);
    const Vec2 offset =
        settings_.tracesPaths() ? sampler_.placeInPixel() : classicPlaceInPixel(sample);
    for (int i = 0; i < std::ssize(pixels); ++i) {
        if (settings_.tracesPaths()) pixelKeys_.push_back(sampler_.keyOf(pixels[i]));
        const Ray& ray = next_.rays.emplace_back(projection_.ray(Vec2(pixels[i]) + offset));
        next_.paths.push_back(
            {.pixel = i,
             .rayId = observer_ ? observer_->spawned(RayKind::Camera, i, ray, infinity) : 0});
    }
    while (!next_.rays.empty()) {
        std::swap(current_, next_);
        next_.rays.clear();
        next_.paths.clear();
        findHits();
        for (std::size_t i = 0; i < current_.rays.size(); ++i) {
            shade(current_.rays[i], current_.paths[i], hits_[i]);
        }
        sampleEmitters();
        sampleBounces();
        diffuse_.clear();
        rays_ += std::ssize(current_.rays) + shadows_.size();
        for (const ShadowSample& shadow : shadows_.trace(intersector_))
            addRadiance(shadow.pixel, shadow.rayId, shadow.light);
    }
    return samples_;
}

void Integrator::attenuate(const Ray& ray, Path& path, const Hit& hit) {
    const Medium& medium = media_[path.medium];
    Rgb transmitted;
    Rgb albedo;
    Rgb illumination(1);
    if (medium.isTurbid()) {
        transmitted = hit.found() ? medium.transmittance(hit.distance) : Rgb(0);
        albedo = medium.material->color;
        illumination = lighting_.daylight;
    } else if (path.specular && hit.found() && !lighting_.haze.empty()) {
        // Haze matters only along the line of sight, and the sky already includes it.
        transmitted = lighting_.haze.transmittance(ray, hit.distance);
        albedo = lighting_.sky.atmosphere()->hazeRadiance(ray.direction);
    } else {
        return;
    }
    const Rgb inScattered = path.throughput * (1.0F - transmitted) * albedo;
    if (path.kind != RayKind::Emitter)
        addRadiance(path.pixel, path.rayId, inScattered * illumination);
    if (path.specular) samples_[path.pixel].albedo += inScattered;
    path.throughput *= transmitted;
}

void Integrator::addSky(const Ray& ray, const Path& path) {
    const Sky& sky = lighting_.sky;
    if (!path.specular)
        return addRadiance(path.pixel, path.rayId, path.throughput * sky.radiance(ray.direction));
    const double pixelAngle = projection_.orthographic ? 0 : projection_.pixelSize;
    Rgb radiance = sky.visibleRadiance(ray.direction, pixelAngle);
    if (path.seesSun) radiance += sky.sunDisc(ray.direction);
    addRadiance(path.pixel, path.rayId, path.throughput * radiance);
    samples_[path.pixel].albedo += path.throughput * glm::min(radiance, 1.0F);
}

void Integrator::shade(const Ray& ray, Path& path, Hit& hit) {
    attenuate(ray, path, hit);
    if (!hit.found()) {
        if (path.kind != RayKind::Emitter && path.throughput != Rgb(0)) addSky(ray, path);
        return;
    }
    const Material& material = lighting_.materialOf(hit);
    const MediumInterface interface = material.transparency > 0
                                          ? media_.cross(path.medium, ray, hit, material)
                                          : MediumInterface{};
    if (interface.isFalse) {
        Path& next = spawnRay(path, RayKind::Refracted, hit.continuation(ray), Rgb(1));
        next.kind = path.kind;
        next.bouncePdf = path.bouncePdf;
        next.sinceBounce = path.sinceBounce + static_cast<float>(hit.distance);
        next.medium = interface.beyond;
        return;
    }
    // A ray beyond the maximum depth can only add the sky, which was handled above.
    if (++path.depth > settings_.depth) return;
    if (material.emission != Rgb(0)) {
        addRadiance(path.pixel, path.rayId,
                    path.throughput * emissionWeight(ray, path) * material.emission);
    }
    if (path.kind == RayKind::Emitter) return;

    if (hit.terrain != nullptr && hit.material == Hit::none) {
        // Detail would average out in light that has bounced.
        if (lighting_.look == Look::Natural && path.specular) {
            shadeGroundInDetail(hit, ray, media_[path.medium], projection_);
        } else {
            shadeGround(hit);
        }
    }
    const SurfaceInteraction surface(ray, hit, material, interface.eta, projection_,
                                     lighting_.look);
    if (surface.slopeVariance > 0) path.seesSun = false;
    sampleLights(path, surface);
    if (path.specular && settings_.denoises()) {
        PixelSample& sample = samples_[path.pixel];
        const Rgb blurred = surface.alpha > 0 ? surface.mirrored + surface.refracted : Rgb(0);
        sample.albedo +=
            path.throughput * glm::min(surface.diffuse + blurred + material.emission, 1.0F);
        if (path.depth == 1) sample.normal = surface.normal;
    }
    if (settings_.tracesPaths()) {
        scatterPath(path, surface, interface.beyond);
    } else {
        scatterClassic(path, surface, interface.beyond);
    }
}

void Integrator::sampleLights(const Path& path, const SurfaceInteraction& surface) {
    if (!surface.showsLights()) return;
    Rgb throughput = path.throughput;
    // Radiance spreads out by the square of the index of refraction when it leaves a medium. Light
    // from the sky gained as much on its way in, so only that of the lights is scaled.
    if (const Medium& medium = media_[path.medium];
        path.medium != MediumLists::air && settings_.tracesPaths() && !medium.isTurbid()) {
        throughput /= static_cast<float>(medium.ior() * medium.ior());
    }
    const Vec3 from = surface.lightingOrigin();
    const auto queueShadowRay = [&](const LightSample& incident) {
        const Rgb light = throughput * surface.reflectedRadiance(incident);
        if (light == Rgb(0)) return;
        const Ray ray{from, incident.toward};
        const int rayId =
            observer_ ? observer_->spawned(RayKind::Shadow, path.rayId, ray, incident.distance) : 0;
        shadows_.add(ray, incident.distance, {light, path.pixel, rayId});
    };
    for (const Lighting::Sun& sun : lighting_.suns) {
        Vec3 toward = sun.toward;
        if (settings_.tracesPaths() && sun.oneMinusCosine > 0)
            toward =
                sampleCone(sun.basis, sun.oneMinusCosine, random(path, SampleDimension::Light));
        queueShadowRay({toward, infinity, sun.irradiance});
    }
    for (const PointLight& point : lighting_.points) {
        const double distance = glm::distance(point.position, from);
        if (!(distance > surface.errorBound)) continue;
        // The ray stops just short of the light, so that a light lying on a surface is not blocked
        // by it.
        queueShadowRay({(point.position - from) / distance, distance * (1 - 1e-6),
                        Rgb(Vec3(point.intensity) / (distance * distance))});
    }
    if (photons_ != nullptr && surface.diffuse != Rgb(0) && photons_->mayLight(surface.position))
        addCaustics(path, surface, throughput);
}

void Integrator::addCaustics(const Path& path, const SurfaceInteraction& surface, Rgb throughput) {
    const PhotonMap::Estimate caustic = photons_->estimate(surface);
    if (caustic.strongest == nullptr) return;
    // An observer is shown the way of the strongest photon, which stands for all of them.
    int rayId = path.rayId;
    Vec3 from = surface.lightingOrigin();
    for (int index = caustic.strongest->end.previous; observer_ != nullptr && index != Hit::none;) {
        const auto& [to, previous] = photons_->vertex(index);
        const Ray leg{from, glm::normalize(to - from)};
        // A leg ends just past its surface, so that the surface is listed as its hit.
        const double length =
            glm::distance(from, to) * (previous == Hit::none ? 1 - 1e-6 : 1 + 1e-4);
        rayId = observer_->spawned(RayKind::Photon, rayId, leg, length);
        from = leg.at(length);
        index = previous;
    }
    addRadiance(path.pixel, rayId,
                throughput * surface.diffuse * caustic.irradiance * std::numbers::inv_pi_v<float>);
}

[[gnu::always_inline]] inline Integrator::Path&
Integrator::spawnRay(const Path& parent, RayKind kind, const Ray& ray, Rgb weight) {
    next_.rays.emplace_back(ray.origin, ray.direction);
    Path& path = next_.paths.emplace_back(parent);
    path.throughput *= weight;
    path.bouncePdf = path.sinceBounce = 0;
    path.kind = kind;
    if (observer_ != nullptr) path.rayId = observer_->spawned(kind, parent.rayId, ray, infinity);
    return path;
}

void Integrator::scatterClassic(const Path& path, const SurfaceInteraction& surface, int beyond) {
    if (surface.diffuse != Rgb(0)) {
        addRadiance(path.pixel, path.rayId,
                    path.throughput * surface.diffuse * lighting_.sky.ambient(surface.normal));
    }
    if (surface.coat > 0) {
        const Rgb mirrored = lighting_.sky.ambient(surface.mirrorDirection(surface.normal));
        addRadiance(path.pixel, path.rayId, path.throughput * surface.coat * mirrored);
    }
    if (path.depth == settings_.depth) return;
    // Glass doubles the number of rays at each surface, so its weak branches are cut off sooner.
    const float minThroughput = surface.refracted == Rgb(0) ? 1e-5F : 5e-4F;
    if (maxComponent(path.throughput * surface.mirrored) > minThroughput) {
        spawnRay(path, RayKind::Reflected,
                 surface.offsetRay(surface.mirrorDirection(surface.normal)), surface.mirrored);
    }
    if (maxComponent(path.throughput * surface.refracted) > minThroughput) {
        if (const auto direction = surface.refractionDirection(surface.normal)) {
            spawnRay(path, RayKind::Refracted, surface.offsetRay(*direction), surface.refracted)
                .medium = beyond;
        }
    }
}

void Integrator::sampleEmitters() {
    if (lighting_.emitters.empty()) return;
    for (DiffuseVertex& vertex : diffuse_) {
        if (!vertex.samplesEmitters) continue;
        vertex.next = lighting_.emitters.sample(vertex.origin, vertex.emitterChoice,
                                                random(*vertex.path, SampleDimension::Emitter));
    }
    for (const DiffuseVertex& vertex : diffuse_) {
        const auto& [direction, emitterPdf] = vertex.next;
        const double bouncePdf = cosinePdf(vertex.normal, direction);
        if (!(emitterPdf * bouncePdf > 0)) continue;
        // This is the power heuristic's weight times bouncePdf / emitterPdf.
        const double weight = 1 / (emitterPdf / bouncePdf + bouncePdf / emitterPdf);
        spawnRay(*vertex.path, RayKind::Emitter, {vertex.origin, direction},
                 vertex.weight * static_cast<float>(weight))
            .specular = false;
    }
}

void Integrator::sampleBounces() {
    for (DiffuseVertex& vertex : diffuse_) {
        vertex.next.direction =
            sampleCosineHemisphere(vertex.normal, random(*vertex.path, SampleDimension::Bounce));
    }
    for (const DiffuseVertex& vertex : diffuse_) {
        if (vertex.bounceProbability == 0) continue;
        Vec3 direction = vertex.next.direction;
        // A shading normal can tilt the sample below the real surface, so it is mirrored back
        // above.
        if (glm::dot(direction, vertex.geometricNormal) < 0)
            direction = renormalized(glm::reflect(direction, vertex.geometricNormal));
        Path& next = spawnRay(*vertex.path, RayKind::Bounce, {vertex.origin, direction},
                              vertex.weight / vertex.bounceProbability);
        next.specular = false;
        if (vertex.samplesEmitters)
            next.bouncePdf = static_cast<float>(cosinePdf(vertex.normal, direction));
    }
}

float Integrator::emissionWeight(const Ray& ray, const Path& path) const {
    if (path.bouncePdf == 0) return 1;
    const double emitterPdf = lighting_.emitters.pdf({ray.at(-path.sinceBounce), ray.direction});
    return static_cast<float>(powerHeuristic(path.bouncePdf, emitterPdf));
}

void Integrator::sampleSpecular(const Path& path, const SurfaceInteraction& surface, Rgb weight,
                                std::optional<int> beyond) {
    const bool rough = surface.alpha > 0;
    const Vec3 microfacet =
        rough ? surface.sampleMicrofacet(random(path, SampleDimension::Bounce)) : surface.normal;
    const auto transmitted = beyond ? surface.refractionDirection(microfacet) : std::nullopt;
    Path& next = spawnRay(
        path, transmitted ? RayKind::Refracted : RayKind::Reflected,
        surface.offsetRay(transmitted ? *transmitted : surface.mirrorDirection(microfacet)),
        weight);
    if (transmitted) next.medium = *beyond;
    next.specular = path.specular && !rough;
}

void Integrator::scatterPath(const Path& path, const SurfaceInteraction& surface, int beyond) {
    const Vec2 choices = random(path, SampleDimension::Lobe);
    const bool last = path.depth == settings_.depth;
    const bool samplesEmitters = !last && !lighting_.emitters.empty() && surface.diffuse != Rgb(0);

    // Russian roulette follows a lobe whose throughput is below the threshold only with a
    // proportional probability, and divides by that probability. The threshold is low on specular
    // paths, so glass splits them in two and stays free of noise. After a diffuse or rough bounce
    // the probabilities sum to at most 1, so the path no longer splits.
    const Rgb mirrored = last ? Rgb(0) : surface.mirrored + surface.coat;
    const Rgb refracted = last ? Rgb(0) : surface.refracted;
    Vec3f probabilities(maxComponent(path.throughput * surface.diffuse),
                        maxComponent(path.throughput * mirrored),
                        maxComponent(path.throughput * refracted));
    // Where each surface gathers the emitters' light itself, longer paths add less and cost more.
    const float diffuseThreshold = lighting_.emitters.empty() ? 0.05F : 0.35F;
    const float rouletteThreshold =
        path.specular
            ? 0.02F
            : std::max(diffuseThreshold, probabilities.x + probabilities.y + probabilities.z);
    probabilities = glm::min(probabilities / rouletteThreshold, 1.0F);

    // This is systematic sampling. The probabilities are laid end to end, and a lobe is picked if
    // its interval contains the one random number plus an integer.
    double start = choices.x;
    const auto picks = [&](float probability) {
        const bool picked = start < probability;
        start += (picked ? 1 : 0) - double{probability};
        return picked;
    };
    if (const bool bounces = picks(probabilities.x); bounces || samplesEmitters) {
        diffuse_.emplace_back(&path, surface.lightingOrigin(), surface.normal,
                              surface.geometricNormal, surface.diffuse, samplesEmitters, choices.y,
                              bounces ? probabilities.x : 0);
    }
    if (picks(probabilities.y))
        sampleSpecular(path, surface, mirrored / probabilities.y, std::nullopt);
    if (picks(probabilities.z)) sampleSpecular(path, surface, refracted / probabilities.z, beyond);
}

} // namespace hachure
