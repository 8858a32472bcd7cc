#include "fill/scanline.hpp"
#include "raster_support.hpp"

#include <catch2/catch_test_macros.hpp>

#include <map>

namespace hachure {
using namespace test;

namespace {

constexpr std::array methods{ScanMethod::EdgeTable, ScanMethod::XScan};

BitMask maskOf(const Contours& contours, FillRule rule, const Sheet& sheet) {
    BitMask mask(sheet.pixels);
    forEachSpan(contours, rule, sheet, [&](Span span) { mask.set(span); });
    return mask;
}

/// Counts the pixels at which either method or the mask differs from the oracle.
int wrongPixels(const std::vector<Ring>& rings, FillRule rule, const Sheet& sheet) {
    Artwork artwork{.shapes = {shapeOf(rings, {.rule = rule})}, .antialias = false};
    const Picture byTable = paint(artwork, sheet);
    artwork.method = ScanMethod::XScan;
    const Picture byScan = paint(artwork, sheet);
    const BitMask mask = maskOf({rings}, rule, sheet);
    int wrong = 0;
    for (int y = 0; y < sheet.pixels.y; ++y) {
        for (int x = 0; x < sheet.pixels.x; ++x) {
            const bool inside = oracleInside(rings, rule, {x + 0.5, y + 0.5});
            const Rgba8 expected = inside ? black : white;
            if (byTable[x, y] != expected || byScan[x, y] != expected || mask[x, y] != inside)
                ++wrong;
        }
    }
    return wrong;
}

} // namespace

TEST_CASE("a vertex on a row counts once for each neighbour above it") {
    const std::vector<Ring> polygon{{{2, 2}, {5, 1}, {11, 3}, {11, 8}, {5, 5}, {2, 7}}};
    const Sheet sheet{{{-0.5, -0.5}, {13.5, 9.5}}, {14, 10}};
    for (const ScanMethod method : methods) {
        std::map<int, std::vector<double>> rows;
        scanRows(edgesOf(polygon, sheet), method, FillRule::EvenOdd, {{0, 0}, sheet.pixels},
                 [&](const ScanRow& row) {
                     for (const Crossing& crossing : row.crossings)
                         rows[row.y].push_back(crossing.x - 0.5);
                 });
        CHECK(rows[1] == std::vector{5.0, 5.0});
        CHECK(rows[5] == std::vector{2.0, 5.0, 5.0, 11.0});
        CHECK(rows[6] == std::vector{2.0, 3.5, 7.0, 11.0});
        CHECK(rows[7] == std::vector{9.0, 11.0});
        CHECK(rows[8].empty());
    }
    CHECK(std::abs(inkOf(painted({shapeOf(polygon)}, sheet, true)) - 40.5) < 0.05);
}

TEST_CASE("shapes that share an edge cover each pixel once") {
    const Sheet sheet = pixelSheet(8, 8);
    for (const bool mirrored : {false, true}) {
        Ring lower{{0, 0}, {8, 0}, {8, 8}};
        Ring upper{{0, 0}, {8, 8}, {0, 8}};
        for (Ring* ring : {&lower, &upper}) {
            for (Vec2& point : *ring) point.x = mirrored ? 8 - point.x : point.x;
        }
        CHECK(countOf(painted({shapeOf({lower})}, sheet), black) +
                  countOf(painted({shapeOf({upper})}, sheet), black) ==
              64);
        CHECK(paintedPixels({.shapes = {shapeOf({lower}), shapeOf({upper})}, .antialias = false},
                            sheet) == 64);
    }
}

TEST_CASE("both methods fill the pixels whose centres are inside") {
    onEachTarget([] {
        Random random(1);
        for (int trial = 0; trial < 24; ++trial) {
            const double grain = std::array{0.0, 0.5, 8.5}[trial % 3];
            const Bounds2 within{{-20, -20}, {90, 100}};
            const std::vector<Ring> rings{tangle(random, random.integer(3, 60), within, grain),
                                          tangle(random, 5, within, grain)};
            CAPTURE(trial);
            CHECK(wrongPixels(rings, trial % 2 == 0 ? FillRule::EvenOdd : FillRule::NonZero,
                              pixelSheet(71, 83)) == 0);
        }
    });
}

TEST_CASE("stepping a long edge does not drift off the centres that it passes through") {
    const std::vector<Ring> sliver{{{0.5, 0.5}, {7.5, 16'383.5}, {0.5, 16'383.5}}};
    CHECK(wrongPixels(sliver, FillRule::EvenOdd, pixelSheet(8, 16'385)) == 0);
    const std::vector<Ring> thirds{{{-4999.5, -14'999.5}, {5000.5, 15'000.5}, {-4999.5, 15'000.5}}};
    CHECK(wrongPixels(thirds, FillRule::EvenOdd, pixelSheet(100, 300)) == 0);
}

TEST_CASE("vertices far off the sheet overflow nothing") {
    const Sheet sheet = pixelSheet(40, 40);
    for (const double far : {1e7, 3e9, 1e19, 1e300}) {
        CAPTURE(far);
        const Shape wedge = shapeOf({{{0, 0}, {far, 0}, {far, far / 2}}});
        CHECK(countOf(painted({wedge}, sheet), black) == 400);
        CHECK(std::abs(inkOf(painted({wedge}, sheet, true)) - 400) < 0.1);
        const Shape all =
            shapeOf({box(Vec2(-far), Vec2(far))}, {.outline = true, .vertices = true});
        CHECK(countOf(painted({all}, sheet, true), black) == 1600);
        CHECK(maskOf(*all.contours, FillRule::NonZero, sheet).count() == 1600);
    }
}

TEST_CASE("a degenerate shape draws nothing") {
    const std::vector<std::vector<Ring>> shapes{{},
                                                {{}},
                                                {{{3, 3}}},
                                                {{{1, 1}, {7, 6}}},
                                                {{{1, 1}, {4, 4}, {7, 7}, {4, 4}}},
                                                {{{1, 2.5}, {7, 2.5}, {3, 2.5}}}};
    for (const auto& rings : shapes) {
        for (const Pattern pattern : {Pattern::Solid, Pattern::Grid, Pattern::Hatch}) {
            for (const bool antialias : {false, true}) {
                const FillStyle style{
                    .pattern = pattern, .spacing{2, 2}, .edge = GlyphEdge::Inside};
                CHECK(inkOf(painted({shapeOf(rings, style)}, pixelSheet(9, 9), antialias)) == 0);
            }
        }
    }
}

TEST_CASE("toggled crossings are the X-scanline's on a wide sheet, also from far and on centres") {
    Random random(12);
    const Sheet sheet = pixelSheet(16'385, 70);
    for (const double reach : {0.0, 9e5}) {
        for (const double grain : {0.0, 0.5}) {
            const Bounds2 room{{-reach, -reach / 1000}, {16'385 + reach, 70 + reach / 1000}};
            Artwork artwork{.shapes = {shapeOf({tangle(random, 300, room, grain)})},
                            .antialias = false,
                            .method = ScanMethod::XScan};
            const Picture expected = paint(artwork, sheet);
            artwork.method = ScanMethod::EdgeTable;
            onEachTarget([&] { CHECK((paint(artwork, sheet) == expected)); });
        }
    }
}

} // namespace hachure
