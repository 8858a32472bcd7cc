// Brings rays from double precision into a queue's form, starting where they enter the grid's box.
#if defined(HACHURE_TERRAIN_ENTRY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HACHURE_TERRAIN_ENTRY_INL
#undef HACHURE_TERRAIN_ENTRY_INL
#else
#define HACHURE_TERRAIN_ENTRY_INL
#endif

#include "trace/terrain/beam-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE::lanewise {

/// Half a group of rays, cut to the box.
struct ClippedRays {
    std::array<HalfFloats, 2> cell;
    std::array<HalfFloats, 3> start; ///< x and y within the cell.
    std::array<HalfFloats, 3> speed;
    HalfFloats length; ///< Negative for a miss.
    HalfFloats entry;
    HalfFloats stop;
    HalfFloats headStart; ///< From the entry to where the beam stopped.
};

HWY_INLINE ClippedRays clip(const TerrainGrid& grid, const WideRays& rays, Doubles reach,
                            const BeamSpan& stretch, double* entries) {
    const auto& [origin, speed] = rays;
    const Bounds3 box{{0, 0, grid.base}, {grid.cells, grid.top}};
    Doubles entry = hn::Zero(dd);
    Doubles exit = reach;
    HWY_UNROLL(3)
    for (int axis = 0; axis < 3; ++axis) {
        const Doubles pace =
            all(1.) / hn::CopySignToAbs(hn::Max(hn::Abs(speed[axis]), all(1e-200)), speed[axis]);
        const double margin = 0x1p-48 * box.size()[axis];
        const Doubles a = (all(box.min[axis] - margin) - origin[axis]) * pace;
        const Doubles b = (all(box.max[axis] + margin) - origin[axis]) * pace;
        entry = hn::Max(entry, hn::Min(a, b));
        exit = hn::Min(exit, hn::Max(a, b));
    }
    hn::StoreU(entry, dd, entries);

    ClippedRays clipped;
    HWY_UNROLL(3)
    for (int axis = 0; axis < 3; ++axis) {
        Doubles start = rays.at(axis, entry);
        if (axis < 2) {
            const Doubles cell =
                hn::Clamp(hn::Floor(start), hn::Zero(dd), all(grid.cells[axis] - 1.));
            clipped.cell[axis] = hn::DemoteTo(dh, cell);
            start = start - cell;
        }
        clipped.start[axis] = hn::DemoteTo(dh, start);
        clipped.speed[axis] = hn::DemoteTo(dh, speed[axis]);
    }
    clipped.length = hn::DemoteTo(dh, exit - entry);
    clipped.entry = hn::DemoteTo(dh, entry);
    clipped.headStart = hn::DemoteTo(dh, hn::ZeroIfNegative(all(stretch.from) - entry));
    clipped.stop = hn::DemoteTo(dh, hn::Min(exit, all(stretch.to)) - entry);
    return clipped;
}

/// Fills all of `group` but its ids, and gives the distance at which each ray's own count begins.
HWY_INLINE void enter(const TerrainGrid& grid, Vec3 scale, const Ray* rays, Doubles lowReach,
                      Doubles highReach, const BeamSpan& stretch, RayLanes group, double* entries) {
    const ClippedRays low = clip(grid, {rays, scale}, lowReach, stretch, entries);
    const ClippedRays high =
        clip(grid, {rays + lanes / 2, scale}, highReach, stretch, entries + lanes / 2);
    const Floats t = hn::Combine(df, high.headStart, low.headStart);
    constexpr float slowest = 1e-30F;
    Floats sum = all(0.F); // Not finite if any part of the ray is not.

    const auto mirror = [&](int axis, Whole cell, Whole first, Real start, Real speed,
                            Real pace) HWY_ATTR {
        const Floats heading = hn::Combine(df, high.speed[axis], low.speed[axis]);
        const Floats inCell = hn::Combine(df, high.start[axis], low.start[axis]);
        const Ints whole =
            hn::ConvertInRangeTo(di, hn::Combine(df, high.cell[axis], low.cell[axis]));
        sum = sum + heading + inCell;
        const Mask backward = less(heading, all(0.F));
        const Ints mirrored = whole ^ hn::VecFromMask(di, backward);
        const Floats position =
            hn::Clamp(pick(backward, all(1.F) - inCell, inCell), all(0.F), all(1 - 0x1p-24F));
        group.set(cell,
                  mirrored + hn::ConvertInRangeTo(di, hn::MulAdd(t, hn::Abs(heading), position)));
        group.set(first, mirrored);
        group.set(start, position);
        group.set(speed, hn::Abs(heading));
        group.set(pace, all(1.F) / hn::Max(hn::Abs(heading), all(slowest)));
    };
    mirror(0, Whole::CellX, Whole::FirstX, Real::X, Real::SpeedX, Real::PaceX);
    mirror(1, Whole::CellY, Whole::FirstY, Real::Y, Real::SpeedY, Real::PaceY);

    const Floats climb = hn::Combine(df, high.speed[2], low.speed[2]);
    const Floats length = hn::Combine(df, high.length, low.length);
    const Floats z = hn::Combine(df, high.start[2], low.start[2]);
    group.set(Real::Z, z);
    group.set(Real::SpeedZ, climb);
    group.set(Real::PaceZ,
              hn::CopySignToAbs(all(1.F) / hn::Max(hn::Abs(climb), all(slowest)), climb));
    group.set(Real::T, t);
    group.set(Real::End, length);
    group.set(Real::Stop, hn::Combine(df, high.stop, low.stop));

    // A ray that starts within the box has most likely just left the ground.
    const Mask fromOutside = less(all(0.F), t + hn::Combine(df, high.entry, low.entry));
    const Mask meetsBox = hn::RebindMask(
        di, hn::And(hn::Ge(group[Real::Stop], t), hn::IsFinite(sum + z + climb + length)));
    group.set(Whole::State, hn::IfThenElseZero(meetsBox, pick(fromOutside, all(stretch.state),
                                                              all(state::inCells))));
}

} // namespace hachure::HWY_NAMESPACE::lanewise
HWY_AFTER_NAMESPACE();

#endif
