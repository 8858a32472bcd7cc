#include "scene/solids/builtin.hpp"
#include "scenes.hpp"
#include "support/vector_targets.hpp"
#include "trace/accel/intersector.hpp"
#include "trace/shade/lighting.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hachure::test {
namespace {

std::vector<Hit> nearestHits(const Tracer& tracer, std::span<const Ray> rays) {
    std::vector<Hit> hits(rays.size());
    Intersector(tracer.geometry(), tracer.lighting().materials).findNearest(rays, hits);
    return hits;
}

/// Solves for the ray's crossing of every triangle by Cramer's rule, and returns the nearest.
double distanceByBruteForce(const Mesh& mesh, const Ray& ray) {
    double nearest = infinity;
    for (const glm::uvec3 corners : mesh.triangles) {
        const Vec3 a = mesh.positions[corners.x];
        const Vec3 ab = Vec3(mesh.positions[corners.y]) - a;
        const Vec3 ac = Vec3(mesh.positions[corners.z]) - a;
        const Vec3 solved = glm::inverse(Mat3(ab, ac, -ray.direction)) * (ray.origin - a);
        if (solved.x >= 0 && solved.y >= 0 && solved.x + solved.y <= 1 && solved.z > 0)
            nearest = std::min(nearest, solved.z);
    }
    return nearest;
}

/// Returns a closed, bumpy surface that each ray from the origin crosses once.
Mesh bumpyBall(Random& random, Int2 grid) {
    Mesh mesh;
    for (int y = 0; y <= grid.y; ++y) {
        for (int x = 0; x < grid.x; ++x) {
            const Vec2 angle = std::numbers::pi * Vec2(2 * x, y) / Vec2(grid);
            const Vec3 direction(std::sin(angle.y) * Vec2(std::cos(angle.x), std::sin(angle.x)),
                                 std::cos(angle.y));
            const bool pole = y == 0 || y == grid.y;
            mesh.positions.emplace_back(pole ? Vec3(0, 0, direction.z)
                                             : direction * random.uniform(0.9, 1.1));
            if (y == grid.y) continue;
            const int here = y * grid.x + x;
            const int next = y * grid.x + (x + 1) % grid.x;
            mesh.triangles.emplace_back(here, next, next + grid.x);
            mesh.triangles.emplace_back(here, next + grid.x, here + grid.x);
        }
    }
    return mesh;
}

} // namespace

TEST_CASE("rays find the nearest of many triangles, whether alone, in a stream or as shadows") {
    const Vec3 offset(GENERATE(0, 500));
    Random random(11);
    Mesh mesh;
    for (unsigned first = 0; first < 3 * 400; first += 3) {
        // Every tenth triangle is a sliver that crosses the whole cloud.
        const Vec3 corner = offset + randomPoint(random, 2);
        const bool sliver = first % 10 == 0;
        mesh.positions.emplace_back(corner);
        mesh.positions.emplace_back(corner + randomPoint(random, sliver ? 4 : 0.6));
        mesh.positions.emplace_back(corner + randomPoint(random, sliver ? 0.02 : 0.6));
        mesh.triangles.emplace_back(first, first + 1, first + 2);
    }
    std::vector<Ray> rays;
    std::vector<double> expected;
    for (int i = 0; i < 300; ++i) {
        const Vec3 from = offset + randomPoint(random, i % 3 == 0 ? 30 : 2);
        rays.push_back(i % 5 == 0 ? Ray{from, (i % 2 == 0 ? 1.0 : -1.0) * Mat3(1)[i % 3]}
                                  : rayTo(from, offset + randomPoint(random, 2)));
        expected.push_back(distanceByBruteForce(mesh, rays.back()));
    }
    REQUIRE(std::ranges::count(expected, infinity) < 200);
    const std::vector<double> reaches(rays.size(), 1.5);
    const TriangleBvh triangles(mesh, {});
    const Tracer tracer({.objects = {meshObject(mesh)}});
    onEachTarget([&] {
        const std::vector<Hit> hits = nearestHits(tracer, rays);
        std::vector<Occlusion> occlusions(rays.size());
        Intersector(tracer.geometry(), {}).findOcclusion(rays, reaches, occlusions);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            TriangleHit alone;
            triangles.intersect(rays[i], HitSearch::Nearest, alone);
            REQUIRE(hits[i].distance == Catch::Approx(expected[i]).epsilon(1e-9));
            REQUIRE(alone.distance == hits[i].distance);
            REQUIRE((occlusions[i] == Occlusion::Opaque) == (expected[i] < reaches[i]));
        }
    });
}

