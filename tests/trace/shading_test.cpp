#include "scene/solids/builtin.hpp"
#include "scenes.hpp"
#include "trace/shade/lighting.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hachure {
namespace {

using Catch::Approx;
using std::numbers::pi;
using namespace test;

constexpr Material glass{.color = Rgb(1), .transparency = 1};
constexpr Material lamp{.color = Rgb(0), .emission = Rgb(1)};

auto sizes() { return Catch::Generators::values({1e-3, 1.0, 1e6}); }

/// Returns the reflectance by Fresnel's sine and tangent laws, which the renderer does not use.
double fresnelAt(double angle, double ior) {
    const double beyond = std::asin(std::sin(angle) / ior);
    return (std::pow(std::sin(angle - beyond) / std::sin(angle + beyond), 2) +
            std::pow(std::tan(angle - beyond) / std::tan(angle + beyond), 2)) /
           2;
}

Polygon square(double half, double z) {
    return {{{-half, -half, z}, {half, -half, z}, {half, half, z}, {-half, half, z}}};
}

Object squareMesh(float half) {
    return meshObject(
        {.positions = {{-half, -half, 0}, {half, -half, 0}, {half, half, 0}, {-half, half, 0}},
         .triangles = {{0, 1, 2}, {0, 3, 2}}});
}

double largestError(const Grid<Rgb>& pixels, double expected) {
    double error = 0;
    for (const Rgb pixel : pixels.cells()) error = std::max(error, std::abs(pixel.g - expected));
    return error;
}

} // namespace

TEST_CASE("every pixel of a tilted matte face follows Lambert's law, with no acne") {
    const double size = GENERATE(sizes());
    const Transform tilt{.rotate = {20, 10, 35}, .translate = {3, 1, 2}};
    const Vec3 normal = Mat3(matrix(tilt))[2];
    const Vec3 toSun = glm::normalize(Vec3(-1, 1, 1));
    const auto level = std::make_shared<Terrain>(Terrain{Heights({19, 19}, 0)});
    const Group land{{{.geometry = TerrainObject{level}, .transform = {.translate = {-9, -9, 0}}}}};
    for (const Geometry& geometry :
         std::vector<Geometry>{Plane{}, square(9, 0), Box{{-9, -9, -1}, {9, 9, 0}},
                               Cylinder{{0, 0, -1}, 9, 1}, squareMesh(9).geometry, land}) {
        Scene scene = darkScene({{"", geometry, "grey", tilt}}, {{"grey", {.color = Rgb(0.5)}}});
        scene.lights = {SunLight{toSun, Rgb(3), 0}};
        scene.camera = {.eye = {3, -2, 12}, .target = tilt.translate};
        CAPTURE(size, typeName(geometry));
        for (const RenderSettings& settings : {classic, path(2)}) {
            CHECK(largestError(picture(scaled(scene, size), settings, {24, 24}),
                               0.5 * 3 * glm::dot(normal, toSun) / pi) < 1e-5);
        }
    }
}

TEST_CASE("a point light falls off with the square of the distance, and ambient adds to it") {
    const double size = GENERATE(sizes());
    Scene scene = darkScene({{.geometry = Plane{}}, {.geometry = Sphere{{6, 0, 8}, 1}}});
    scene.lights = {PointLight{{3, 0, 4}, Rgb(50)}};
    scene.ambient = Rgb(0.25);
    const double direct = 0.8 * 50 / 25 * 0.8 / pi;
    const auto seen = [&] { return radiance(scaled(scene, size), {0, size, size}, {}, classic).r; };
    CHECK(seen() == Approx(direct + 0.8 * 0.25));
    scene.objects.push_back({.geometry = Sphere{{1.5, 0, 2}, 0.1}});
    CHECK(seen() == Approx(0.8 * 0.25));
}

TEST_CASE("no light leaks into a closed room") {
    const double size = GENERATE(sizes());
    for (const Geometry& room :
         std::vector<Geometry>{Sphere{}, Box{}, Cylinder{{0, 0, -1}}, Cone{{0, 0, -1}},
                               meshObject(octahedron()).geometry}) {
        Scene scene{.objects = {{.geometry = room, .transform = {.rotate = {10, 20, 30}}}},
                    .camera = Camera{.eye = {0, 0, -0.1}, .target = {1, 0, 0}, .fov = 140}};
        CAPTURE(size, typeName(room));
        CHECK(mean(picture(scaled(scene, size), path(8), {16, 16})) == Rgb(0));
    }
}

