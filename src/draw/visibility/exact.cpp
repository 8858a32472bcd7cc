#include "draw/visibility/exact.hpp"

#include <algorithm>
#include <cmath>

namespace hachure::hidden_lines {
namespace {

using Wide = __int128;

/// The point (x / w, y / w).
struct Meeting {
    Wide x;
    Wide y;
    std::int64_t w;
};

Meeting meet(const Line& p, const Line& q) {
    return {Wide{p.b} * q.c - Wide{q.b} * p.c, Wide{q.a} * p.c - Wide{p.a} * q.c,
            std::int64_t{p.a} * q.b - std::int64_t{q.a} * p.b};
}

/// Rounds once, for up to 93 bits, without the library call that a cast makes.
double toDouble(Wide value) {
    constexpr int lowBits = 40;
    const auto low = static_cast<std::int64_t>(value & ((Wide{1} << lowBits) - 1));
    const auto high = static_cast<std::int64_t>(value >> lowBits);
    return static_cast<double>(high) * 0x1p40 + static_cast<double>(low);
}

int floored(Wide numerator, std::int64_t denominator) {
    const Wide quotient = numerator / denominator;
    const bool inexact = quotient * denominator != numerator;
    return static_cast<int>(quotient) - (inexact && (numerator < 0) != (denominator < 0) ? 1 : 0);
}

} // namespace

Line roundedLine(Vec3 coefficients) {
    const double steepest = std::max(std::abs(coefficients.x), std::abs(coefficients.y));
    if (!(std::abs(coefficients.z) < steepest * 0x1p31)) { // It misses the grid.
        return {1, 0, coefficients.z > 0 ? 4LL * gridReach : -4LL * gridReach};
    }
    const Vec3 scaled = coefficients / steepest * 0x1p30;
    return {static_cast<std::int32_t>(std::llround(scaled.x)),
            static_cast<std::int32_t>(std::llround(scaled.y)), std::llround(scaled.z)};
}

std::array<Line, 4> borderOf(Rect rect) {
    return {{{0, 1, -rect.min.y}, {-1, 0, rect.max.x}, {0, -1, rect.max.y}, {1, 0, -rect.min.x}}};
}

Vec2 meetingPoint(const Line& first, const Line& second) {
    const Meeting point = meet(first, second);
    return Vec2(toDouble(point.x), toDouble(point.y)) / static_cast<double>(point.w);
}

Int2 flooredMeetingPoint(const Line& first, const Line& second) {
    const Meeting point = meet(first, second);
    return {floored(point.x, point.w), floored(point.y, point.w)};
}

int exactSideOf(const Line& before, const Line& after, const Line& line) {
    const Meeting point = meet(before, after);
    const Wide value = point.x * line.a + point.y * line.b + Wide{point.w} * line.c;
    return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

Spread spreadOf(Convex polygon, const Line& line) {
    const SideTest sideOf(line);
    Spread spread;
    const Side* before = &polygon.back();
    for (const Side& side : polygon) {
        const int sign = sideOf(*before, side);
        spread.inside |= sign > 0;
        spread.outside |= sign < 0;
        before = &side;
    }
    return spread;
}

double areaOf(Convex polygon) {
    double twice = 0;
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        twice += cross(polygon[i - 1].from - polygon[0].from, polygon[i].from - polygon[0].from);
    }
    return twice / 2;
}

std::optional<Int2> pointInside(Convex polygon) {
    if (polygon.empty()) return std::nullopt;
    Vec2 sum(0);
    for (const Side& side : polygon) sum += side.from;
    const Int2 point(sum / static_cast<double>(polygon.size()));
    const auto inside = [&](const Side& side) { return side.line.at(point) > 0; };
    return std::ranges::all_of(polygon, inside) ? std::optional(point) : std::nullopt;
}

Rect boxOf(Convex polygon) {
    Bounds2 box;
    for (const Side& side : polygon) box.include(side.from);
    return {Int2(box.min) - 2, Int2(box.max) + 2};
}

Interval partInside(const Segment& segment, Convex polygon, double margin) {
    Interval part;
    for (const Side& side : polygon) {
        const double slack =
            margin * (std::abs(double(side.line.a)) + std::abs(double(side.line.b)));
        const double from = side.line.at(segment.from) + slack;
        const double to = side.line.at(segment.to) + slack;
        if (from < 0 && to < 0) return {0, 0};
        if (from < 0) part.begin = std::max(part.begin, from / (from - to));
        if (to < 0) part.end = std::min(part.end, from / (from - to));
    }
    return part;
}

} // namespace hachure::hidden_lines
