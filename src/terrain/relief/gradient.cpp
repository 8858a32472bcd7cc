#include "terrain/relief/gradient.hpp"

#include "base/parallel.hpp"

#include <cmath>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/relief/gradient.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "base/vector_loop-inl.hpp"

#include <hwy/contrib/math/math-inl.h>

// The gradient is Horn's ("Hill shading and the reflectance map", 1981), which GIS programs use:
// the central differences of three neighbouring rows or columns, weighted 1, 2 and 1.

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Writes the gradients of a row that is not on the border, except those of its two ends. Returns
/// whether a void made any of them NaN.
bool hornRow(const Heights& heights, int y, Vec2f cell, std::span<float> east,
             std::span<float> north) {
    const std::ptrdiff_t up = heights.width();
    const float* row = heights.row(y).data();
    const Vec2f scale = 0.125F / cell;
    bool voids = false;
    forEachVector(1, east.size() - 1, [=, &voids](auto d, std::size_t x) HWY_ATTR {
        const auto across = [&](std::ptrdiff_t offset) HWY_ATTR {
            return hn::LoadU(d, row + x + offset) - hn::LoadU(d, row + x - offset);
        };
        const auto rising = across(up + 1);
        const auto falling = across(1 - up);
        // Multiplying by zero passes on a void at the centre, which Horn's weights leave out.
        const auto own = hn::LoadU(d, row + x) * hn::Zero(d);
        const auto two = hn::Set(d, 2);
        const auto eastward = hn::MulAdd(two, across(1), rising + falling) + own;
        const auto northward = hn::MulAdd(two, across(up), rising - falling);
        voids |= !hn::AllFalse(d, hn::IsNaN(eastward + northward));
        hn::StoreU(eastward * hn::Set(d, scale.x), d, &east[x]);
        hn::StoreU(northward * hn::Set(d, scale.y), d, &north[x]);
    });
    return voids;
}

void slopeRow(std::span<const float> east, std::span<const float> north, std::span<float> degrees) {
    forEachVector(0, east.size(), [=](auto d, std::size_t x) HWY_ATTR {
        const auto p = hn::LoadU(d, &east[x]);
        const auto q = hn::LoadU(d, &north[x]);
        const auto angle = hn::Atan(d, hn::Sqrt(p * p + q * q));
        hn::StoreU(
            hn::IfThenElse(hn::IsNaN(p), p, angle * hn::Set(d, 180 / std::numbers::pi_v<float>)), d,
            &degrees[x]);
    });
}

void hillshadeRow(std::span<const float> east, std::span<const float> north, Vec3f sun,
                  std::span<std::uint8_t> levels) {
    forEachVector(0, east.size(), [=](auto d, std::size_t x) HWY_ATTR {
        const hn::Rebind<std::uint8_t, decltype(d)> bytes;
        const auto one = hn::Set(d, 1);
        const auto p = hn::LoadU(d, &east[x]);
        const auto q = hn::LoadU(d, &north[x]);
        const auto cosine = (hn::Set(d, sun.z) - p * hn::Set(d, sun.x) - q * hn::Set(d, sun.y)) /
                            hn::Sqrt(one + p * p + q * q);
        const auto lit = hn::IfThenElseZero(hn::Gt(cosine, hn::Zero(d)), cosine);
        const auto level = hn::IfThenZeroElse(hn::IsNaN(p), one + lit * hn::Set(d, 254));
        hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(level)), bytes, &levels[x]);
    });
}

} // namespace hachure::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hachure {

HWY_EXPORT(hornRow);
HWY_EXPORT(slopeRow);
HWY_EXPORT(hillshadeRow);

namespace {

/// Returns the rise over one `step` at a sample that lacks some neighbours. One-sided differences
/// stand in for central ones, so a plane keeps its slope up to its edge.
float riseAtEdge(const Heights& heights, Int2 sample, Int2 step) {
    const auto height = [&](Int2 at) { return heights.rect().contains(at) ? heights[at] : NAN; };
    const auto difference = [&](Int2 at) {
        const float before = height(at) - height(at - step);
        const float after = height(at + step) - height(at);
        if (std::isnan(before)) return after;
        return std::isnan(after) ? before : (before + after) / 2;
    };
    const Int2 side{step.y, step.x};
    const float middle = difference(sample);
    const float beside = (difference(sample - side) + difference(sample + side)) / 2;
    if (std::isnan(middle)) return 0;
    return std::isnan(beside) ? middle : (middle + beside) / 2;
}

} // namespace

void forEachGradientRow(
    const MeasuredHeights& land,
    FunctionRef<void(int y, std::span<const float> east, std::span<const float> north)> visit) {
    const Heights& heights = land.heights;
    parallelBlocks(heights.height(), 32, [&](int begin, int end) {
        std::vector<float> east(heights.width());
        std::vector<float> north(heights.width());
        for (int y = begin; y < end; ++y) {
            const Vec2f cell = land.cells[y];
            const auto atEdge = [&](int x) {
                const bool isVoid = std::isnan(heights[x, y]);
                east[x] = isVoid ? NAN : riseAtEdge(heights, {x, y}, {1, 0}) / cell.x;
                north[x] = isVoid ? NAN : riseAtEdge(heights, {x, y}, {0, 1}) / cell.y;
            };
            const bool border = y == 0 || y + 1 == heights.height();
            if (border || HWY_DYNAMIC_DISPATCH(hornRow)(heights, y, cell, east, north)) {
                for (int x = 1; x + 1 < heights.width(); ++x) {
                    if (border || std::isnan(east[x] + north[x])) atEdge(x);
                }
            }
            atEdge(0);
            atEdge(heights.width() - 1);
            visit(y, east, north);
        }
    });
}

Grid<float> slopeDegrees(const MeasuredHeights& land) {
    auto degrees = Grid<float>::uninitialized(land.heights.size());
    forEachGradientRow(land, [&](int y, std::span<const float> east, std::span<const float> north) {
        HWY_DYNAMIC_DISPATCH(slopeRow)(east, north, degrees.row(y));
    });
    return degrees;
}

Grid<std::uint8_t> hillshade(const MeasuredHeights& land, Vec3 towardSun) {
    auto levels = Grid<std::uint8_t>::uninitialized(land.heights.size());
    forEachGradientRow(land, [&](int y, std::span<const float> east, std::span<const float> north) {
        HWY_DYNAMIC_DISPATCH(hillshadeRow)(east, north, towardSun, levels.row(y));
    });
    return levels;
}

} // namespace hachure
#endif
