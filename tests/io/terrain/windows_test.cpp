#include "fixtures.hpp"
#include "io/file/format_lookup.hpp"
#include "io/terrain/terrain_tiles.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <cmath>

namespace hachure::test {

using Catch::Approx;

TEST_CASE("any window of any format holds the samples that were written there") {
    const ScratchFolder folder;
    Terrain land = terrainOf({300, 300}, [](int x, int y) { return 100 * x + y; });
    const std::string name =
        GENERATE("a.tif", "a.png", "a.raw", "a.r16", "a.r32", "a.exr", "a.asc");
    if (name != "a.asc" && name != "a.r32") land.frame.unit = HeightUnit::Levels16;
    write(folder / name, land);
    Progress progress;
    const TerrainFormat format = *formatWith(extensionOf(name), terrainFormats());
    RasterFile file = format.open(folder / name, {}, progress);
    for (const Rect window :
         {Rect{{7, 11}, {290, 280}}, Rect{{0, 0}, {1, 1}}, Rect{{5, 299}, {300, 300}}}) {
        CAPTURE(name, window.min.y);
        CHECK((file.read(window, progress) == land.heights.cropped(window)));
    }
}

TEST_CASE("a GeoTIFF that is read ahead gives all its samples, and any window before or after") {
    const ScratchFolder folder;
    const Terrain land = terrainOf({1100, 1000}, [](int x, int y) { return x + 2000 * y; });
    write(folder / "a.tif", land);
    Progress progress;
    RasterFile file =
        formatWith(".tif", terrainFormats())->openWhole(folder / "a.tif", {}, progress);
    CHECK(file.header.size == land.heights.size());
    for (const Rect window : {Rect{{7, 11}, {90, 80}}, land.heights.rect(), land.heights.rect()})
        CHECK((file.read(window, progress) == land.heights.cropped(window)));
}

TEST_CASE("a file past the limit is described, cropped and reduced") {
    const ScratchFolder folder;
    // A plane stays a plane when it is reduced. The text is several blocks long.
    const auto plane = [](double x, double y) { return x + 3 * y; };
    const Terrain land = terrainOf({20'001, 41}, plane);
    const Path path = folder / GENERATE("a.tif", "a.asc");
    write(path, land);
    try {
        read(path);
        FAIL("it was read whole");
    } catch (const MissingOption& missing) {
        CHECK(std::string_view(missing.what()).contains("--crop"));
        CHECK(read(path, missing.guess()).terrain.heights.size() == Int2(4097, 9));
    }

    Progress progress;
    const HeightStatistics found =
        TerrainMosaic(std::span(&path, 1), {}, RasterAccess::Windows, progress).statistics();
    CHECK(found.max == plane(20'000, 40));
    CHECK(found.mean == Approx(plane(10'000, 20)));

    const Terrain part = read(path, {.part = {.crop = Bounds2{{19'000, 5}, {19'499, 30}}}}).terrain;
    CHECK((part.heights == land.heights.cropped({{19'000, 5}, {19'500, 31}})));
    CHECK(part.frame.georeference->transform[0] == 18'999.5);

    Conversion conversion{.size = 2001};
    const Terrain reduced = readForConversion(std::span(&path, 1), {}, conversion, progress);
    const Terrain expected =
        terrainOf({2001, 5}, [&](int x, int y) { return plane(10 * x, 10 * y); });
    CHECK(sameHeights(reduced.heights, expected.heights, 0.01));
    CHECK(reduced.frame.cell == Vec2(10));
    CHECK(reduced.frame.georeference->transform == std::array<double, 6>{-5, 10, 0, 45, 0, -10});
}

TEST_CASE("a crop across tiles reads only the tiles that it touches") {
    const ScratchFolder folder;
    const auto tileAt = [&](int west, std::string_view rows) {
        return folder.write(
            formatText("{}.asc", west),
            formatText("ncols 2\nnrows 2\nxllcorner {}\nyllcorner 0\ncellsize 1\n{}\n", west,
                       rows));
    };
    const std::array tiles{tileAt(0, "1 2 3 4"), tileAt(2, "5 6 7 8"), tileAt(90'000, "x x x x")};
    Progress progress;
    const Terrain part =
        readTerrainTiles(tiles, {.part = {.crop = Bounds2{{1, 0}, {3, 2}}}}, progress);
    CHECK(std::ranges::equal(part.heights.cells(), std::array{4, 7, 2, 5}));
    CHECK(progress.warnings().empty());
}

TEST_CASE("a tile of only voids is left out of a mosaic") {
    const ScratchFolder folder;
    const std::array tiles{folder.write("land.asc", smallGrid),
                           folder.write("sea.asc", "ncols 1\nnrows 2\nxllcorner 90\nyllcorner 200\n"
                                                   "cellsize 10\nNODATA_value 0\n0\n0\n")};
    Progress progress;
    const Terrain joined = readTerrainTiles(tiles, {}, progress);
    CHECK((joined.heights == read(tiles[0]).terrain.heights));
    CHECK(joined.frame.georeference->transform[0] == 100);
    CHECK(warningsIn(progress).contains("left out"));
}

TEST_CASE("a grid that is stored mirrored is cropped where it lies") {
    const ScratchFolder folder;
    const Path path = translate(folder.write("a.asc", smallGrid), folder / "a.tif",
                                {"-a_ullr", "130", "200", "100", "220"});
    const Terrain part = read(path, {.part = {.crop = Bounds2{{100, 200}, {120, 210}}}}).terrain;
    CHECK(std::ranges::equal(part.heights.cells(), std::array{3, 2}));
}

} // namespace hachure::test
