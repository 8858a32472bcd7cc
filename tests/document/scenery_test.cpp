#include "document/derived_scene.hpp"
#include "document/scenery.hpp"
#include "support/land.hpp"
#include "terrain/sampling.hpp"
#include "trace/tracer.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>

#include <ranges>

using namespace hachure;
using namespace hachure::test;
using Catch::Approx;

namespace {

/// A slope that rises to the east, under a forest of 25 by 25 trees.
Document woodedSlope() {
    Document document;
    setTerrain(document, {landOf({129, 129}, [](int x, int) { return x; }),
                          {.cell = {2, 2}, .heightScale = 0.5}});
    Shape shape = shapeOf({{20, 20}, {220, 20}, {220, 220}, {20, 220}});
    shape.style = {.pattern = Pattern::Grid, .spacing = {4, 4}};
    document.landscape.forests = {{.shape = static_cast<int>(addShape(document.artwork, shape)),
                                   .trees = TreeKind::Conifer,
                                   .placement = TreePlacement::Pattern,
                                   .avoidsBareGround = false,
                                   .mask = {}}};
    return document;
}

std::vector<Object> standsOf(const Scene& scene) {
    std::vector<Object> stands;
    for (const Object& mingled : std::get<Group>(scene.objects.back().geometry).objects)
        stands.append_range(std::get<Group>(mingled.geometry).objects);
    return stands;
}

std::vector<Vec3> treesOf(const Scene& scene) {
    std::vector<Vec3> feet;
    for (const Object& stand : standsOf(scene)) {
        for (const Transform& tree : *std::get<Instances>(stand.geometry).placements)
            feet.push_back(tree.translate);
    }
    return feet;
}

bool update(Scenery& scenery, const Document& document) {
    scenery.update(document);
    return scenery.placeTrees();
}

} // namespace

TEST_CASE("A forest has a tree on the ground at each lattice point, and follows its pattern") {
    Document document = woodedSlope();
    const std::vector<Vec3> trees = treesOf(deriveScene(document));
    CHECK(trees.size() == 625);
    for (const Vec3 foot : trees) {
        REQUIRE(glm::mod(Vec2(foot) + 1.0, 8.0) == Vec2(0));
        REQUIRE(foot.z == Approx(foot.x / 4));
    }
    document.artwork.shapes[0].style.pattern = Pattern::Staggered;
    for (const Vec3 foot : treesOf(deriveScene(document))) {
        REQUIRE(glm::mod(foot.x + 1, 8.0) == glm::mod(foot.y + 1, 16.0) / 2);
    }
    document.artwork.shapes.clear();
    CHECK(deriveScene(document).objects.size() == 1);
}

TEST_CASE("No tree stands in a lake or in the sea") {
    Document document = woodedSlope();
    SECTION("lake") { document.landscape.lakes = {{{10, 100}, 50}}; }
    SECTION("sea") { document.terrain->frame.seaLevel = 50; }
    const Scene scene = deriveScene(document);
    CHECK(treesOf(scene).size() == 15 * 25);
    CHECK(scene.materials.at(scene.objects[1].material).transparency > 0);
}

TEST_CASE("A lake is traced at its level, once, and moves with its terrain") {
    Document document = woodedSlope();
    document.landscape = {.lakes = {{{10, 100}, 30}, {{10, 100}, 50}, {{20, 20}, 50}}};
    CHECK(deriveScene(document).objects.size() == 2);
    document.scene.objects[0].transform.translate = {1000, 0, 7};
    const Scene scene = deriveScene(document);
    const Tracer tracer(scene);
    CHECK(tracer.pick({{1040, 100, 100}, {0, 0, -1}}).value().distance == Approx(100 - 7 - 25));
    CHECK(tracer.pick({{1160, 100, 100}, {0, 0, -1}}).value().distance == Approx(100 - 7 - 40));
}

TEST_CASE("Sculpting moves the trees that it touches and leaves the other stands as they are") {
    Document document = woodedSlope();
    document.landscape.lakes = {{{2, 100}, 20}};
    Scenery scenery;
    CHECK(update(scenery, document));
    const Scene before = deriveScene(document, scenery);
    const auto raise = [&](Rect samples, float height) {
        scenery.heightsChanged(samples);
        document.terrain->heights.paste(Heights(samples.size(), height), {{0, 0}, samples.size()},
                                        samples.min);
        return update(scenery, document);
    };
    CHECK(!raise({{120, 120}, {125, 125}}, 300));
    CHECK(raise({{90, 90}, {100, 100}}, 300));
    const Scene after = deriveScene(document, scenery);
    const auto kept = std::ranges::count_if(standsOf(after), [&](const Object& stand) {
        return std::ranges::contains(standsOf(before), stand);
    });
    CHECK(kept == 6);

    // A channel lets the lake into a pit among the trees.
    raise({{60, 20}, {80, 40}}, 0);
    const std::size_t dry = treesOf(deriveScene(document, scenery)).size();
    raise({{10, 30}, {61, 31}}, 0);
    CHECK(treesOf(deriveScene(document, scenery)).size() < dry);
    CHECK(treesOf(deriveScene(document, scenery)) == treesOf(deriveScene(document)));
}

TEST_CASE("A forest that is replanted in slices stays as it was until it is whole") {
    Document document = woodedSlope();
    Scenery scenery;
    update(scenery, document);
    document.artwork.shapes[0].style.spacing = {2, 2};
    scenery.update(document);
    int slices = 1;
    for (; !scenery.placeTrees(300); ++slices) {
        REQUIRE(!scenery.treesPlaced());
        REQUIRE(treesOf(deriveScene(document, scenery)).size() == 25 * 25);
    }
    CHECK(slices > 4);
    CHECK(treesOf(deriveScene(document, scenery)).size() == 50 * 50);
}

TEST_CASE("On an island a breached lake falls to the breach, and fills again when that is mended") {
    Document document;
    setTerrain(document,
               {landOf({41, 41},
                       [](int x, int y) { return 10 - std::abs(std::hypot(x - 20, y - 20) - 8); }),
                {.seaLevel = 0}});
    document.landscape.lakes = {{{20, 20}, 8}};
    Scenery scenery;
    const auto levelWithBank = [&](float height) {
        for (int x = 24; x < 33; ++x) document.terrain->heights[x, 20] = height;
        scenery.heightsChanged({{24, 20}, {33, 21}});
        update(scenery, document);
        return scenery.lakes().at(0).water->level;
    };
    CHECK(levelWithBank(10) == 8);
    CHECK(levelWithBank(6.5) == Approx(6.5).margin(0.01));
    CHECK(levelWithBank(7.25) == Approx(7.25).margin(0.01));
    CHECK(deriveScene(document, scenery).objects.back() == deriveScene(document).objects.back());
    CHECK(levelWithBank(10) == 8);
}
