#pragma once

#include "base/random.hpp"
#include "fill/artwork.hpp"
#include "fill/painter.hpp"
#include "support/vector_targets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hachure::test {

inline Sheet pixelSheet(int width, int height) {
    return {{{0, 0}, {width, height}}, {width, height}};
}

inline Ring box(Vec2 low, Vec2 high) { return {low, {high.x, low.y}, high, {low.x, high.y}}; }

inline Shape shapeOf(std::vector<Ring> rings, const FillStyle& style = {}) {
    return {.contours = std::make_shared<Contours>(std::move(rings)), .style = style};
}

inline Picture painted(std::vector<Shape> shapes, const Sheet& sheet, bool antialias = false) {
    return paint({.shapes = std::move(shapes), .antialias = antialias}, sheet);
}

inline std::int64_t countOf(const Picture& picture, Rgba8 color) {
    return std::ranges::count(picture.cells(), color);
}

/// Returns the area of black ink on white.
inline double inkOf(const Picture& picture) {
    double ink = 0;
    for (const Rgba8 pixel : picture.cells()) ink += 1 - pixel.r / 255.0;
    return ink;
}

/// Returns a self-crossing ring of random vertices, on multiples of `grain` unless that is 0.
inline Ring tangle(Random& random, int vertices, Bounds2 within, double grain = 0) {
    Ring ring;
    for (int i = 0; i < vertices; ++i) {
        const Vec2 point{random.uniform(within.min.x, within.max.x),
                         random.uniform(within.min.y, within.max.y)};
        ring.push_back(grain == 0 ? point : glm::round(point / grain) * grain);
    }
    return ring;
}

/// Returns a simple anticlockwise ring whose radius varies from `inner` to `outer`.
inline Ring star(Random& random, int vertices, Vec2 center, double inner, double outer) {
    Ring ring;
    for (int i = 0; i < vertices; ++i) {
        const double angle = glm::radians(360.0 * (i + random.uniform(0, 0.5)) / vertices);
        ring.push_back(center +
                       random.uniform(inner, outer) * Vec2(std::cos(angle), std::sin(angle)));
    }
    return ring;
}

/// Tests a point with the signs of cross products alone, which are exact on a grid of halves.
inline bool oracleInside(const std::vector<Ring>& rings, FillRule rule, Vec2 point) {
    int winding = 0;
    for (const Ring& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 a = ring[i];
            const Vec2 b = ring[(i + 1) % ring.size()];
            const double side = cross(b - a, point - a);
            if (a.y <= point.y && point.y < b.y && side > 0) ++winding;
            if (b.y <= point.y && point.y < a.y && side < 0) --winding;
        }
    }
    return rule == FillRule::EvenOdd ? winding % 2 != 0 : winding != 0;
}

/// Returns the area of a simple ring within one pixel, by Sutherland-Hodgman clipping.
double areaInPixel(Ring ring, Int2 pixel);

} // namespace hachure::test
