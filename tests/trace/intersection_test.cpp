#include "scene/bounds.hpp"
#include "scene/solids/builtin.hpp"
#include "scenes.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

namespace hachure {
namespace {

using Catch::Approx;
using namespace test;

/// A shape with its implicit function, which is negative inside it and zero on its surface.
struct Implicit {
    Geometry geometry;
    std::function<double(Vec3)> level;
};

std::vector<Implicit> solids() {
    const auto axial = [](Vec3 p) { return std::hypot(p.x, p.y); };
    return {
        {Sphere{{0.2, 0, 0}, 0.9}, [](Vec3 p) { return glm::distance(p, Vec3(0.2, 0, 0)) - 0.9; }},
        {Box{}, [](Vec3 p) { return std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)}) - 1; }},
        {Cylinder{{0, 0, -1}, 0.7, 2},
         [=](Vec3 p) { return std::max(axial(p) - 0.7, std::abs(p.z) - 1); }},
        {Cone{{0, 0, -1}, 1, 2},
         [=](Vec3 p) { return std::max(axial(p) - (1 - p.z) / 2, -1 - p.z); }},
        {Plane{{0, 0, 0.5}, {0, 3, 4}}, [](Vec3 p) { return 0.6 * p.y + 0.8 * (p.z - 0.5); }},
        {meshObject(octahedron()).geometry,
         [](Vec3 p) { return std::abs(p.x) + std::abs(p.y) + std::abs(p.z) - 1; }}};
}

Object facetedOctahedron() {
    const Mesh mesh = octahedron();
    Group faces;
    for (const glm::uvec3 corners : mesh.triangles) {
        faces.objects.push_back(
            {.geometry = Polygon{{mesh.positions[corners.x], mesh.positions[corners.y],
                                  mesh.positions[corners.z]}}});
    }
    return {.geometry = faces};
}

} // namespace

TEST_CASE("a transformed shape is hit where its equation first changes sign") {
    Random random(1);
    for (const Implicit& solid : solids()) {
        CAPTURE(typeName(solid.geometry));
        int hits = 0;
        for (int placing = 0; placing < 4; ++placing) {
            const Transform transform = randomTransform(random, 0.5);
            const Tracer tracer(
                {.objects = {{.geometry = solid.geometry, .transform = transform}}});
            const Mat4 inward = glm::inverse(matrix(transform));
            const auto level = [&](Vec3 point) {
                return solid.level(transformPoint(inward, point));
            };
            for (int i = 0; i < 40; ++i) {
                const Ray ray =
                    rayTo(randomPoint(random, i % 2 == 0 ? 3 : 0.6), randomPoint(random, 1.2));
                const std::optional<Pick> pick = tracer.pick(ray);
                bool clear = true;
                for (int step = 1; step < 60; ++step) {
                    const Vec3 before = ray.at((pick ? pick->distance : 9) * step / 60);
                    clear = clear && (level(before) < 0) == (level(ray.origin) < 0);
                }
                CHECK(clear);
                if (!pick) continue;
                ++hits;
                CHECK(std::abs(level(pick->position)) < 1e-9);
                Vec3 gradient;
                for (int axis = 0; axis < 3; ++axis) {
                    gradient[axis] =
                        level(pick->position + 1e-7 * Mat3(1)[axis]) - level(pick->position);
                }
                CHECK(std::abs(glm::dot(glm::normalize(gradient), pick->normal)) == Approx(1));
            }
        }
        CHECK(hits > 40);
    }
}

TEST_CASE("rays along an axis, an edge or a cone's slant find the shape") {
    const auto distance = [](const Geometry& geometry, Vec3 from, Vec3 to) {
        return Tracer({.objects = {{.geometry = geometry}}}).pick(rayTo(from, to)).value().distance;
    };
    CHECK(distance(Cylinder{}, {0.5, 0, 9}, {0.5, 0, 0}) == Approx(7));
    CHECK(distance(Cone{}, {0, 0, 9}, {0, 0, 0}) == Approx(7));
    CHECK(distance(Cone{}, {0.5, 0, -3}, {0.5, 0, 0}) == Approx(3));
    CHECK(distance(Cone{}, {-1, 0, 3}, {0, 0, 1}) == Approx(0.75 * std::sqrt(5)));
    CHECK(distance(Box{}, {1, 1, 5}, {1, 1, 0}) == Approx(4));
    CHECK(distance(Sphere{}, {0, 0, 1e9}, {0, 0, 0}) == Approx(1e9 - 1).epsilon(1e-15));
}

TEST_CASE("a polygon of many sides has its area, less its hole's, from either side") {
    Polygon ring{.holes = {{{-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0.5, 0.5, 0}, {-0.5, 0.5, 0}}}};
    constexpr int points = 400;
    const double angle = glm::radians(360.0 / points);
    for (int i = 0; i < points; ++i) {
        ring.points.push_back((i % 2 == 0 ? 2.0 : 1.0) *
                              Vec3(std::cos(i * angle), std::sin(i * angle), 0));
    }
    Scene scene = darkScene({{.geometry = ring}});
    scene.camera = {.eye = {0, 0, GENERATE(-5, 5)}, .target = {0, 0, 0}, .ortho = 4};
    const double area = 16 * mean(picture(scene, classic, {400, 400}, Pass::Id)).r;
    CHECK(area == Approx(points * std::sin(angle) - 1).epsilon(0.01));
}

