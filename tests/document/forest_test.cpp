#include "base/error.hpp"
#include "document/derived_scene.hpp"
#include "document/map_sheet.hpp"
#include "document/scenery.hpp"
#include "document/terrain_update.hpp"
#include "scene/bounds.hpp"
#include "scene/mesh.hpp"
#include "support/land.hpp"
#include "terrain/steps/step_kinds.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <numbers>
#include <ranges>

using namespace hachure;
using namespace hachure::test;
using Catch::Approx;

namespace {

/// The land is 400 m square. It is level but for a cliff of 45° between x = 200 and 240, and has a
/// road along y = 100.
Document landWithCliff(const Forest& forest) {
    Terrain terrain{landOf({101, 101}, [](int x, int) { return 4 * std::clamp(x - 50, 0, 10); }),
                    {.cell = {4, 4}, .tintRange = Vec2{0, 500}}};
    terrain.maps.set(MapKind::Road, landOf({101, 101}, [](int, int y) { return y == 25 ? 1 : 0; }));
    Document document;
    setTerrain(document, terrain);
    document.landscape.forests = {forest};
    return document;
}

std::vector<Transform> plantedTrees(Scenery& scenery, const Document& document) {
    scenery.update(document);
    scenery.placeTrees();
    std::vector<Transform> trees;
    for (const TreeStand& stand : scenery.stands() | std::views::join)
        trees.append_range(*stand.trees.placements);
    return trees;
}

std::vector<Transform> plantedTrees(const Document& document) {
    Scenery scenery;
    return plantedTrees(scenery, document);
}

std::shared_ptr<SculptLayer> paintedSquare(const Document& document, Rect samples) {
    auto layer = std::make_shared<SculptLayer>(document.terrain->heights.size(),
                                               document.origin.sampleToFile);
    const Grid<float> ones(samples.size(), 1);
    layer->record(samples, Grid<float>(samples.size()), ones, &ones);
    return layer;
}

} // namespace

TEST_CASE("Random trees keep their least distance and fill the land") {
    const std::vector<Transform> trees = plantedTrees(landWithCliff({.spacing = 9,
                                                                     .clearings = 0,
                                                                     .seed = GENERATE(1, 2),
                                                                     .avoidsBareGround = false,
                                                                     .mask = {}}));
    double least = infinity;
    for (std::size_t i = 0; i < trees.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            least = std::min(least, std::hypot(trees[i].translate.x - trees[j].translate.x,
                                               trees[i].translate.y - trees[j].translate.y));
        }
    }
    CHECK(least >= 9);
    // Discs that are dropped at random jam when they cover 54.7% of the plane.
    const double covered =
        static_cast<double>(trees.size()) * std::numbers::pi * 4.5 * 4.5 / (400 * 400);
    CHECK(covered > 0.42);
    CHECK(covered < 0.55);
}

TEST_CASE("By default a forest keeps off cliffs, roads, water and sand") {
    Document document = landWithCliff({.clearings = 0});
    document.landscape.lakes = {{{10, 10}, -5}};
    document.landscape.cover.layers.push_back(
        {.look = {.surface = GroundSurface::Sand},
         .strength = 0,
         .strokes = paintedSquare(document, {{70, 70}, {91, 91}})});
    const std::vector<Transform> trees = plantedTrees(document);
    CHECK(trees.size() > 1500);
    for (const Transform& tree : trees) {
        const Vec3 foot = tree.translate;
        REQUIRE((foot.x < 200 || foot.x > 240));
        REQUIRE(std::abs(foot.y - 100) > 5);
        REQUIRE(!Bounds2{Vec2(280), Vec2(360)}.contains(foot));
    }
}

