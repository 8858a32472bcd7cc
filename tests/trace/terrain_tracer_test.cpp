#include "base/error.hpp"
#include "base/random.hpp"
#include "scene/terrain_solid.hpp"
#include "support/vector_targets.hpp"
#include "trace/terrain/terrain_tracer.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

namespace hachure {
namespace {

using Triangle = std::array<Vec3, 3>;

std::shared_ptr<Terrain> roughTerrain(Int2 size, Random& random, double voidShare = 0) {
    auto terrain = std::make_shared<Terrain>(Heights(size));
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const double height = 3 * std::sin(0.11 * x) * std::cos(0.2 * y) + random.uniform();
            terrain->heights[x, y] =
                random.uniform() < voidShare ? NAN : static_cast<float>(height);
        }
    }
    return terrain;
}

Vec3 vertex(const Terrain& terrain, Int2 sample) {
    return {Vec2(sample) * terrain.frame.cell, terrain.heights[sample] * terrain.frame.heightScale};
}

/// Returns the whole surface of the terrain's solid as triangles that are wound outward.
std::vector<Triangle> meshOf(const Terrain& terrain) {
    const double base = solidBounds(terrain).min.z;
    const auto below = [&](Vec3 point) { return Vec3(point.x, point.y, base); };
    const auto present = [&](Int2 at) {
        return terrain.heights.rect().contains(at) && !std::isnan(terrain.heights[at]);
    };
    std::vector<Triangle> mesh;
    for (int i = 0; i < terrain.heights.rect().area() * 2; ++i) {
        const Int2 at(i / 2 % terrain.heights.width(), i / 2 / terrain.heights.width());
        const auto corners = i % 2 == 0 ? std::array{at, at + Int2(1, 0), at + 1}
                                        : std::array{at, at + 1, at + Int2(0, 1)};
        if (!std::ranges::all_of(corners, present)) continue;
        Triangle top;
        for (int k = 0; k < 3; ++k) top[k] = vertex(terrain, corners[k]);
        mesh.push_back(top);
        mesh.push_back({below(top[2]), below(top[1]), below(top[0])});
        for (int k = 0; k < 3; ++k) {
            const int next = (k + 1) % 3;
            if (present(corners[k] + corners[next] - corners[(k + 2) % 3])) continue;
            mesh.push_back({top[k], below(top[k]), below(top[next])});
            mesh.push_back({top[k], below(top[next]), top[next]});
        }
    }
    return mesh;
}

struct Expected {
    double distance = infinity;
    Vec3 normal{0};
};

Expected bruteForce(const std::vector<Triangle>& mesh, const Ray& ray) {
    Expected nearest;
    for (const auto& [a, b, c] : mesh) {
        const Vec3 normal = glm::cross(b - a, c - a);
        const double t = glm::dot(a - ray.origin, normal) / glm::dot(ray.direction, normal);
        if (!(t > 0 && t < nearest.distance)) continue;
        const auto left = [&](Vec3 from, Vec3 to) {
            return glm::dot(glm::cross(to - from, ray.at(t) - from), normal) >= 0;
        };
        if (left(a, b) && left(b, c) && left(c, a)) nearest = {t, glm::normalize(normal)};
    }
    return nearest;
}

Vec3 pointIn(const Bounds3& box, Random& random, double spread = 0.5) {
    const auto along = [&] { return random.uniform(-spread, spread); };
    return box.center() + box.size() * Vec3{along(), along(), along()};
}

std::vector<TerrainHit> nearestOf(const TerrainTracer& tracer, const std::vector<Ray>& rays) {
    std::vector<TerrainHit> hits(rays.size());
    tracer.findNearest(rays, hits);
    return hits;
}

using test::onEachTarget;

/// Returns rays at the box from inside, near and far. Some are vertical, horizontal or along the
/// grid.
std::vector<Ray> raysAt(const Bounds3& box, Random& random, int count) {
    std::vector<Ray> rays;
    for (int i = 0; i < count; ++i) {
        const Vec3 target = pointIn(box, random);
        Vec3 origin = pointIn(box, random, std::array{0.5, 1.0, 4.0, 1e5}[i % 4]);
        for (int axis = 0; axis < 2; ++axis) {
            const int shared = random.integer(0, 11);
            if (shared < 3) origin[shared] = target[shared];
        }
        rays.push_back({origin, glm::normalize(target - origin)});
    }
    return rays;
}

