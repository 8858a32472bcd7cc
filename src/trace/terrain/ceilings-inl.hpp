// Looking up the pyramid, for as many places at once as a vector has lanes.
#if defined(HACHURE_TERRAIN_CEILINGS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HACHURE_TERRAIN_CEILINGS_INL
#undef HACHURE_TERRAIN_CEILINGS_INL
#else
#define HACHURE_TERRAIN_CEILINGS_INL
#endif

#include "trace/terrain/grid.hpp"
#include "trace/terrain/queue-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE::lanewise {

constexpr int lowestLevel = TerrainPyramid::lowestLevel;
constexpr int highestLevel = TerrainPyramid::highestLevel;

HWY_INLINE Ints startOfLevel(const TerrainPyramid& pyramid, Ints level) {
    const Ints index = (level - all(lowestLevel)) & all(TerrainPyramid::levels - 1);
    const std::int32_t* starts = pyramid.levelStarts().data();
    if constexpr (lanes < TerrainPyramid::levels) return hn::GatherIndex(di, starts, index);
    return hn::TableLookupLanes(hn::LoadN(di, starts, TerrainPyramid::levels),
                                hn::IndicesFromVec(di, index));
}

HWY_INLINE Ints squaresInRow(const TerrainGrid& grid, Ints level) {
    return (all(grid.cells.x - 1) >> level) + all(1);
}

/// The cells from `first` to `last` along one axis.
struct CellRange {
    HWY_INLINE CellRange(Floats low, Floats high, int cells) {
        const Floats rounding = all(0.02F);
        const auto cellAt = [&](Floats place) HWY_ATTR {
            return hn::ConvertInRangeTo(di, hn::Clamp(place, all(0.F), all(float(cells - 1))));
        };
        first = cellAt(low - rounding);
        last = cellAt(high + rounding);
    }

    Ints first;
    Ints last;
};

/// At least the highest ground in each rectangle, from four by four samples where those cover it,
/// and else from as many squares of one level.
HWY_INLINE Floats ceilingOver(const TerrainGrid& grid, const CellRange& x, const CellRange& y) {
    const Ints span = hn::Max(x.last - x.first, y.last - y.first);
    const Ints third = hn::ShiftRight<16>(span * all(65'536 / 3 + 1));
    const Ints needed = all(32) - hn::LeadingZeroCount(third);
    const Mask fine = hn::And(hn::Lt(span, all(3)), hn::Lt(x.first, all(grid.cells.x - 2)));
    const Ints level =
        hn::IfThenZeroElse(fine, hn::Clamp(needed, all(lowestLevel), all(highestLevel)));
    const Ints rim = hn::IfThenElseZero(fine, all(1));
    const Ints width = squaresInRow(grid, level) + rim;
    const Ints start =
        hn::IfThenZeroElse(fine, startOfLevel(grid.pyramid, level)) + (x.first >> level);

    using Lanes = std::array<std::int32_t, lanes>;
    alignas(64) std::array<Lanes, 4> rows;
    alignas(64) Lanes source;
    HWY_UNROLL(4)
    for (int row = 0; row < 4; ++row) {
        const Ints line = hn::Min((y.first >> level) + all(row), (y.last >> level) + rim);
        hn::Store(hn::MulAdd(line, width, start), di, rows[row].data());
    }
    hn::Store(rim, di, source.data());
    const std::array sources{grid.pyramid.ceilings().data(), grid.heights.cells().data()};
    alignas(64) std::array<float, 4 * lanes> columns;
    HWY_UNROLL(4)
    for (int lane = 0; lane < lanes; ++lane) {
        const hn::FixedTag<float, 4> d;
        const auto load = [&](int row) HWY_ATTR {
            return hn::LoadU(d, sources[source[lane]] + rows[row][lane]);
        };
        hn::Store(hn::MaxNumber(hn::MaxNumber(load(0), load(1)), hn::MaxNumber(load(2), load(3))),
                  d, &columns[4 * lane]);
    }
    std::array<Floats, 4> column;
    hn::LoadInterleaved4(df, columns.data(), column[0], column[1], column[2], column[3]);
    const Ints lastColumn = (x.last >> level) + rim - (x.first >> level);
    Floats highest = hn::Neg(hn::Inf(df));
    HWY_UNROLL(4)
    for (int i = 0; i < 4; ++i) {
        const Mask counts = hn::AndNot(hn::Lt(lastColumn, all(i)), less(highest, column[i]));
        highest = pick(counts, column[i], highest);
    }
    return pick(hn::Gt(needed, all(highestLevel)), hn::Inf(df), highest);
}

} // namespace hachure::HWY_NAMESPACE::lanewise
HWY_AFTER_NAMESPACE();

#endif