TEST_CASE("in a white furnace, whatever absorbs nothing vanishes") {
    const double size = GENERATE(sizes());
    const Material material =
        GENERATE(Material{.color = Rgb(1)}, Material{.color = Rgb(1), .reflection = 1}, glass,
                 Material{.color = Rgb(1), .gloss = 1, .roughness = 0.4},
                 Material{.color = Rgb(1), .reflection = 0.3, .transparency = 0.4});
    Object gem = meshObject(octahedron());
    gem.material = "white";
    gem.transform.translate = {1.2, 0, 1.6};
    Scene scene = darkScene({{"", Sphere{{-0.5, 0, 1}, 1}, "white"},
                             {"", Box{{-3, -3, -1}, {3, 3, -0.1}}, "white"},
                             gem},
                            {{"white", material}});
    scene.background = Rgb(0.5);
    scene.camera = {.eye = {0, -6, 3}, .target = {0, 0, 1}};
    CAPTURE(size, material.reflection, material.transparency, material.gloss);
    CHECK(mean(picture(scaled(scene, size), path(16, 100), {16, 16})).r ==
          Approx(0.5).epsilon(0.015));
}

TEST_CASE("inside a glowing matte sphere, each surface of the depth adds one term of the series") {
    const int depth = GENERATE(1, 2, 5);
    const Scene scene =
        darkScene({{"", Sphere{}, "wall"}}, {{"wall", {.color = Rgb(0.5), .emission = Rgb(1)}}});
    CHECK(radiance(scene, {}, {1, 0, 0}, path(128, depth)).r ==
          Approx(2 - std::pow(0.5, depth - 1)).epsilon(0.01));
    CHECK(radiance(scene, {}, {1, 0, 0}, classic).r == 1);
}

TEST_CASE("emitters of any shape light a floor by their form factors") {
    const double size = GENERATE(sizes());
    const auto floorUnder = [&](std::vector<Object> lamps, RenderSettings settings) {
        lamps.push_back({.geometry = Plane{}});
        const Scene scene = scaled(darkScene(lamps, {{"lamp", lamp}}), size);
        return radiance(scene, Vec3(0, -3, 0.2) * size, {}, settings).r / 0.8;
    };
    const auto ofSquare = [](double half, double height) {
        const double ratio = half / std::hypot(half, height);
        return 4 / pi * ratio * std::atan(ratio);
    };
    const Object ball{"", Sphere{{3, 0, 4}, 0.5}, "lamp"};
    const double ofBall = 0.25 / 25 * 0.8;
    const Object panel{"", square(0.5, 2), "lamp", {.rotate = {0, 0, 30}}};
    Mesh glowing = *std::get<MeshObject>(squareMesh(1).geometry).mesh;
    glowing.materials = {{lamp}};
    Object mesh = meshObject(glowing);
    mesh.transform.translate.z = 3;

    CHECK(floorUnder({ball}, path(64)) == Approx(ofBall).epsilon(0.02));
    CHECK(floorUnder({panel}, path(256)) == Approx(ofSquare(0.5, 2)).epsilon(0.03));
    CHECK(floorUnder({mesh}, path(128)) == Approx(ofSquare(1, 3)).epsilon(0.02));
    CHECK(floorUnder({ball, panel}, path(256)) == Approx(ofBall + ofSquare(0.5, 2)).epsilon(0.03));
    CHECK(floorUnder({ball, panel}, classic) == 0);
}

TEST_CASE("directions toward emitters that overlap measure the solid angle of their union") {
    // The box lies within the cone that the sphere subtends, so it adds no solid angle.
    const Tracer tracer(
        darkScene({{.geometry = Sphere{{0, 0, 5}, 3}, .material = "lamp"},
                   {.geometry = Box{{-0.4, -0.1, 1}, {0.4, 0.1, 1.1}}, .material = "lamp"}},
                  {{"lamp", {.emission = Rgb(1)}}}));
    const EmitterSampler& emitters = tracer.lighting().emitters;
    Random random(5);
    constexpr int count = 4000;
    double solidAngle = 0;
    for (int i = 0; i < count; ++i) {
        const auto [direction, pdf] =
            emitters.sample(Vec3(0), (i + 0.5) / count, {random.uniform(), random.uniform()});
        REQUIRE(pdf == Approx(emitters.pdf({Vec3(0), direction})));
        solidAngle += 1 / pdf / count;
    }
    CHECK(solidAngle == Approx(2 * std::numbers::pi * (1 - 0.8)).epsilon(0.02));
}

