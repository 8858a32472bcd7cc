// One step over the pyramid for each ray of a queue, with no branch.
#if defined(HACHURE_TERRAIN_SQUARES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HACHURE_TERRAIN_SQUARES_INL
#undef HACHURE_TERRAIN_SQUARES_INL
#else
#define HACHURE_TERRAIN_SQUARES_INL
#endif

#include "trace/terrain/ceilings-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE::lanewise {

/// A ray that stays above its square's ceiling goes on to the next square. Any other comes down to
/// the ceiling and tries a smaller square, or the cells.
HWY_INLINE void stepOverSquare(RayLanes rays, Floats ceiling) {
    const Ints level = rays[Whole::State];
    const Ints cellX = rays[Whole::CellX];
    const Ints cellY = rays[Whole::CellY];
    const Ints firstX = rays[Whole::FirstX];
    const Ints firstY = rays[Whole::FirstY];
    const Floats t = rays[Real::T];
    const Mask active = hn::Gt(level, all(state::inCells));

    const Ints side = all(1) << level;
    const Ints nextX = (cellX | (side - all(1))) + all(1);
    const Ints nextY = (cellY | (side - all(1))) + all(1);
    const Floats tX = (hn::ConvertTo(df, nextX - firstX) - rays[Real::X]) * rays[Real::PaceX];
    const Floats tY = (hn::ConvertTo(df, nextY - firstY) - rays[Real::Y]) * rays[Real::PaceY];
    const Floats exit = hn::Min(tX, tY);
    const Floats touch = (ceiling - rays[Real::Z]) * rays[Real::PaceZ];
    const Mask falling = hn::And(active, less(rays[Real::PaceZ], all(0.F)));
    const Floats dive = pick(falling, touch, t);
    const Mask clear = hn::And(active, less(pick(falling, exit, touch), dive));
    const Floats reached = hn::Max(t, pick(clear, exit, dive));

    const Mask alongX = less(tX, tY);
    const auto cellAt = [&](Real start, Real speed, Ints first) HWY_ATTR {
        return first + hn::ConvertInRangeTo(di, hn::MulAdd(reached, rays[speed], rays[start]));
    };
    const Ints x =
        hn::Max(pick(hn::And(clear, alongX), nextX, cellX), cellAt(Real::X, Real::SpeedX, firstX));
    const Ints y = hn::Max(pick(hn::AndNot(alongX, clear), nextY, cellY),
                           cellAt(Real::Y, Real::SpeedY, firstY));

    // A falling ray has already failed the square above, until it leaves that one too.
    const Mask sameParent = hn::TestBit(pick(alongX, nextX, nextY), side);
    const Mask climbs = hn::AndNot(hn::And(falling, sameParent), clear);
    const Ints next =
        level + hn::VecFromMask(di, hn::AndNot(clear, active)) - hn::VecFromMask(di, climbs);
    const Mask goesOn = hn::Not(less(rays[Real::Stop], reached));
    rays.set(Whole::State, hn::IfThenElseZero(goesOn, hn::Min(next, all(highestLevel))));
    rays.set(Whole::CellX, x);
    rays.set(Whole::CellY, y);
    rays.set(Real::T, reached);
}

inline void stepOverSquares(const TerrainGrid& grid, Queue& queue) {
    const int count = queue.count;
    const int lastSquare = static_cast<int>(grid.pyramid.ceilings().size()) - 1;
    PerRay<std::int32_t> squares;
    for (int i = 0; i < count; i += lanes) {
        const RayLanes rays = queue.at(i);
        const Ints level = rays[Whole::State];
        const Ints x = unmirrored(rays[Whole::CellX], rays[Whole::FirstX]) >> level;
        const Ints y = unmirrored(rays[Whole::CellY], rays[Whole::FirstY]) >> level;
        const Ints width = squaresInRow(grid, level);
        const Ints square = startOfLevel(grid.pyramid, level) + hn::MulAdd(y, width, x);
        hn::Store(
            hn::IfThenElseZero(hn::Gt(level, all(state::inCells)), capped(square, lastSquare)), di,
            &squares[i]);
    }
    PerRay<float> ceilings;
    fetch(grid.pyramid.ceilings().data(), squares, count, ceilings);
    const Floats slack = all(static_cast<float>(grid.slack));
    for (int i = 0; i < count; i += lanes) {
        stepOverSquare(queue.at(i), hn::Load(df, &ceilings[i]) + slack);
    }
}

} // namespace hachure::HWY_NAMESPACE::lanewise
HWY_AFTER_NAMESPACE();

#endif