void checkAgainstBruteForce(const TerrainTracer& tracer, Random& random, int count) {
    const std::vector<Triangle> mesh = meshOf(tracer.terrain());
    const std::vector<Ray> rays = raysAt(tracer.bounds(), random, count);
    const double size = glm::length(tracer.bounds().size());
    std::vector<Expected> expected;
    std::vector<double> maxDistances;
    for (const Ray& ray : rays) {
        expected.push_back(bruteForce(mesh, ray));
        maxDistances.push_back(expected.back().distance +
                               (maxDistances.size() % 3 == 0 ? -1e-3 : 1e-3) * size);
    }
    const auto check = [&](int i, const TerrainHit& hit, double tolerance) {
        CAPTURE(i, hit.distance, expected[i].distance, hit.face);
        REQUIRE(hit.found() == (expected[i].distance < infinity));
        if (!hit.found()) return;
        const TerrainSurface surface = tracer.surface(rays[i], hit);
        const double facing = std::abs(glm::dot(expected[i].normal, rays[i].direction));
        REQUIRE(std::abs(hit.distance - expected[i].distance) * facing < tolerance * size);
        REQUIRE(glm::distance(surface.point, rays[i].at(expected[i].distance)) * facing <
                2 * tolerance * size);
        REQUIRE(glm::distance(surface.normal, expected[i].normal) < 1e-6);
    };
    for (int i = 0; i < count; ++i) check(i, tracer.nearest(rays[i]), 1e-9);
    onEachTarget([&] {
        const std::vector<TerrainHit> hits = nearestOf(tracer, rays);
        std::vector<std::uint8_t> occluded(count);
        tracer.findOccluded(rays, maxDistances, occluded);
        for (int i = 0; i < count; ++i) {
            check(i, hits[i], 1e-6);
            REQUIRE((occluded[i] == 1) == (expected[i].distance < maxDistances[i]));
        }
    });
}

} // namespace

TEST_CASE("terrain rays agree with brute force", "[slow]") {
    const Int2 size =
        GENERATE(Int2(2, 2), Int2(2, 7), Int2(5, 5), Int2(6, 19), Int2(70, 37), Int2(1100, 3));
    const double voidShare = GENERATE(0.0, 0.02);
    CAPTURE(size.x, size.y, voidShare);
    Random random(size.x + size.y);
    const auto terrain = roughTerrain(size, random, voidShare);
    const double scale = std::pow(10.0, random.uniform(-4, 5));
    terrain->frame.cell = scale * Vec2{random.uniform(0.5, 2), random.uniform(0.5, 2)};
    terrain->frame.heightScale = scale * random.uniform(0.3, 3);
    const TerrainTracer tracer(terrain);
    CHECK(tracer.bounds() == solidBounds(*terrain));
    checkAgainstBruteForce(tracer, random, 701);
}

TEST_CASE("neighbouring terrain rays, which start as a beam, hit what each would hit alone") {
    Random random(8);
    const double voidShare = GENERATE(0.0, 0.001);
    const auto terrain = roughTerrain({300, 170}, random, voidShare);
    for (int i = 0; i < 40; ++i)
        terrain->heights[random.integer(0, 299), random.integer(0, 169)] = 25;
    const TerrainTracer tracer(terrain);
    std::vector<Ray> rays;
    for (const Ray& middle : raysAt(tracer.bounds(), random, 120)) {
        const bool parallel = random.uniform() < 0.5;
        const double distance = glm::distance(middle.origin, tracer.bounds().center());
        for (int i = 0; i < 64; ++i) {
            const Vec3 offset = pointIn({Vec3(-3), Vec3(3)}, random);
            rays.push_back(parallel ? Ray{middle.origin + offset, middle.direction}
                                    : Ray{middle.origin, distance * middle.direction + offset});
        }
    }
    onEachTarget([&] {
        const std::vector<TerrainHit> hits = nearestOf(tracer, rays);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            REQUIRE(hits[i].triangle == tracer.nearest(rays[i]).triangle);
            if (i % 4 != 0 || voidShare > 0) continue;
            REQUIRE(hits[i].distance == nearestOf(tracer, {rays[i]})[0].distance);
        }
    });
}