TEST_CASE("no ray leaves a closed mesh through one of its corners or edges") {
    Random random(12);
    const Mesh ball = bumpyBall(random, {40, 30});
    std::vector<Ray> rays;
    for (const glm::uvec3 corners : ball.triangles) {
        const Vec3 a = ball.positions[corners.x];
        const Vec3 b = ball.positions[corners.y];
        rays.push_back(rayTo(Vec3(0), a));
        rays.push_back(rayTo(randomPoint(random, 0.01), glm::mix(a, b, random.uniform())));
    }
    const Tracer tracer({.objects = {meshObject(ball)}});
    onEachTarget([&] { CHECK(std::ranges::all_of(nearestHits(tracer, rays), &Hit::found)); });
}

TEST_CASE("a few objects are hit where they are among many, which rays meet one by one") {
    Scene few = everythingScene(wavyTerrain());
    few.objects.push_back({.geometry = Polygon{{{0, 0, 9}, {30, 0, 5}, {30, 30, 5}, {0, 30, 9}}}});
    Scene many = few;
    many.objects.insert(many.objects.end(), 40, {.geometry = Sphere{{0, 0, -1e4}, 1e-3}});
    Random random(13);
    std::vector<Ray> rays(1001);
    for (Ray& ray : rays)
        ray = rayTo(Vec3(16, 16, 20) + randomPoint(random, 20), 16.0 + randomPoint(random, 16));
    const Tracer batched(few);
    const std::vector<Hit> expected = nearestHits(Tracer(many), rays);
    onEachTarget([&] {
        const std::vector<Hit> hits = nearestHits(batched, rays);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            REQUIRE(hits[i].object == expected[i].object);
            REQUIRE(hits[i].distance == Catch::Approx(expected[i].distance));
        }
    });
}

TEST_CASE("any four corners, convex, dented or crossed, enclose what the even-odd rule says") {
    Random random(14);
    for (int round = 0; round < 40; ++round) {
        Polygon polygon;
        for (int i = 0; i < 3 + round % 2; ++i)
            polygon.points.emplace_back(Vec2(randomPoint(random, 1)), 0);
        const Tracer tracer({.objects = {{.geometry = polygon}}});
        for (int i = 0; i < 50; ++i) {
            const Vec2 point(randomPoint(random, 0.7));
            bool inside = false;
            for (Vec3 from = polygon.points.back(); const Vec3 to : polygon.points) {
                const double along = (point.y - from.y) / (to.y - from.y);
                inside ^= along > 0 && along < 1 && glm::mix(from.x, to.x, along) > point.x;
                from = to;
            }
            REQUIRE(tracer.pick({Vec3(point, 1), {0, 0, -1}}).has_value() == inside);
        }
    }
}

TEST_CASE("lists of instances that share a BVH keep their own prototypes") {
    const auto listOf = [](Geometry geometry, std::vector<Transform> placements) {
        return Object{.geometry = Instances{
                          std::make_shared<const Object>(Object{.geometry = std::move(geometry)}),
                          std::make_shared<const std::vector<Transform>>(std::move(placements))}};
    };
    Group mingled{{listOf(Sphere{.radius = 0.5}, {{}, {.translate = {8, 0, 0}}}),
                   listOf(Group{}, {{}}), listOf(Box{}, {{.translate = {4, 0, 0}}})}};
    const Tracer first({.objects = {{.geometry = mingled}}});
    const auto topAt = [](const Tracer& tracer, double x) {
        return tracer.pick({{x, 0, 9}, {0, 0, -1}}).value_or(Pick{.position = Vec3(-9)}).position.z;
    };
    CHECK(topAt(first, 0) == 0.5);
    CHECK(topAt(first, 4) == 1);
    CHECK(topAt(first, 8) == 0.5);
    CHECK(topAt(first, 6) == -9);

    // The earlier BVH must not be reused, although its first list is the same.
    mingled.objects.back() = listOf(Plane{}, {{.translate = {0, 0, -2}}});
    const Tracer second({.objects = {{.geometry = mingled}}}, {&first, 1});
    CHECK(topAt(second, 4) == -2);
    CHECK(topAt(second, 8) == 0.5);
}

} // namespace hachure::test