TEST_CASE("glass reflects by Fresnel's equations and bends by Snell's law") {
    const double size = GENERATE(sizes());
    const double angle = glm::radians(GENERATE(10.0, 45.0, 56.3, 80.0));
    const double reflected = fresnelAt(angle, 1.5);
    const Vec3 eye = size * Vec3(-std::sin(angle), 0, std::cos(angle));
    const Vec3 inside(2 * std::tan(std::asin(std::sin(angle) / 1.5)), 0, -2);
    const Geometry block =
        GENERATE(Geometry(Box{{-9, -9, -9}, {9, 9, 0}}), Geometry(Plane{}), squareMesh(9).geometry);
    for (RenderSettings settings : {classic, path(16)}) {
        settings.depth = 2;
        const auto seen = [&](Vec3 lampCenter) {
            const Scene scene =
                darkScene({{"", block, "glass"}, {"", Sphere{lampCenter, 1e-3}, "lamp"}},
                          {{"glass", glass}, {"lamp", lamp}});
            return radiance(scaled(scene, size), eye, {}, settings).r;
        };
        CHECK(seen({std::sin(angle), 0, std::cos(angle)}) == Approx(reflected).epsilon(1e-4));
        CHECK(seen(inside) == Approx(1 - reflected).epsilon(1e-4));
        CHECK(seen(inside + Vec3(0.004, 0, 0)) == 0);
    }
}

TEST_CASE("past the critical angle, glass reflects everything back inside") {
    const Scene scene = darkScene(
        {{"", Box{{-9, -9, -9}, {9, 9, 0}}, "glass"}, {"", Sphere{{1, 0, -1}, 0.01}, "lamp"}},
        {{"glass", glass}, {"lamp", lamp}});
    CHECK(radiance(scene, {-1, 0, -1}, {}, classic).r == Approx(1));
}

TEST_CASE("a slab shifts a ray and sends it on parallel, however its mesh is wound") {
    Object top = squareMesh(9);
    Object bottom = top;
    bottom.transform = {.rotate = {GENERATE(0, 180), 0, 0}, .translate = {0, 0, -1}};
    const double shift = std::tan(std::asin(std::sin(pi / 4) / 1.5));
    const Scene scene = darkScene(
        {{"", Group{{top, bottom}}, "glass"}, {"", Sphere{{shift + 2, 0, -3}, 0.01}, "lamp"}},
        {{"glass", glass}, {"lamp", lamp}});
    CHECK(radiance(scene, {-1, 0, 1}, {}, classic).r ==
          Approx(std::pow(1 - fresnelAt(pi / 4, 1.5), 2)));
}

TEST_CASE("facing mirrors show one more image at each depth") {
    const double size = GENERATE(sizes());
    const Scene scene =
        darkScene({{"", square(50, 0), "mirror"}, {"", square(50, 1), "mirror"}},
                  {{"mirror", {.color = Rgb(0.9F), .reflection = 1, .emission = Rgb(1)}}});
    for (int depth = 1; depth <= 12; ++depth) {
        for (RenderSettings settings : {classic, path(1)}) {
            settings.depth = depth;
            CHECK(radiance(scaled(scene, size), Vec3(0, -0.3, 0.5) * size, {}, settings).r ==
                  Approx((1 - std::pow(0.9, depth)) / 0.1));
        }
    }
}

TEST_CASE("at depth 1 a mirror reflects nothing, not even the sky or the sun") {
    const Scene scene{.objects = {{"", Sphere{}, "mirror"}},
                      .materials = {{"mirror", {.reflection = 1}}},
                      .camera = Camera{.eye = {0, -4, 0}, .target = {0, 0, 0}, .ortho = 1.3}};
    for (RenderSettings settings : {classic, path(4)}) {
        settings.depth = 1;
        CHECK(mean(picture(scene, settings)) == Rgb(0));
        settings.depth = 2;
        CHECK(mean(picture(scene, settings)).b > 0.1);
    }
}

