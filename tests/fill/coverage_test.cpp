#include "base/parallel.hpp"
#include "raster_support.hpp"

#include <catch2/catch_test_macros.hpp>

namespace hachure {
using namespace test;

namespace {

Grid<double> exactLevels(const Ring& outer, const Ring& hole, Int2 size) {
    Grid<double> levels(size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            levels[x, y] = 255 * (1 - areaInPixel(outer, {x, y}) + areaInPixel(hole, {x, y}));
        }
    }
    return levels;
}

double worstError(const Picture& picture, const Grid<double>& levels) {
    double worst = 0;
    for (std::size_t i = 0; i < levels.cells().size(); ++i) {
        worst = std::max(worst, std::abs(picture.cells()[i].r - levels.cells()[i]));
    }
    return worst;
}

} // namespace

TEST_CASE("anti-aliasing gives each pixel its covered area") {
    Random random(2);
    for (int trial = 0; trial < 6; ++trial) {
        const Sheet sheet = pixelSheet(37, 70);
        Ring ring = star(random, 5 + 4 * trial, {random.uniform(10, 30), 45}, 3, 45);
        if (trial % 2 == 0) std::ranges::reverse(ring);
        const Grid<double> levels = exactLevels(ring, {}, sheet.pixels);
        const FillStyle style{.rule = trial < 3 ? FillRule::EvenOdd : FillRule::NonZero};
        onEachTarget([&] {
            CHECK(worstError(painted({shapeOf({ring}, style)}, sheet, true), levels) < 0.55);
        });
    }
}

TEST_CASE("a rim thinner than a pixel keeps its area whichever way its hole runs") {
    const Ring outer{{2.1, 2.2}, {17.3, 3.4}, {9.5, 18.6}};
    Ring hole{{2.5, 2.45}, {16.9, 3.6}, {9.5, 18.1}};
    const Grid<double> levels = exactLevels(outer, hole, {20, 20});
    for (int turn = 0; turn < 2; ++turn) {
        CHECK(worstError(painted({shapeOf({hole, outer})}, pixelSheet(20, 20), true), levels) <
              0.55);
        std::ranges::reverse(hole);
    }
}

TEST_CASE("a translucent colour goes over an opaque or a clear background") {
    const Shape veil = shapeOf({box({0, 0}, {1, 1})}, {.color{200, 100, 0, 51}});
    CHECK(painted({veil}, pixelSheet(2, 1))[0, 0] == Rgba8{244, 224, 204, 255});
    const Picture clear = paint({.background = transparent, .shapes = {veil}}, pixelSheet(2, 1));
    CHECK(clear[0, 0] == Rgba8{200, 100, 0, 51});
    CHECK(clear[1, 0] == transparent);
}

TEST_CASE("repainting a rectangle, or using one thread, gives the pixels of the whole") {
    Random random(3);
    Artwork artwork{.antialias = false};
    for (int i = 0; i < 10; ++i) {
        artwork.shapes.push_back(
            shapeOf({star(random, 70, {random.uniform(0, 200), random.uniform(0, 200)}, 20, 90)},
                    {.color{20, static_cast<std::uint8_t>(25 * i), 90},
                     .pattern = static_cast<Pattern>(i % 5),
                     .angle = 17.0 * i,
                     .edge = static_cast<GlyphEdge>(i % 3),
                     .outline = true,
                     .vertices = i == 9}));
    }
    const Sheet sheet = pixelSheet(200, 200);
    const Rect part{{37, 21}, {142, 170}};
    Picture expected(sheet.pixels, white);
    expected.paste(paint(artwork, sheet), part, part.min);
    Picture repainted(sheet.pixels, white);
    paintShapes(artwork, sheet, sheet, part, repainted);
    CHECK(repainted == expected);

    artwork.antialias = true;
    withThreads(1, [&] { expected = paint(artwork, sheet); });
    CHECK(paint(artwork, sheet) == expected);
}

TEST_CASE("painting opaque shapes from the top down gives the pixels of painting them upwards") {
    Random random(9);
    Artwork artwork{.antialias = false};
    for (int i = 0; i < 30; ++i) {
        artwork.shapes.push_back(shapeOf({tangle(random, 5, {{-30, -30}, {230, 130}})},
                                         {.filled = i % 7 != 0,
                                          .color{20, static_cast<std::uint8_t>(8 * i), 90},
                                          .rule = static_cast<FillRule>(i % 2),
                                          .pattern = static_cast<Pattern>(i % 5),
                                          .outline = i % 3 == 0,
                                          .outlineColor = black,
                                          .vertices = i % 4 == 0}));
    }
    const Picture topFirst = paint(artwork, pixelSheet(203, 100));
    // This forces back-to-front order.
    artwork.shapes.push_back(shapeOf({}, {.color = transparent}));
    CHECK(topFirst == paint(artwork, pixelSheet(203, 100)));
}

