#include "terrain/statistics.hpp"

#include "base/parallel.hpp"

#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/statistics.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Returns the statistics of one row, with the sum in place of the mean so that rows can be added.
/// The bounds are infinite if all samples are voids.
HeightStatistics rowStatistics(const float* heights, std::size_t count) {
    const hn::ScalableTag<float> d;
    const hn::Repartition<double, decltype(d)> wide;
    auto low = hn::Inf(d);
    auto high = hn::Neg(low);
    auto sum = hn::Zero(wide);
    std::size_t known = 0;
    const auto include = [&](auto height) HWY_ATTR {
        const auto isKnown = hn::Eq(height, height);
        low = hn::Min(low, hn::IfThenElse(isKnown, height, hn::Inf(d)));
        high = hn::Max(high, hn::IfThenElse(isKnown, height, hn::Neg(hn::Inf(d))));
        const auto term = hn::IfThenElseZero(isKnown, height);
        sum = hn::Add(sum, hn::Add(hn::PromoteLowerTo(wide, term), hn::PromoteUpperTo(wide, term)));
        known += hn::CountTrue(d, isKnown);
    };
    std::size_t x = 0;
    for (; x + hn::Lanes(d) <= count; x += hn::Lanes(d)) include(hn::LoadU(d, heights + x));
    include(hn::LoadNOr(hn::NaN(d), d, heights + x, count - x));
    return {hn::ReduceMin(d, low), hn::ReduceMax(d, high), hn::ReduceSum(wide, sum),
            static_cast<std::int64_t>(count - known)};
}

} // namespace hachure::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hachure {

HWY_EXPORT(rowStatistics);

HeightStatistics heightStatistics(const Heights& heights) {
    std::vector<HeightStatistics> rows(heights.height());
    parallelBlocks(heights.height(), 64, [&](int begin, int end) {
        for (int y = begin; y < end; ++y) {
            rows[y] =
                HWY_DYNAMIC_DISPATCH(rowStatistics)(heights.row(y).data(), heights.row(y).size());
        }
    });
    HeightStatistics all{.min = static_cast<float>(infinity), .max = static_cast<float>(-infinity)};
    for (const HeightStatistics& row : rows) {
        all = {std::min(all.min, row.min), std::max(all.max, row.max), all.mean + row.mean,
               all.voids + row.voids};
    }
    const std::int64_t known = heights.rect().area() - all.voids;
    if (known == 0) return {.voids = all.voids};
    all.mean /= static_cast<double>(known);
    return all;
}

Vec2 effectiveTintRange(const Terrain& terrain) {
    if (terrain.frame.tintRange) return *terrain.frame.tintRange;
    const HeightStatistics statistics = heightStatistics(terrain.heights);
    return {statistics.min, statistics.max};
}

} // namespace hachure
#endif