TEST_CASE("glass casts a lighter shadow in its own colour, and hides nothing opaque behind it") {
    Scene scene = darkScene({{.geometry = Plane{}}, {"", Box{{-1, -1, 2}, {1, 1, 3}}, "red"}},
                            {{"red", {.color = {1, 0.5F, 0}, .transparency = 1}}});
    scene.lights = {SunLight{{0, 0, 1}, Rgb(pi), 0}};
    const Rgb traced = radiance(scene, {0, -4, 1}, {}, path(64, 1));
    CHECK(traced.r == Approx(0.8 * 0.96 / 1.04).epsilon(0.03));
    CHECK(traced.g == Approx(traced.r / 4).epsilon(0.01));
    const Rgb shadow = radiance(scene, {0, -4, 1}, {}, classic);
    CHECK((shadow.r > 0.2 && shadow.r < 0.7 && shadow.b == 0));
    scene.objects.push_back({.geometry = square(1, 5)});
    CHECK(radiance(scene, {0, -4, 1}, {}, classic) == Rgb(0));
}

TEST_CASE("the floor is seen through a glass box that stands on it") {
    Scene scene = darkScene({{"", Plane{}, "lamp"}, {"", Box{{-1, -1, 0}, {1, 1, 1}}, "glass"}},
                            {{"glass", glass}, {"lamp", lamp}});
    CHECK(radiance(scene, {0.1, 0, 9}, {}, classic).r == Approx(0.96).epsilon(1e-3));
}

TEST_CASE("in path mode the sun's disc gives a shadow a soft edge") {
    Scene scene = darkScene({{.geometry = Plane{}}, {"", Box{{0, -9, 4}, {9, 9, 4.001}}, "black"}},
                            {{"black", {.color = Rgb(0)}}});
    scene.lights = {SunLight{{0, 0, 1}, Rgb(pi), 4}};
    const auto lit = [&](double x) {
        return radiance(scene, {x, -3, 1}, {x, 0, 0}, path(64)).r / 0.8;
    };
    CHECK(lit(0) == Approx(0.5).epsilon(0.03));
    CHECK(lit(-0.15) == Approx(1).epsilon(1e-3));
    CHECK(lit(0.15) == 0);
}

TEST_CASE("textures and vertex colours tint a mesh unless it is given a material") {
    Mesh mesh = *std::get<MeshObject>(squareMesh(1).geometry).mesh;
    Picture texture({2, 2}, white);
    texture[1, 0] = {255, 0, 0};
    mesh.uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    mesh.colors.assign(4, Rgb(0.5));
    mesh.materials = {{{.color = Rgb(1)}, std::make_shared<Picture>(texture)}};
    Scene scene = darkScene({meshObject(mesh)}, {{"plain", {}}});
    scene.ambient = Rgb(1);
    const auto at = [&](double x, double y) {
        return radiance(scene, {x, y, 1}, {x, y, 0}, classic);
    };
    CHECK(glm::distance(at(0.5, -0.5), Rgb(0.5, 0, 0)) < 1e-5);
    CHECK(glm::distance(at(-0.5, 0.5), Rgb(0.5)) < 1e-5);
    scene.objects[0].material = "plain";
    CHECK(at(0.5, -0.5).g == Approx(0.8));
}

TEST_CASE("water hides its bed as it deepens") {
    const auto bedSeen = [](double depth) {
        const Scene scene =
            darkScene({{"", Plane{}, "water"}, {"", Plane{.point = {0, 0, -depth}}, "lamp"}},
                      {{"water", waterMaterial(2, 1)}, {"lamp", lamp}});
        return radiance(scene, {0, 0, 5}, {}, classic);
    };
    CHECK(bedSeen(1e-4).r == Approx(1 - fresnelAt(1e-3, 1.33)).epsilon(1e-3));
    CHECK(bedSeen(1).r < bedSeen(1).b);
    CHECK(bedSeen(2).b == Approx(std::pow(bedSeen(1).b, 2) / bedSeen(1e-4).b).epsilon(1e-3));
    CHECK(bedSeen(10).b < 0.001);
}

} // namespace hachure