TEST_CASE("many overlapping shapes have the pixels of painting them one by one") {
    Random random(10);
    const Sheet sheet = pixelSheet(157, 90);
    Artwork artwork;
    for (int i = 0; i < 240; ++i) {
        const Vec2 center{random.uniform(0, 157), random.uniform(0, 90)};
        const Ring ring = i % 3 == 0 ? tangle(random, 6, {center - 40.0, center + 40.0})
                                     : star(random, i % 8 == 0 ? 70 : 9, center, 20, 40);
        artwork.shapes.push_back(shapeOf({ring}, {.filled = i % 13 != 0,
                                                  .color{20, static_cast<std::uint8_t>(i), 90},
                                                  .rule = static_cast<FillRule>(i % 2),
                                                  .outline = i % 7 == 0,
                                                  .outlineColor = black,
                                                  .vertices = i % 11 == 0}));
    }
    const auto check = [&] {
        Picture expected(sheet.pixels, white);
        for (const Shape& shape : artwork.shapes) {
            paintShapes({.shapes = {shape}, .antialias = artwork.antialias}, sheet, sheet,
                        expected.rect(), expected);
        }
        CHECK(paint(artwork, sheet) == expected);
    };
    artwork.antialias = false;
    onEachTarget(check);
    artwork.antialias = true;
    onEachTarget(check);
    for (int i = 0; i < 240; i += 4) artwork.shapes[i].style.color.a = 200;
    onEachTarget(check);
}

TEST_CASE("a polyline's ink is its length times its width") {
    for (const double width : {0.25, 1.0, 2.0}) {
        Picture picture({100, 100}, white);
        const std::vector<Polyline> lines{{{10.3, 10.1}, {40.3, 50.1}, {70.3, 90.1}},
                                          {{-1e12, 5}, {1e12, 5}}};
        paintPolylines(lines, black, width, pixelSheet(100, 100), picture);
        CHECK(std::abs(inkOf(picture) - 200 * width) < 1);
    }
}

TEST_CASE(
    "rings that share an edge leave no line, wherever they begin and whichever way they run") {
    const Sheet sheet = pixelSheet(20, 20);
    // The cases are neighbours along a vertical and a slanted edge, and a notch on its ring's edge.
    for (const auto& [pair, notch] : std::initializer_list<std::pair<std::vector<Ring>, bool>>{
             {{box({2, 2}, {10.5, 18}), box({10.5, 2}, {18, 18})}, false},
             {{box({2, 2}, {10.3, 18}), box({10.7, 2}, {18, 18})}, false},
             {{{{2, 2}, {17.3, 2}, {2, 15.1}}, {{17.3, 2}, {17.3, 15.1}, {2, 15.1}}}, false},
             {{box({2.5, 2.5}, {17.5, 17.5}), box({2.5, 2.7}, {17.2, 17.5})}, true}}) {
        Grid<double> levels = exactLevels(pair[0], notch ? pair[1] : Ring(), sheet.pixels);
        for (int i = 0; i < 400 && !notch; ++i) {
            levels[i % 20, i / 20] -= 255 * areaInPixel(pair[1], {i % 20, i / 20});
        }
        for (std::size_t form = 0; form < 128; ++form) {
            std::vector<Ring> rings = pair;
            for (const std::size_t i : {0, 1}) {
                Ring& ring = rings[i];
                std::ranges::rotate(ring, ring.begin() + (form >> (2 * i)) % 4 % ring.size());
                if ((form >> (4 + i)) % 2 == 1) std::ranges::reverse(ring);
            }
            const FillRule rule = form < 64 ? FillRule::EvenOdd : FillRule::NonZero;
            if (notch && rule == FillRule::NonZero && form / 16 % 2 == form / 32 % 2) continue;
            CAPTURE(pair[1][0].x, form);
            CHECK(worstError(painted({shapeOf(rings, {.rule = rule})}, sheet, true), levels) <
                  0.55);
        }
    }
}

TEST_CASE("reversing rings for anti-aliasing never changes what the rule fills") {
    Random random(11);
    for (int trial = 0; trial < 400; ++trial) {
        std::vector<Ring> rings;
        for (int i = 0; i < 2 + trial % 4; ++i) {
            const Vec2 low(random.integer(0, 6), random.integer(0, 6));
            rings.push_back(box(low, low + Vec2(random.integer(1, 5), random.integer(1, 5))));
            if (random.uniform() < 0.5) std::ranges::reverse(rings.back());
        }
        const FillRule rule = trial % 5 == 0 ? FillRule::EvenOdd : FillRule::NonZero;
        Picture expected({12, 12}, white);
        for (int i = 0; i < 144; ++i) {
            const Int2 pixel{i % 12, i / 12};
            if (oracleInside(rings, rule, Vec2(pixel) + 0.5)) expected[pixel] = black;
        }
        CAPTURE(trial);
        CHECK(painted({shapeOf(rings, {.rule = rule})}, pixelSheet(12, 12), true) == expected);
    }
}

} // namespace hachure
