#include "trace/terrain/pyramid.hpp"

#include "base/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "trace/terrain/pyramid.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Down each column of five rows: sets `highs`, lowers `lows`, and leaves NaN in `sums` for a void.
void foldRows(const std::array<const float*, 5>& rows, std::size_t count, float* highs, float* lows,
              float* sums) {
    const hn::ScalableTag<float> d;
    for (std::size_t x = 0; x < count; x += hn::Lanes(d)) {
        const std::size_t present = count - x;
        auto high = hn::Neg(hn::Inf(d));
        auto low = hn::LoadU(d, lows + x);
        auto sum = hn::LoadU(d, sums + x);
        HWY_UNROLL(5)
        for (const float* row : rows) {
            const auto height = present >= hn::Lanes(d)
                                    ? hn::LoadU(d, row + x)
                                    : hn::LoadNOr(hn::Set(d, row[x]), d, row + x, present);
            high = hn::MaxNumber(height, high);
            low = hn::MinNumber(height, low);
            sum = hn::Add(sum, height);
        }
        hn::StoreU(high, d, highs + x);
        hn::StoreU(low, d, lows + x);
        hn::StoreU(sum, d, sums + x);
    }
}

/// The highest of each five columns, in steps of four.
void foldColumns(const float* highs, std::size_t count, float* ceilings) {
    const hn::ScalableTag<float> d;
    const auto pairs = [&](const float* from) HWY_ATTR {
        const auto low = hn::LoadU(d, from);
        const auto high = hn::LoadU(d, from + hn::Lanes(d));
        const auto next =
            hn::ConcatOdd(d, hn::LoadU(d, from + hn::Lanes(d) + 1), hn::LoadU(d, from + 1));
        return hn::Max(next, hn::Max(hn::ConcatEven(d, high, low), hn::ConcatOdd(d, high, low)));
    };
    for (std::size_t x = 0; x < count; x += hn::Lanes(d)) {
        const auto low = pairs(highs + 4 * x);
        const auto high = pairs(highs + 4 * x + 2 * hn::Lanes(d));
        hn::StoreN(hn::Max(hn::ConcatEven(d, high, low), hn::ConcatOdd(d, high, low)), d,
                   ceilings + x, count - x);
    }
}

} // namespace hachure::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hachure {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();

/// The squares of a level that hold any of these cells.
Rect squaresOver(Rect cells, int level) {
    return {cells.min >> level, ((cells.max - 1) >> level) + 1};
}

} // namespace

HWY_EXPORT(foldRows);
HWY_EXPORT(foldColumns);

TerrainPyramid::TerrainPyramid(const Heights& heights)
    : lastCell_(glm::max(heights.size() - 2, -1)), floors_(squares(floorLevel)) {
    int count = 0;
    for (int level = lowestLevel; level <= highestLevel; ++level) {
        starts_[level - lowestLevel] = count;
        count += squares(level).x * squares(level).y;
    }
    ceilings_.resize(count);
    ceilings_.resize(count + 3, -endless); // Four squares are read at a time.
    update(heights, heights.rect());
}

void TerrainPyramid::update(const Heights& heights, Rect samples) {
    const Rect all{{0, 0}, lastCell_ + 1};
    const Rect touched = intersection({samples.min - 1, samples.max}, all);
    if (samples.empty() || touched.empty()) return;
    const Rect floors = squaresOver(touched, floorLevel);
    parallelBlocks(floors.size().y, 8, [&](int begin, int end) {
        for (int y = floors.min.y + begin; y < floors.min.y + end; ++y) {
            const Rect band{Int2(floors.min.x, y) << floorLevel, Int2(floors.max.x, y + 1)
                                                                     << floorLevel};
            readBand(heights, intersection(band, all));
        }
    });
    for (int level = floorLevel + 1; level <= highestLevel; ++level) mergeInto(level, touched);
}

/// `cells` is a row of whole floor squares.
void TerrainPyramid::readBand(const Heights& heights, Rect cells) {
    const int columns = cells.size().x + 1;
    constexpr int mostLanes = 16; // foldColumns() reads four whole vectors at a time.
    const std::size_t padded = columns + 4 * mostLanes + 8;
    std::vector<float> highs(padded, -endless);
    std::vector<float> lows(padded, endless);
    std::vector<float> sums(padded, 0);
    const Rect leaves = squaresOver(cells, lowestLevel);
    for (int y = leaves.min.y; y < leaves.max.y; ++y) {
        std::array<const float*, 5> rows{};
        for (int i = 0; i < 5; ++i)
            rows[i] = &heights[cells.min.x, std::min(4 * y + i, cells.max.y)];
        HWY_DYNAMIC_DISPATCH(foldRows)(rows, columns, highs.data(), lows.data(), sums.data());
        std::fill_n(&highs[columns], 4, -endless);
        HWY_DYNAMIC_DISPATCH(foldColumns)(highs.data(), leaves.size().x,
                                          &ceilings_[index(lowestLevel, {leaves.min.x, y})]);
    }
    for (int level = lowestLevel + 1; level <= floorLevel; ++level) mergeInto(level, cells);

    constexpr int side = 1 << floorLevel;
    for (int first = 0; first < cells.size().x; first += side) {
        Floor square{.lowest = endless};
        for (int x = first; x < std::min(first + side + 1, columns); ++x) {
            square.lowest = std::min(square.lowest, lows[x]);
            square.hasVoid |= std::isnan(sums[x]);
        }
        floors_[(cells.min + Int2(first, 0)) >> floorLevel] = square;
    }
}

void TerrainPyramid::mergeInto(int level, Rect cells) {
    const Rect parents = squaresOver(cells, level);
    const Int2 last = squares(level - 1) - 1;
    for (int y = parents.min.y; y < parents.max.y; ++y) {
        const float* south = &ceilings_[index(level - 1, {0, 2 * y})];
        const float* north = &ceilings_[index(level - 1, {0, std::min(2 * y + 1, last.y)})];
        float* merged = &ceilings_[index(level, {0, y})];
        for (int x = parents.min.x; x < parents.max.x; ++x) {
            const int east = std::min(2 * x + 1, last.x);
            merged[x] =
                std::max(std::max(south[2 * x], south[east]), std::max(north[2 * x], north[east]));
        }
    }
}

float TerrainPyramid::lowest() const {
    float low = endless;
    for (const Floor& square : floors_.cells()) low = std::min(low, square.lowest);
    return low;
}

float TerrainPyramid::highest() const {
    float high = -endless;
    for (const float square : std::span(ceilings_).subspan(starts_.back())) {
        high = std::max(high, square);
    }
    return high;
}

std::size_t TerrainPyramid::bytes() const {
    return std::span(ceilings_).size_bytes() + floors_.cells().size_bytes();
}

} // namespace hachure
#endif
