// One step over a cell for each ray of a queue, with no branch.
#if defined(HACHURE_TERRAIN_CELLS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HACHURE_TERRAIN_CELLS_INL
#undef HACHURE_TERRAIN_CELLS_INL
#else
#define HACHURE_TERRAIN_CELLS_INL
#endif

#include "trace/terrain/grid.hpp"
#include "trace/terrain/queue-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE::lanewise {

/// Rounding can take a ray one cell off the grid before its end. What it meets there is not real.
HWY_INLINE Mask onGrid(RayLanes rays, Int2 cells) {
    const Ints x = unmirrored(rays[Whole::CellX], rays[Whole::FirstX]);
    const Ints y = unmirrored(rays[Whole::CellY], rays[Whole::FirstY]);
    return hn::And(hn::Eq(x, capped(x, cells.x - 1)), hn::Eq(y, capped(y, cells.y - 1)));
}

/// The sample at the south-west corner of each ray's cell.
HWY_INLINE Ints sampleOf(RayLanes rays, int width) {
    return hn::MulAdd(unmirrored(rays[Whole::CellY], rays[Whole::FirstY]), all(width),
                      unmirrored(rays[Whole::CellX], rays[Whole::FirstX]));
}

struct Corners {
    Floats southWest;
    Floats southEast;
    Floats northWest;
    Floats northEast;
};

/// Where a ray enters or leaves its cell.
struct CellEnd {
    Floats t;
    Floats aside;        ///< Of the diagonal; negative to its north-west.
    Floats overGround;   ///< The ray's height.
    Floats overDiagonal; ///< The same over the diagonal's line, at this x.
};

/// A ray's way over its cell, with its height where it enters, meets the diagonal and leaves.
struct Passage {
    CellEnd in;
    CellEnd out;
    Mask alongX;  ///< Whether it leaves into the next column, and not the next row.
    Mask crosses; ///< The diagonal.
    /// The height there, times the sum of the ends' distances from the diagonal.
    Floats middleWeighted;

    [[nodiscard]] HWY_INLINE Mask startsClear() const { return less(all(0.F), in.overGround); }
    [[nodiscard]] HWY_INLINE Mask endsClear() const { return less(all(0.F), out.overGround); }
    [[nodiscard]] HWY_INLINE Mask meetsDiagonal() const {
        return hn::AndNot(less(all(0.F), middleWeighted), crosses);
    }
    [[nodiscard]] HWY_INLINE Mask clear() const {
        return hn::AndNot(meetsDiagonal(), hn::And(startsClear(), endsClear()));
    }
};

HWY_INLINE Passage passageOver(RayLanes rays, const Corners& corners) {
    const Ints firstX = rays[Whole::FirstX];
    const Ints firstY = rays[Whole::FirstY];
    const Floats x = rays[Real::X] - hn::ConvertTo(df, rays[Whole::CellX] - firstX);
    const Floats y = rays[Real::Y] - hn::ConvertTo(df, rays[Whole::CellY] - firstY);
    // From the cell's own side, so that the hit does not depend on the steps that led here; unless
    // rounding has brought a ray that runs along that side across it early.
    const Floats arrival = rays[Real::T];
    const Floats side =
        hn::Neg(hn::Min(hn::Min(x * rays[Real::PaceX], y * rays[Real::PaceY]), all(0.F)));
    const Floats t = pick(less(arrival * all(1.001F), side), arrival, side);
    const Floats tX = (all(1.F) - x) * rays[Real::PaceX];
    const Floats tY = (all(1.F) - y) * rays[Real::PaceY];

    const auto endAt = [&](Floats when) HWY_ATTR {
        const auto inCell = [&](Floats start, Real speed, Ints first) HWY_ATTR {
            const Floats mirrored = hn::MulAdd(when, rays[speed], start);
            return pick(hn::Lt(first, all(0)), all(1.F) - mirrored, mirrored);
        };
        const Floats u = inCell(x, Real::SpeedX, firstX);
        const Floats aside = u - inCell(y, Real::SpeedY, firstY);
        const Floats z = hn::MulAdd(when, rays[Real::SpeedZ], rays[Real::Z] - corners.southWest);
        const Floats overDiagonal = hn::NegMulAdd(u, corners.northEast - corners.southWest, z);
        const Floats riseAside = pick(less(aside, all(0.F)), corners.southWest - corners.northWest,
                                      corners.southEast - corners.northEast);
        return CellEnd{when, aside, hn::NegMulAdd(aside, riseAside, overDiagonal), overDiagonal};
    };
    const CellEnd in = endAt(t);
    const CellEnd out = endAt(hn::Max(t, hn::Min(hn::Min(tX, tY), rays[Real::End])));
    return {in, out, less(tX, tY), hn::Xor(less(in.aside, all(0.F)), less(out.aside, all(0.F))),
            hn::MulAdd(hn::Abs(in.aside), out.overDiagonal, hn::Abs(out.aside) * in.overDiagonal)};
}