TEST_CASE("no ray escapes an octahedron through a corner or an edge") {
    const double size = GENERATE(1e-3, 1, 1e6);
    Random random(2);
    for (Object object : {meshObject(octahedron()), facetedOctahedron()}) {
        for (int placing = 0; placing < 6; ++placing) {
            if (placing > 0) object.transform = randomTransform(random, 3 * size);
            object.transform.scale *= size;
            const Tracer tracer({.objects = {object}});
            const Mat4 map = matrix(object.transform);
            const Vec3 inside = transformPoint(map, randomPoint(random, placing * 0.05));
            int escaped = 0;
            for (const Vec3 a : octahedron().positions) {
                for (const Vec3 b : octahedron().positions) {
                    if (a != -b && !tracer.pick(rayTo(inside, transformPoint(map, (a + b) / 2.0))))
                        ++escaped;
                }
            }
            CHECK(escaped == 0);
        }
    }
}

TEST_CASE("the BVH, groups and instances find what a plain loop over the objects finds") {
    const Vec3 offset(GENERATE(0, 1e7));
    Random random(3);
    std::vector<Implicit> kinds = solids();
    kinds.erase(kinds.begin() + 4);
    Scene scene;
    std::vector<Tracer> singles;
    std::vector<int> owners;
    const auto addSingle = [&](const Object& object) {
        singles.emplace_back(Scene{.objects = {object}}, singles);
        owners.push_back(static_cast<int>(scene.objects.size()));
    };
    for (int i = 0; i < 60; ++i) {
        Object object{.geometry = kinds[i % kinds.size()].geometry,
                      .transform = randomTransform(random, 8)};
        Transform outer = randomTransform(random, 1);
        if (i % 12 == 0) {
            std::vector<Transform> placements(12);
            for (Transform& placement : placements) {
                placement = randomTransform(random, 4);
                placement.translate += offset;
                addSingle({.geometry = Group{{object}}, .transform = placement});
            }
            scene.objects.push_back(
                {.geometry = Instances{std::make_shared<const Object>(object),
                                       std::make_shared<std::vector<Transform>>(placements)}});
            continue;
        }
        outer.translate += offset;
        object = {.geometry = Group{{object}}, .transform = outer};
        addSingle(object);
        scene.objects.push_back(object);
    }
    const Tracer tracer(scene);
    int hits = 0;
    for (int i = 0; i < 600; ++i) {
        const Vec3 from = offset + randomPoint(random, 12);
        const Ray ray =
            i % 4 == 0 ? Ray{from, -Mat3(1)[i % 3]} : rayTo(from, offset + randomPoint(random, 6));
        Pick nearest{.object = -1, .distance = infinity};
        for (std::size_t single = 0; single < singles.size(); ++single) {
            const std::optional<Pick> pick = singles[single].pick(ray);
            if (pick && pick->distance < nearest.distance)
                nearest = {owners[single], pick->distance};
        }
        const Pick found = tracer.pick(ray).value_or(Pick{.object = -1, .distance = infinity});
        REQUIRE(found.object == nearest.object);
        CHECK(found.distance == nearest.distance);
        hits += found.object >= 0 ? 1 : 0;
    }
    CHECK(hits > 250);
}

TEST_CASE("thousands of objects in one place, or each twice the last, stay within the stack") {
    Scene same;
    same.objects.assign(5000, {.geometry = Sphere{}});
    CHECK(Tracer(same).pick({{0, 0, 5}, {0, 0, -1}})->object == 4999);

    Scene growing;
    for (int i = 0; i < 400; ++i) {
        const double size = std::pow(1.15, i - 200);
        growing.objects.push_back({.geometry = Sphere{{size, 0, 0}, size / 20}});
    }
    const Tracer tracer(growing);
    for (int i = 0; i < 400; i += 7) {
        const Vec3 center = bounds(growing.objects[i]).center();
        CHECK(tracer.pick({{center.x, 0, center.x}, {0, 0, -1}})->object == i);
    }
}

TEST_CASE("of surfaces in one plane the later object wins, whatever their kinds") {
    std::vector<Object> objects{
        {.geometry = Plane{}},
        {.geometry = Box{{-2, -2, -1}, {2, 2, 0}}},
        {.geometry = Cylinder{{0, 0, -3}, 2, 3}},
        {.geometry = Polygon{{{-3, -3, 0}, {3, -3, 0}, {0, 4, 0}}}},
        meshObject({.positions = {{-4, -3, 0}, {4, -3, 0}, {0, 5, 0}}, .triangles = {{0, 1, 2}}})};
    for (std::size_t turn = 0; turn < objects.size(); ++turn) {
        std::ranges::rotate(objects, objects.begin() + 1);
        Scene scene = darkScene(objects);
        scene.camera = {.eye = {1, -3, 7}, .target = {0, 0, 0}, .fov = 10};
        CHECK(mean(picture(scene, classic, {16, 16}, Pass::Id)).r == 5);
    }
}