TEST_CASE("beams narrower than a cell hit what each of their rays would hit alone") {
    Random random(9);
    const Int2 size = GENERATE(Int2(2, 2), Int2(4, 9), Int2(37, 21), Int2(2100, 5));
    const auto terrain = roughTerrain(size, random, GENERATE(0.0, 0.03));
    const float lift = GENERATE(0.F, 9000.F);
    for (float& height : terrain->heights.cells()) height += lift;
    const TerrainTracer tracer(terrain);
    std::vector<Ray> rays;
    for (const Ray& middle : raysAt(tracer.bounds(), random, 300)) {
        const double width = random.uniform(0.01, 1);
        for (int i = 0; i < 16; ++i) {
            rays.push_back(
                {middle.origin + pointIn({Vec3(-width), Vec3(width)}, random), middle.direction});
        }
        if (random.uniform() < 0.1) rays[rays.size() - 9].origin[random.integer(0, 2)] = NAN;
    }
    onEachTarget([&] {
        const std::vector<TerrainHit> hits = nearestOf(tracer, rays);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            REQUIRE(hits[i].triangle == nearestOf(tracer, {rays[i]})[0].triangle);
        }
    });
}

TEST_CASE("an updated terrain is traced as it now is", "[slow]") {
    Random random(3);
    const auto terrain = roughTerrain({80, 41}, random);
    TerrainTracer tracer(terrain);
    for (const auto& [samples, height] : {std::pair{Rect{{32, 32}, {33, 33}}, 30.F},
                                          {{{60, 4}, {80, 12}}, -20.F},
                                          {{{4, 8}, {24, 20}}, NAN},
                                          {{{32, 32}, {33, 33}}, 9.F}}) {
        terrain->heights.paste(Heights(samples.size(), height), {{0, 0}, samples.size()},
                               samples.min);
        tracer.update(samples);
        CHECK(tracer.bounds() == solidBounds(*terrain));
        checkAgainstBruteForce(tracer, random, 300);
    }
}

TEST_CASE("no ray leaks through a terrain's vertices, edges or diagonals") {
    Random random(4);
    const auto terrain = roughTerrain({24, 21}, random);
    terrain->frame.cell = GENERATE(Vec2(1), Vec2(0.1, 0.3), Vec2(7e4, 3e4));
    terrain->frame.heightScale = 0.1 * terrain->frame.cell.x;
    const TerrainTracer tracer(terrain);
    const Bounds3 box = tracer.bounds();
    const Vec3 inside(Vec2(box.center()), box.min.z + 1e-3 * box.size().z);
    const Vec3 above = box.center() + Vec3(0, 0, box.size().x);

    std::vector<Ray> rays;
    for (int y = 0; y < 21; ++y) {
        for (int x = 0; x < 24; ++x) {
            for (const Int2 step : {Int2(0, 0), Int2(1, 0), Int2(0, 1), Int2(1, 1)}) {
                const Int2 other = glm::min(Int2(x, y) + step, Int2(23, 20));
                const Vec3 target = (vertex(*terrain, {x, y}) + vertex(*terrain, other)) / 2.0;
                REQUIRE(tracer.nearest({inside, target - inside}).found());
                const Vec3 beneath = glm::mix(Vec3(Vec2(target), inside.z), inside, 0.01);
                rays.push_back({beneath, target - beneath});
                // On the very rim, a ray from outside only touches.
                if (x == 0 || y == 0 || x == 23 || y == 20) continue;
                rays.push_back({above, target - above});
                rays.push_back({{Vec2(target), above.z}, {0, 0, target.z - above.z}});
            }
        }
    }
    onEachTarget([&] {
        const std::vector<TerrainHit> hits = nearestOf(tracer, rays);
        for (std::size_t i = 0; i < rays.size(); ++i) {
            REQUIRE(hits[i].distance < 1 + 1e-5);
            REQUIRE(tracer.nearest(rays[i]).distance < 1 + 1e-9);
        }
    });
}

