#include "base/error.hpp"
#include "fill/lattice.hpp"
#include "raster_support.hpp"
#include "support/glyphs.hpp"

#include <catch2/catch_test_macros.hpp>

#include <numbers>

namespace hachure {
using namespace test;

namespace {
const Ring everywhere = box({-100, -100}, {500, 500});
}

TEST_CASE("glyphs stand on the lattice, with odd rows moved by half the spacing rounded up") {
    const FillStyle style{.pattern = Pattern::Staggered,
                          .spacing{7, 5},
                          .glyph = test::glyph("square"),
                          .glyphSize = 2};
    onEachTarget([&] {
        const Picture picture = painted({shapeOf({everywhere}, style)}, pixelSheet(150, 90), true);
        int wrong = 0;
        for (int y = 0; y < 90; ++y) {
            for (int x = 0; x < 150; ++x) {
                const int shift = (y + 1) / 5 % 2 == 1 ? 4 : 0;
                const bool inked = (y + 1) % 5 < 2 && (x + 8 - shift) % 7 < 2;
                if (picture[x, y] != (inked ? black : white)) ++wrong;
            }
        }
        CHECK(wrong == 0);
    });
}

TEST_CASE("each glyph covers its area") {
    const std::vector<std::pair<Glyph, double>> areas{{test::glyph("triangle"), 32},
                                                      {test::glyph("square"), 64},
                                                      {test::glyph("bar"), 16},
                                                      {test::glyph("notched"), 48},
                                                      {test::glyph("dot"), 16 * std::numbers::pi},
                                                      {test::glyph("cross"), 28}};
    for (const auto& [glyph, area] : areas) {
        const Picture picture =
            painted({shapeOf({everywhere}, {.pattern = Pattern::Grid, .glyph = glyph})},
                    pixelSheet(24, 24), true);
        CHECK(std::abs(inkOf(picture) / 4 - area) < 0.015 * area);
        if (glyph == test::glyph("notched"))
            CHECK((picture[13, 13] == white && picture[10, 13] == black));
        if (glyph == test::glyph("triangle"))
            CHECK((picture[9, 8] == black && picture[9, 15] == white));
    }
}

TEST_CASE("two touching rectangles have the marks of their union") {
    for (const GlyphEdge edge : {GlyphEdge::Clip, GlyphEdge::Center}) {
        for (const double angle : {0.0, 30.0}) {
            // The colour is translucent, or the second shape would hide the glyphs that overhang
            // it.
            const FillStyle style{
                .color{0, 0, 0, 200}, .pattern = Pattern::Staggered, .angle = angle, .edge = edge};
            const Sheet sheet = pixelSheet(120, 90);
            CHECK(painted({shapeOf({box({5, 7}, {48, 80})}, style),
                           shapeOf({box({48, 7}, {110, 80})}, style)},
                          sheet) == painted({shapeOf({box({5, 7}, {110, 80})}, style)}, sheet));
        }
    }
}

TEST_CASE("a glyph at the boundary is cut, kept by its centre, or kept only if whole") {
    const auto inkWith = [](GlyphEdge edge) {
        const FillStyle style{.pattern = Pattern::Grid,
                              .spacing{10, 10},
                              .glyph = test::glyph("square"),
                              .glyphSize = 4,
                              .edge = edge};
        return inkOf(painted({shapeOf({box({9, 8}, {39, 63})}, style)}, pixelSheet(50, 80)));
    };
    CHECK(inkWith(GlyphEdge::Clip) == (3 + 4 + 4 + 1) * 24);
    CHECK(inkWith(GlyphEdge::Center) == 3 * 6 * 16);
    CHECK(inkWith(GlyphEdge::Inside) == 2 * 6 * 16); // The lowest row only touches the boundary.
}

TEST_CASE("lattice points are those inside, and whole glyphs have no sample outside") {
    Random random(4);
    for (int trial = 0; trial < 6; ++trial) {
        const std::vector<Ring> rings{tangle(random, 7, {{0, 0}, {100, 100}})};
        const FillRule rule = trial % 2 == 0 ? FillRule::EvenOdd : FillRule::NonZero;
        const Lattice lattice = paperLattice({.pattern = Pattern::Staggered,
                                              .spacing{7, 6},
                                              .angle = 25.0 * trial,
                                              .glyph = test::glyph("square")});
        std::vector<Vec2> inside;
        std::vector<Vec2> whole;
        for (int row = -25; row <= 25; ++row) {
            for (int column = -25; column <= 25; ++column) {
                const Vec2 center = lattice.point(column, row);
                if (!oracleInside(rings, rule, lattice.toWorld(center))) continue;
                inside.push_back(lattice.toWorld(center));
                bool all = true;
                for (int i = -400; i <= 400 && all; ++i) {
                    for (const Vec2 rim :
                         {Vec2(i, 400), Vec2(i, -400), Vec2(400, i), Vec2(-400, i)}) {
                        all =
                            all && oracleInside(rings, rule, lattice.toWorld(center + rim / 200.0));
                    }
                }
                if (all) whole.push_back(inside.back());
            }
        }
        CHECK(latticePoints(rings, rule, lattice, {{0, 0}, {100, 100}}) == inside);
        CHECK(latticePoints(rings, rule, lattice, {{0, 0}, {100, 100}}, GlyphEdge::Inside) ==
              whole);
    }
}

TEST_CASE("hatch lines are a pixel wide and lie half a spacing from the anchor") {
    const Sheet sheet = pixelSheet(200, 200);
    for (const bool antialias : {false, true}) {
        const Picture picture =
            painted({shapeOf({everywhere}, {.pattern = Pattern::Crosshatch, .spacing{5, 25}})},
                    sheet, antialias);
        CHECK(countOf(picture, black) == 8 * 200 + 40 * 200 - 8 * 40);
        CHECK((picture[0, 12] == black && picture[2, 0] == black && picture[0, 0] == white));
    }
    const Shape slanted =
        shapeOf({everywhere}, {.pattern = Pattern::Hatch, .spacing{10, 10}, .angle = 30});
    const Picture picture = painted({slanted}, sheet, true);
    CHECK(std::abs(inkOf(picture) - 4000) < 10);
    // This is 100 along the first line, which is 5 left of the anchor.
    CHECK(picture[84, 54].r < 80);
}

TEST_CASE("an opaque pattern hides the fill and outline beneath it") {
    const Shape lower = shapeOf({box({10, 10}, {30, 30})}, {.color{255, 0, 0}, .outline = true});
    Shape upper = shapeOf({box({0, 0}, {40, 40})}, {.pattern = Pattern::Hatch});
    CHECK(painted({lower, upper}, pixelSheet(40, 40)) == painted({upper}, pixelSheet(40, 40)));
    upper.style.color.a = 254;
    CHECK(painted({lower, upper}, pixelSheet(40, 40))[20, 20] == Rgba8{255, 0, 0});
}

TEST_CASE("a pattern stays fixed to the sheet when the view moves, and fades to its tone") {
    const Sheet sheet = pixelSheet(400, 400);
    const Artwork artwork{.shapes = {shapeOf({everywhere}, {.pattern = Pattern::Staggered,
                                                            .glyph = test::glyph("notched")})}};
    const auto seen = [&](const Sheet& view) {
        Picture picture(view.pixels, white);
        paintShapes(artwork, sheet, view, picture.rect(), picture);
        return picture;
    };
    CHECK(seen({{{33, 71}, {133, 171}}, {100, 100}}) ==
          paint(artwork, sheet).cropped({{33, 71}, {133, 171}}));
    CHECK(countOf(seen({sheet.world, {20, 20}}), {170, 170, 170}) == 400);
}

TEST_CASE("a pattern that pixels cannot show is refused") {
    const auto attempt = [](const FillStyle& style) {
        return painted({shapeOf({everywhere}, style)}, pixelSheet(400, 400));
    };
    CHECK_THROWS_AS(attempt({.pattern = Pattern::Staggered, .spacing{1, 4}}), UsageError);
    CHECK_THROWS_AS(attempt({.pattern = Pattern::Grid, .spacing{0.1, 0.1}}), Error);
    FillStyle style;
    CHECK_THROWS_AS(assign(only(parameters(style), {"spacing"}).front(), "0"), UsageError);
}

TEST_CASE("the limit on glyphs is for the whole picture") {
    // Each shape has 160,000 whole glyphs.
    const Shape shape =
        shapeOf({box({0, 0}, {800, 800})},
                {.pattern = Pattern::Grid, .spacing = Vec2(2), .edge = GlyphEdge::Center});
    CHECK_THROWS_AS(painted(std::vector(63, shape), pixelSheet(800, 800)), Error);
}

} // namespace hachure