TEST_CASE("degenerate objects produce no NaN pixels") {
    Mesh slivers = octahedron();
    slivers.triangles.insert(slivers.triangles.end(), {{0, 0, 0}, {0, 1, 1}, {0, 1, 0}});
    slivers.normals.assign(6, Vec3f(0));
    Scene scene{
        .objects = {meshObject(slivers),
                    meshObject({}),
                    {.geometry = Sphere{.radius = 0}},
                    {.geometry = Sphere{}, .transform = {.scale = {2, 2, 0}}},
                    {.geometry = Box{}, .transform = {.scale = Vec3(0)}},
                    {.geometry = Box{{0, 0, 0}, {2, 0, 2}}},
                    {.geometry = Cone{.height = 0}},
                    {.geometry = Cylinder{.radius = 0}},
                    {.geometry = Plane{.normal = Vec3(0)}},
                    {.geometry = Polygon{{{0, 0, 0}, {1, 1, 1}, {2, 2, 2}}}},
                    {.geometry = Polygon{}},
                    {.geometry = Group{}},
                    {.geometry = Instances{}},
                    {.geometry = TerrainObject{}}},
        .materials = {{"odd", {.transparency = 0.5, .ior = 1, .roughness = 1, .emission = Rgb(1)}}},
        .lights = {SunLight{.toward = Vec3(0)}, SunLight{}, PointLight{.position = {0, 0, 1}}},
        .camera = Camera{.eye = {0, -6, 3}, .target = {0, 0, 0}}};
    for (const char* material : {"", "odd"}) {
        for (Object& object : scene.objects) object.material = material;
        for (const RenderSettings& settings : {classic, path(4)}) {
            const Rgb light = mean(picture(scene, settings, {41, 41}));
            CHECK((light.r > 0 && light.r + light.g + light.b < 30));
        }
    }
    // Flattened, the sphere is a disc.
    CHECK(Tracer(scene).pick({{-1.5, 0, 1}, {0, 0, -1}})->distance == Approx(1));
}

TEST_CASE("the passes hold the distance, the normal and the object's index") {
    Scene scene = darkScene({{.geometry = Box{{9, 9, 9}, {10, 10, 10}}},
                             {.geometry = Group{{{.geometry = Sphere{}}}}}});
    scene.camera = {.eye = {0, 0, 5}, .target = {0, 0, 0}, .ortho = 3};
    const auto at = [&](Pass pass, int x) { return picture(scene, classic, {5, 5}, pass)[x, 2]; };
    CHECK(at(Pass::Depth, 3).b == Approx(5 - 0.8));
    CHECK(glm::distance(at(Pass::Normal, 3), Rgb(0.6, 0, 0.8)) < 1e-6);
    CHECK(at(Pass::Id, 3) == Rgb(2));
    CHECK(at(Pass::Depth, 0) == Rgb(infinity));
    CHECK(at(Pass::Normal, 0) == Rgb(0));
    CHECK(at(Pass::Id, 0) == Rgb(0));
}

TEST_CASE("after heights change in place, a tracer sees what a new one sees") {
    const std::shared_ptr<Terrain> terrain = wavyTerrain();
    const Scene scene = everythingScene(terrain);
    Tracer tracer(scene);
    terrain->heights[16, 20] = 25;
    tracer.heightsChanged(*terrain, {{16, 20}, {17, 21}});
    Progress progress;
    CHECK(render(tracer, *scene.camera, classic, {{48, 36}}, progress).pixels ==
          picture(scene, classic, {48, 36}));
    CHECK(tracer.pickTerrain(*terrain, {{16, 20, 99}, {0, 0, -1}})->z == Approx(25));
}

TEST_CASE("nested instances stand at each sum of their translations, though they share one list") {
    const auto places = std::make_shared<const std::vector<Transform>>(
        std::vector<Transform>{{.translate = {0, 0, 0}}, {.translate = {10, 0, 0}}});
    const auto ball = std::make_shared<const Object>(Object{.geometry = Sphere{}});
    const Object pair{.geometry = Instances{ball, places}};
    const Object pairs{.geometry = Instances{std::make_shared<const Object>(pair), places},
                       .transform = {.translate = {0, 5, 0}}};
    const Tracer tracer(Scene{{pair, pairs, pair}});
    for (const double x : {0, 5, 10, 20, 30}) {
        CHECK(tracer.pick({{x, 0, 9}, {0, 0, -1}}).has_value() == (x == 0 || x == 10));
        CHECK(tracer.pick({{x, 5, 9}, {0, 0, -1}}).has_value() == (x == 0 || x == 10 || x == 20));
    }
}

} // namespace hachure