TEST_CASE("a ray that leaves a terrain's face by its error bound does not hit that face") {
    Random random(5);
    const auto terrain = std::make_shared<Terrain>(Heights({3000, 40}));
    const auto [level, tilt] = GENERATE(std::pair{0.F, 0.F}, std::pair{8000.F, 0.25F},
                                        std::pair{-1500.F, 1.F}, std::pair{0.F, 16.F});
    for (int y = 0; y < 40; ++y) {
        for (int x = 0; x < 3000; ++x) terrain->heights[x, y] = level + tilt * float(x - 2 * y);
    }
    const double scale = GENERATE(1e-6, 1.0, 1e3);
    terrain->frame.cell = Vec2(scale);
    terrain->frame.heightScale = scale;
    const TerrainTracer tracer(terrain);

    // The solid is convex, so nothing that leaves it comes back.
    std::vector<Ray> leaving;
    const std::vector<Ray> rays = raysAt(tracer.bounds(), random, 2000);
    const std::vector<TerrainHit> hits = nearestOf(tracer, rays);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        if (!hits[i].found()) continue;
        const TerrainSurface surface = tracer.surface(rays[i], hits[i]);
        REQUIRE(glm::distance(surface.shadingNormal, surface.normal) < 1e-9);
        REQUIRE(surface.errorBound < 0.05 * scale);
        const Vec3 direction = glm::normalize(pointIn({Vec3(-1), Vec3(1)}, random));
        const double facing = glm::dot(direction, surface.normal);
        leaving.push_back(
            {surface.point + surface.errorBound * surface.normal, direction * facing});
        const Ray entering{surface.point - surface.errorBound * surface.normal, -surface.normal};
        REQUIRE(tracer.nearest(entering).distance > 2 * surface.errorBound);
    }
    REQUIRE(leaving.size() > 500);
    CHECK(std::ranges::none_of(nearestOf(tracer, leaving), &TerrainHit::found));
}

TEST_CASE("smooth terrain normals are those of the paraboloid that was sampled") {
    const auto terrain = std::make_shared<Terrain>(Heights({9, 9}));
    for (int y = 0; y < 9; ++y) {
        for (int x = 0; x < 9; ++x) terrain->heights[x, y] = float(x * x + 2 * y * y);
    }
    terrain->frame = {.cell = {2, 4}, .heightScale = 0.5};
    const TerrainTracer tracer(terrain);
    const Ray ray{{2 * 3.3, 4 * 5.8, 500}, {0, 0, -1}};
    const Vec3 expected = glm::normalize(Vec3(-0.5 * 2 * 3.3 / 2, -0.5 * 4 * 5.8 / 4, 1));
    CHECK(glm::distance(tracer.surface(ray, tracer.nearest(ray)).shadingNormal, expected) < 1e-12);
}

TEST_CASE("empty terrains and invalid rays give no hits") {
    Random random(6);
    const std::vector<Ray> down(40, {{0.5, 0.25, 9}, {0, 0, -1}});
    for (const auto& terrain : {roughTerrain({9, 9}, random, 1), roughTerrain({1, 9}, random),
                                std::make_shared<Terrain>()}) {
        CHECK(std::ranges::none_of(nearestOf(TerrainTracer(terrain), down), &TerrainHit::found));
    }
    const auto terrain = roughTerrain({9, 9}, random);
    const TerrainTracer tracer(terrain);
    const std::vector<Ray> broken{{{NAN, 1, 9}, {0, 0, -1}},      {{1, 1, 9}, {0, NAN, -1}},
                                  {{1, 1, infinity}, {0, 0, -1}}, {{NAN, 1, 9}, {0, 1, -1}},
                                  {{1e300, 1, 9}, {0, 1, -1}},    {{1, 1, 9}, {0, 0, 0}},
                                  {{1, 1, 2}, {0, 0, 0}}};
    onEachTarget([&] {
        CHECK(std::ranges::none_of(nearestOf(tracer, broken), &TerrainHit::found));
        for (const Ray& ray : broken) {
            const std::vector<Ray> beams(32, ray);
            CHECK(std::ranges::none_of(nearestOf(tracer, beams), &TerrainHit::found));
        }
    });

    terrain->heights[3, 3] = INFINITY;
    CHECK_THROWS_AS(TerrainTracer(terrain), Error);
}

TEST_CASE("a nearer hit that is already known is kept") {
    const TerrainTracer tracer(std::make_shared<Terrain>(Heights({4, 4}, 1)));
    const std::vector<Ray> rays(2, {{1.5, 1.25, 5}, {0, 0, -2}});
    std::vector<TerrainHit> hits{{.distance = 1.9}, {.distance = 2.1}};
    tracer.findNearest(rays, hits);
    CHECK((!hits[0].found() && hits[0].distance == 1.9));
    CHECK((hits[1].triangle == 2 * 5 && std::abs(hits[1].distance - 2) < 1e-6));
}

} // namespace hachure