/// Takes the rays that are clear of their cells, and have further to go, into the next ones.
/// Returns which those were.
HWY_INLINE Mask moveOn(RayLanes rays, const Passage& passage) {
    const Mask moves = hn::And(passage.clear(), less(passage.out.t, rays[Real::Stop]));
    const auto count = [&](Whole cell, Mask chosen) HWY_ATTR {
        rays.set(cell, hn::MaskedAddOr(rays[cell], chosen, rays[cell], all(1)));
    };
    count(Whole::CellX, hn::And(moves, passage.alongX));
    count(Whole::CellY, hn::AndNot(passage.alongX, moves));
    rays.set(Real::T, pick(moves, passage.out.t, rays[Real::T]));
    return moves;
}

/// Finds out why the rays that have not `moved` stay, and where those hit that do.
HWY_INLINE void conclude(RayLanes rays, const Passage& passage, Mask moved) {
    const auto& [in, out, alongX, crosses, middleWeighted] = passage;
    const Floats perWeight = all(1.F) / (hn::Abs(in.aside) + hn::Abs(out.aside));
    const Floats middleT = hn::MulAdd(hn::Abs(in.aside) * perWeight, out.t - in.t, in.t);
    const Floats middle = middleWeighted * perWeight;
    const Mask before = passage.meetsDiagonal();
    const Mask after = hn::AndNot(before, crosses);
    const Floats from = pick(after, middleT, in.t);
    const Floats above = pick(after, middle, in.overGround);
    const Floats hit = hn::MulAdd(above / (above - pick(before, middle, out.overGround)),
                                  pick(before, middleT, out.t) - from, from);
    const Ints triangle = pick(less(pick(before, in.aside, out.aside), all(0.F)),
                               all(state::hitNorthWest), all(state::hitSouthEast));

    const Mask usual =
        hn::AndNot(hn::RebindMask(di, hn::IsNaN(out.overGround)), passage.startsClear());
    const Ints ending =
        pick(usual, hn::IfThenZeroElse(passage.clear(), triangle), all(state::unusual));
    const Mask ends = hn::AndNot(moved, hn::Eq(rays[Whole::State], all(state::inCells)));
    rays.set(Whole::State, pick(ends, ending, rays[Whole::State]));
    rays.set(Real::T, pick(ends, hit, rays[Real::T]));
}

/// A ray that has come to its end only waits, until the step that `Concludes`. That spares the
/// others two divisions.
template <bool Concludes>
inline void stepOverCells(const TerrainGrid& grid, Queue& queue) {
    const int count = queue.count;
    const int width = grid.heights.width();
    const int lastSample = grid.cells.y * width - 2;
    PerRay<std::int32_t> samples;
    for (int i = 0; i < count; i += lanes) {
        hn::Store(capped(sampleOf(queue.at(i), width), lastSample), di, &samples[i]);
    }
    PerRay<std::array<float, 2>> south;
    PerRay<std::array<float, 2>> north;
    fetch(grid.heights.row(0).data(), samples, count, south);
    fetch(grid.heights.row(1).data(), samples, count, north);
    for (int i = 0; i < count; i += lanes) {
        Corners corners;
        hn::LoadInterleaved2(df, south[i].data(), corners.southWest, corners.southEast);
        hn::LoadInterleaved2(df, north[i].data(), corners.northWest, corners.northEast);
        const Passage passage = passageOver(queue.at(i), corners);
        const Mask moved = moveOn(queue.at(i), passage);
        if (Concludes) conclude(queue.at(i), passage, moved);
    }
}

} // namespace hachure::HWY_NAMESPACE::lanewise
HWY_AFTER_NAMESPACE();

#endif
