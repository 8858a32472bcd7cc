#include "raster_support.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

namespace hachure {
using namespace test;

namespace {

Rgba8 grey(int level, int alpha = 255) {
    const auto byte = static_cast<std::uint8_t>(level);
    return {byte, byte, byte, static_cast<std::uint8_t>(alpha)};
}

/// Returns a jittered grid cut into triangles, which wind either way and come in random order.
std::vector<Shape> triangulation(Random& random, Vec2 corner, Int2 cells, double side, int alpha) {
    Grid<Vec2> points(cells + 1);
    for (int y = 0; y <= cells.y; ++y) {
        for (int x = 0; x <= cells.x; ++x) {
            points[x, y] =
                corner + side * Vec2(x + random.uniform(0, 0.4), y + random.uniform(0, 0.4));
        }
    }
    std::vector<Shape> shapes;
    for (int y = 0; y < cells.y; ++y) {
        for (int x = 0; x < cells.x; ++x) {
            for (const Vec2 apex : {points[x + 1, y], points[x, y + 1]}) {
                shapes.push_back(shapeOf({{points[x, y], apex, points[x + 1, y + 1]}},
                                         {.color = grey(random.integer(0, 200), alpha)}));
                std::swap(shapes.back(), shapes[random.bits() % shapes.size()]);
            }
        }
    }
    return shapes;
}

/// Returns the largest difference between the picture and the exact areas of disjoint shapes.
double worstTilingError(const Picture& picture, std::span<const Shape> shapes, double ground) {
    Grid<double> levels(picture.size(), ground);
    for (const Shape& shape : shapes) {
        const Bounds2 box = boundsOf(*shape.contours);
        const Rect near = intersection({Int2(box.min), Int2(box.max) + 1}, picture.rect());
        const Rgba8 color = shape.style.color;
        for (int y = near.min.y; y < near.max.y; ++y) {
            for (int x = near.min.x; x < near.max.x; ++x) {
                levels[x, y] += areaInPixel(shape.contours->rings[0], {x, y}) * (color.r - ground) *
                                color.a / 255;
            }
        }
    }
    double worst = 0;
    for (std::size_t i = 0; i < levels.cells().size(); ++i) {
        worst = std::max(worst, std::abs(picture.cells()[i].r - levels.cells()[i]));
    }
    return worst;
}

Picture oneByOne(std::span<const Shape> shapes, const Sheet& sheet) {
    Picture picture(sheet.pixels, white);
    for (const Shape& shape : shapes)
        paintShapes({.shapes = {shape}}, sheet, sheet, picture.rect(), picture);
    return picture;
}

} // namespace

TEST_CASE("anti-aliased triangles that share edges each get their own area of a pixel") {
    const double side = GENERATE(0.3, 1.5, 11.0);
    const int alpha = GENERATE(255, 102);
    CAPTURE(side, alpha);
    Random random(4);
    // The triangles lie across the border of two bands and run off the picture's right side.
    const std::vector<Shape> shapes =
        triangulation(random, Vec2(37.3, 64.1) - Vec2(3, 4) * side, {7, 7}, side, alpha);
    const double rounding = alpha == 255 ? 0.65 : 1.15; // A translucent colour is rounded first.
    onEachTarget([&] {
        CHECK(worstTilingError(painted(shapes, pixelSheet(53, 110), true), shapes, 255) < rounding);
    });

    std::vector<Shape> onSea{shapeOf({box({-1, -1}, {200, 200})}, {.color = grey(230)})};
    onSea.append_range(shapes);
    CHECK(worstTilingError(painted(onSea, pixelSheet(53, 110), true), shapes, 230) < rounding);
}

TEST_CASE("bricks that share only parts of their edges leave no seams, however they are turned") {
    for (const double angle : {0.0, 0.3, 2.0}) {
        const Vec2 axis{std::cos(angle), std::sin(angle)};
        std::vector<Shape> bricks;
        for (int row = -9; row < 9; ++row) {
            for (int i = -6; i < 6; ++i) {
                const Vec2 low{(i + row % 2 * 0.37) * 7.3, row * 3.9};
                Ring ring = box(low, low + Vec2{7.3, 3.9});
                for (Vec2& p : ring) p = p.x * axis + p.y * Vec2{-axis.y, axis.x} + 20.2;
                bricks.push_back(shapeOf({ring}));
            }
        }
        CHECK(countOf(painted(bricks, pixelSheet(40, 40), true), black) == 40 * 40);
    }
}

TEST_CASE("an island that fills a hole leaves no seam, whichever way the hole runs") {
    Random random(5);
    Ring island = star(random, 30, {20, 20}, 5, 15);
    for (int turn = 0; turn < 2; ++turn) {
        const std::vector<Shape> shapes{shapeOf({island}),
                                        shapeOf({box({0, 0}, {40, 40}), island})};
        CHECK(countOf(painted(shapes, pixelSheet(40, 40), true), black) == 40 * 40);
        std::ranges::reverse(island);
    }
}

TEST_CASE("shapes that lie on one another along an edge are not put side by side") {
    const Sheet sheet = pixelSheet(30, 20);
    const Shape west = shapeOf({box({2.7, 2.7}, {12.4, 15.3})}, {.color = grey(40)});
    const Shape east = shapeOf({box({12.4, 2.7}, {25.3, 15.3})}, {.color = grey(100)});
    const Shape stripe = shapeOf({box({2.7, 2.7}, {9.5, 15.3})}, {.color = grey(160)});
    for (const std::vector<Shape>& shapes : {std::vector{west, west}, {west, stripe}}) {
        CHECK(painted(shapes, sheet, true) == oneByOne(shapes, sheet));
    }
    // The same holds if each also has a true neighbour.
    const std::vector<Shape> doubled{west, east, west};
    CHECK(painted(doubled, sheet, true)[2, 8] == oneByOne(doubled, sheet)[2, 8]);
}

TEST_CASE("a shape between two neighbours lies over the first and under the second") {
    const std::vector<Shape> shapes{shapeOf({box({0, 0}, {4.25, 9})}, {.color = grey(0)}),
                                    shapeOf({box({2, 3}, {7, 5})}, {.color = grey(200)}),
                                    shapeOf({box({4.25, 0}, {9, 9})}, {.color = grey(100)})};
    const Picture picture = painted(shapes, pixelSheet(9, 9), true);
    CHECK(picture[4, 1] == grey(75));
    CHECK(picture[4, 4] == grey(125));
}

TEST_CASE("patterned neighbours have the pixels of their union") {
    const FillStyle style{.pattern = Pattern::Crosshatch, .spacing = Vec2(5), .angle = 20};
    const Sheet sheet = pixelSheet(40, 40);
    const Picture parts = painted({shapeOf({{{0, 0}, {40, 0}, {40, 40}}}, style),
                                   shapeOf({{{0, 0}, {40, 40}, {0, 40}}}, style)},
                                  sheet, true);
    CHECK(parts == painted({shapeOf({box({0, 0}, {40, 40})}, style)}, sheet, true));
}

} // namespace hachure
