#pragma once

#include "base/random.hpp"
#include "scene/mesh.hpp"
#include "scene/ray.hpp"
#include "terrain/terrain.hpp"
#include "trace/render.hpp"

#include <span>

namespace hachure::test {

/// Returns a scene with no lights, no ambient term and a black background.
Scene darkScene(std::vector<Object> objects, std::map<std::string, Material> materials = {});

/// Returns the scene with every length multiplied, and point lights adjusted to look as bright.
Scene scaled(Scene scene, double factor);

/// Renders the scene through its own camera, without denoising.
Grid<Rgb> picture(const Scene& scene, RenderSettings settings, Int2 size = {8, 8},
                  Pass pass = Pass::Color);

/// Returns the mean radiance that arrives along the ray from `eye` to `target`.
Rgb radiance(Scene scene, Vec3 eye, Vec3 target, RenderSettings settings);

Rgb mean(const Grid<Rgb>& pixels);

inline Ray rayTo(Vec3 from, Vec3 to) { return {from, glm::normalize(to - from)}; }

Vec3 randomPoint(Random& random, double extent);
Transform randomTransform(Random& random, double extent);

/// Returns an octahedron with corners at ±1 on each axis. Every other face is wound the wrong way.
Mesh octahedron();
Object meshObject(Mesh mesh);

/// Returns a scene with every kind of object and material, around a 33 by 33 terrain.
Scene everythingScene(const std::shared_ptr<Terrain>& terrain);
std::shared_ptr<Terrain> wavyTerrain();

constexpr RenderSettings classic{.mode = RenderMode::Classic, .samples = 1};

constexpr RenderSettings path(int samples, int depth = 6) {
    return {.mode = RenderMode::Path, .depth = depth, .samples = samples};
}

} // namespace hachure::test