TEST_CASE("Trees have real sizes at any scale, and a whole region gets about a million") {
    Document document;
    setTerrain(document, {Heights({101, 101}), {.cell = Vec2(GENERATE(1, 3))}});
    document.landscape.forests = {{.clearings = 0}};
    for (const Transform& tree : plantedTrees(document))
        REQUIRE(tree.scale.z == Approx(18).margin(0.3 * 18));

    const Sheet region{{Vec2(0), Vec2(30'000)}, {1000, 1000}};
    const double spacing = ForestLayout({}, nullptr, region).spacing();
    CHECK(0.6 * 30'000 * 30'000 / (spacing * spacing) == Approx(1e6).epsilon(0.1));
    CHECK_THROWS_AS(ForestLayout({.spacing = 1}, nullptr, region).points(), Error);
}

TEST_CASE("A forest plants the user's meshes at its own height") {
    const auto post = std::make_shared<Mesh>(
        Mesh{.positions = {{50, 0, 7}, {52, 0, 7}, {51, 0, 207}}, .triangles = {{0, 1, 2}}});
    Scenery scenery;
    plantedTrees(
        scenery,
        landWithCliff(
            {.height = 5, .variety = 0, .clearings = 0, .mask = {}, .meshes = {{"post", post}}}));
    const TreeStand& stand = scenery.stands().at(0).at(0);
    const Transform& tree = stand.trees.placements->front();
    const Bounds3 box = bounds(*stand.trees.prototype, matrix(tree));
    CHECK(stand.kind == "post");
    CHECK(box.size().z == Approx(5));
    CHECK(glm::distance(footOf(box), tree.translate) < 1e-6);
}

TEST_CASE("Painting a forest or its ground gives the trees of a fresh planting") {
    Document document = landWithCliff({.spacing = 6});
    Scenery scenery;
    const std::size_t before = plantedTrees(scenery, document).size();
    document.landscape.cover.layers[2].strokes = paintedSquare(document, {{5, 40}, {30, 60}});
    CHECK(plantedTrees(scenery, document) == plantedTrees(document));
    for (const Rect samples : {Rect{{0, 0}, {64, 64}}, Rect{{66, 66}, {99, 99}}}) {
        document.landscape.forests[0].mask.painted = paintedSquare(document, samples);
        const std::vector<Transform> trees = plantedTrees(scenery, document);
        CHECK(trees.size() < before / 2);
        CHECK(trees == plantedTrees(document));
    }
}

TEST_CASE("Paint keeps its place when the land is rebuilt at another size and flattened") {
    Document document;
    Progress progress;
    setTerrain(document,
               recipeFor(GeneratorSettings{.kind = LandKind::Flat, .size = 65, .width = 640}),
               progress);
    document.landscape.cover = {{{},
                                 {.name = "Paint",
                                  .strength = 0,
                                  .strokes = paintedSquare(document, {{10, 40}, {21, 51}})}}};
    setLongerSide(document, 129, progress);
    document = withCurrentTerrain(document, progress);
    if (GENERATE(false, true)) flattenSteps(document);
    Scenery scenery;
    scenery.update(document);
    const GroundSampler::Layer& paint = scenery.ground()->layers().back();
    CHECK(paint.coverAt({{101, 401}}) == 1);
    CHECK(paint.coverAt({{199, 499}}) == 1);
    CHECK(paint.coverAt({{89, 450}}) == 0);
    CHECK(paint.coverAt({{150, 511}}) == 0);
}

TEST_CASE("An exaggerated drawing has the same trees, standing on the raised ground") {
    Document document = landWithCliff({.spacing = 9, .clearings = 0});
    // A slope of 17° suits trees, and five times that gradient does not.
    document.terrain->frame.heightScale = 0.3;
    const auto drawnTrees = [&](double exaggeration) {
        document.drawing.exaggeration = exaggeration;
        const Scene scene = sceneToDraw(document);
        std::vector<Transform> trees;
        for (const Object& mingled : std::get<Group>(scene.objects.back().geometry).objects) {
            for (const Object& stand : std::get<Group>(mingled.geometry).objects)
                trees.append_range(*std::get<Instances>(stand.geometry).placements);
        }
        return trees;
    };
    std::vector<Transform> expected = drawnTrees(1);
    REQUIRE(std::ranges::any_of(expected, [](const Transform& tree) {
        return tree.translate.x > 210 && tree.translate.x < 230;
    }));
    for (Transform& tree : expected) tree.translate.z *= 5;
    CHECK(drawnTrees(5) == expected);
    CHECK(document.terrain->frame.heightScale == 0.3);
}

TEST_CASE("A map leaves out the glyphs of a planted shape and keeps those of the others") {
    Document document = landWithCliff({});
    const Shape marked{
        .contours = std::make_shared<const Contours>(std::vector<Ring>{{{0, 0}, {90, 0}, {0, 90}}}),
        .style = {.pattern = Pattern::Staggered}};
    document.landscape.forests[0].shape = static_cast<int>(addShape(document.artwork, marked));
    addShape(document.artwork, marked);
    document.drawing.shapes = true;
    const std::vector<Shape> shapes = mapContentOf(document).shapes;
    CHECK(shapes.at(0).style.pattern == Pattern::Solid);
    CHECK(shapes.at(1).style.pattern == Pattern::Staggered);
}

TEST_CASE("Ground at exactly the sea level is sea, and grows no trees") {
    Document document = landWithCliff({.spacing = 9, .avoidsBareGround = false, .mask = {}});
    document.terrain->frame.seaLevel = 0;
    const std::vector<Transform> trees = plantedTrees(document);
    REQUIRE(!trees.empty());
    CHECK(std::ranges::all_of(trees, [](const Transform& tree) { return tree.translate.x > 200; }));
}

TEST_CASE("A shape that only outlines a mask is left off a map") {
    Document document = landWithCliff({});
    const Shape outline{.contours = std::make_shared<const Contours>(
                            std::vector<Ring>{{{0, 0}, {90, 0}, {0, 90}}})};
    document.landscape.forests[0].mask.shape.canvasShape =
        static_cast<int>(addShape(document.artwork, outline));
    const std::uint32_t boundary = addShape(document.artwork, outline);
    document.drawing.shapes = true;
    const std::vector<Shape> shapes = mapContentOf(document).shapes;
    REQUIRE(shapes.size() == 1);
    CHECK(shapes[0].id == boundary);
}
