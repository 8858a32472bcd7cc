#pragma once

#include "base/segment.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>

// The picture is a grid of whole numbers up to `gridReach` either way. A polygon is a list of the
// lines that bound it, never of computed points, so cutting it again and again adds no error: a
// corner is where two lines meet, and its side of a third is the sign of one 123-bit determinant.
namespace hachure::hidden_lines {

constexpr int gridReach = 1 << 29;

/// a·x + b·y + c is positive on its left, the inside. |a|, |b| ≤ 2^30 and |c| ≤ 2^61.
struct Line {
    std::int32_t a;
    std::int32_t b;
    std::int64_t c;

    [[nodiscard]] Line reversed() const { return {-a, -b, -c}; }
    [[nodiscard]] std::int64_t at(Int2 p) const {
        return std::int64_t{a} * p.x + std::int64_t{b} * p.y + c;
    }
    [[nodiscard]] double at(Vec2 p) const { return a * p.x + b * p.y + static_cast<double>(c); }
    auto operator<=>(const Line&) const = default;
};

inline Line lineThrough(Int2 from, Int2 to) {
    return {from.y - to.y, to.x - from.x,
            std::int64_t{from.x} * to.y - std::int64_t{from.y} * to.x};
}

/// The line that strays least from these coefficients: by under one step anywhere on the grid.
Line roundedLine(Vec3 coefficients);

/// Anticlockwise from the southern one.
std::array<Line, 4> borderOf(Rect rect);

/// A side of a convex, anticlockwise polygon.
struct Side {
    Line line;
    Vec2 from; ///< Where it leaves the side before it, to within 2^-22 of a step.
};

using Convex = std::span<const Side>;

/// To within 2^-22 of a step. The lines must meet on the grid.
Vec2 meetingPoint(const Line& first, const Line& second);

/// The grid point to the south-west: the same for any two lines through one point.
Int2 flooredMeetingPoint(const Line& first, const Line& second);

/// 1, 0 or -1 as the corner where `before` turns left into `after` is inside, on or outside `line`.
int exactSideOf(const Line& before, const Line& after, const Line& line);

/// The same, from doubles wherever their error cannot change the sign.
class SideTest {
public:
    explicit SideTest(const Line& line)
        : line_(line), coefficients_(line.a, line.b, static_cast<double>(line.c)),
          error_((std::abs(coefficients_.x) + std::abs(coefficients_.y)) * 0x1p-18) {}

    int operator()(const Side& before, const Side& after) const {
        const double value = glm::dot(coefficients_, Vec3(after.from, 1));
        if (std::abs(value) <= error_) return exactSideOf(before.line, after.line, line_);
        return 1 - 2 * static_cast<int>(std::signbit(value));
    }

private:
    Line line_;
    Vec3 coefficients_;
    double error_;
};

/// Whether a polygon has area inside a line, and outside it.
struct Spread {
    bool inside = false;
    bool outside = false;
};

Spread spreadOf(Convex polygon, const Line& line);

double areaOf(Convex polygon);

/// A grid point near the middle, unless the polygon is too thin to have one inside.
std::optional<Int2> pointInside(Convex polygon);

/// Grid points around it, both corners included.
Rect boxOf(Convex polygon);

inline Segment segmentOf(Convex polygon, std::size_t side) {
    return {polygon[side].from, polygon[side + 1 == polygon.size() ? 0 : side + 1].from};
}

/// The part of `segment` that is inside `polygon` or within `margin` steps of it.
Interval partInside(const Segment& segment, Convex polygon, double margin);

} // namespace hachure::hidden_lines
