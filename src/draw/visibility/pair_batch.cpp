#include "draw/visibility/pair_batch.hpp"

#include "draw/model/surface.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/visibility/pair_batch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hachure::hidden_lines::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Reals = hn::CappedTag<double, PairBatch::lanes>;
using Real = hn::Vec<Reals>;
using Truth = hn::Mask<Reals>;

struct Corner {
    Real x;
    Real y;
    Real depth;
};
using Corners = std::array<Corner, 3>;

HWY_INLINE Corners cornersOf(const PairBatch::Triangles& columns, std::size_t lane) {
    Corners corners;
    HWY_UNROLL(3)
    for (std::size_t k = 0; k < 3; ++k) {
        corners[k] = {hn::Load(Reals(), &columns[3 * k][lane]),
                      hn::Load(Reals(), &columns[3 * k + 1][lane]),
                      hn::Load(Reals(), &columns[3 * k + 2][lane])};
    }
    return corners;
}

/// Rounding never turns its sign, and it is zero at both ends of the side.
HWY_INLINE Real leftOf(const Corner& from, const Corner& to, const Corner& point) {
    return hn::Sub(hn::Mul(hn::Sub(to.x, from.x), hn::Sub(point.y, from.y)),
                   hn::Mul(hn::Sub(to.y, from.y), hn::Sub(point.x, from.x)));
}

/// Where a corner of one triangle lies, as the other triangle sees it.
struct Place {
    std::array<Real, 3> inside; ///< For each side.
    Real behind;
};
using Places = std::array<Place, 3>;

HWY_INLINE Places placesOf(const Corners& corners, const Corners& other) {
    const auto& [a, b, c] = other;
    const Real perArea = hn::Div(hn::Set(Reals(), 1), leftOf(a, b, c));
    const Real riseToB = hn::Mul(hn::Sub(b.depth, a.depth), perArea);
    const Real riseToC = hn::Mul(hn::Sub(c.depth, a.depth), perArea);
    Places places;
    HWY_UNROLL(3)
    for (int k = 0; k < 3; ++k) {
        auto& [inside, behind] = places[k];
        inside = {leftOf(a, b, corners[k]), leftOf(b, c, corners[k]), leftOf(c, a, corners[k])};
        behind = hn::Sub(hn::Sub(corners[k].depth, a.depth),
                         hn::Add(hn::Mul(inside[2], riseToB), hn::Mul(inside[0], riseToC)));
    }
    return places;
}

/// What speaks against each triangle being in front.
struct Doubts {
    Truth first = hn::MaskFalse(Reals());
    Truth second = hn::MaskFalse(Reals());

    HWY_INLINE void weigh(Truth counts, Real secondBehind, Real slack) {
        first = hn::Or(first, hn::AndNot(hn::Gt(secondBehind, slack), counts));
        second = hn::Or(second, hn::AndNot(hn::Lt(secondBehind, hn::Neg(slack)), counts));
    }
};

/// Weighs the corners of one triangle that lie in the other. Returns where it shares two.
HWY_INLINE Truth weighCorners(const Places& places, double sign, Real slack, Doubts& doubts) {
    const Real zero = hn::Zero(Reals());
    Truth some = hn::MaskFalse(Reals());
    Truth several = some;
    HWY_UNROLL(3)
    for (const auto& [inside, behind] : places) {
        const Real lower = hn::Min(inside[0], inside[1]);
        const Real median = hn::Max(lower, hn::Min(hn::Max(inside[0], inside[1]), inside[2]));
        const Truth within = hn::Ge(hn::Min(lower, inside[2]), zero);
        const Truth level = hn::Le(hn::Abs(behind), hn::Mul(slack, hn::Set(Reals(), 0x1p-10)));
        const Truth shared = hn::And(within, hn::And(hn::Eq(median, zero), level));
        doubts.weigh(hn::AndNot(shared, within), hn::Mul(behind, hn::Set(Reals(), sign)), slack);
        doubts.weigh(hn::And(several, shared), zero, slack); // They are the same triangle.
        several = hn::Or(several, hn::And(some, shared));
        some = hn::Or(some, shared);
    }
    return several;
}

HWY_INLINE void weighCrossings(const Places& first, const Places& second, Real slack,
                               Doubts& doubts) {
    HWY_UNROLL(3)
    for (int k = 0; k < 3; ++k) {
        HWY_UNROLL(3)
        for (int j = 0; j < 3; ++j) {
            const Place& from = second[j];
            const Place& to = second[nextCorner(j)];
            const Real apart = hn::Max(hn::Mul(from.inside[k], to.inside[k]),
                                       hn::Mul(first[k].inside[j], first[nextCorner(k)].inside[j]));
            const Real before = hn::Abs(from.inside[k]);
            const Real after = hn::Abs(to.inside[k]);
            doubts.weigh(hn::Lt(apart, hn::Zero(Reals())),
                         hn::Add(hn::Mul(from.behind, after), hn::Mul(to.behind, before)),
                         hn::Mul(slack, hn::Add(before, after)));
        }
    }
}

void orderBatches(std::span<PairBatch> batches) {
    const Reals d;
    for (PairBatch& batch : batches) {
        batch.firstMayBeBehind = batch.secondMayBeBehind = batch.shareSide = 0;
        for (std::size_t lane = 0; lane < PairBatch::lanes; lane += hn::Lanes(d)) {
            const Corners a = cornersOf(batch.first, lane);
            const Corners b = cornersOf(batch.second, lane);
            const Real slack = hn::Add(hn::Load(d, &batch.first.back()[lane]),
                                       hn::Load(d, &batch.second.back()[lane]));
            const Places first = placesOf(a, b);
            const Places second = placesOf(b, a);
            Doubts doubts;
            weighCorners(first, -1, slack, doubts);
            const Truth shareSide = weighCorners(second, 1, slack, doubts);
            weighCrossings(first, second, slack, doubts);
            batch.firstMayBeBehind |= hn::BitsFromMask(d, doubts.first) << lane;
            batch.secondMayBeBehind |= hn::BitsFromMask(d, doubts.second) << lane;
            batch.shareSide |= hn::BitsFromMask(d, shareSide) << lane;
        }
    }
}

} // namespace hachure::hidden_lines::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hachure::hidden_lines {

HWY_EXPORT(orderBatches);

void orderPairs(std::span<PairBatch> batches) { HWY_DYNAMIC_DISPATCH(orderBatches)(batches); }

} // namespace hachure::hidden_lines
#endif
