#include "fill/raster/sides.hpp"

#include "fill/edge.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fill/raster/sides.cpp"
#include <hwy/foreach_target.h>

#include "fill/raster/sides-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE::sides {

using Pair = hn::Full128<double>;
constexpr Pair pair;

template <class Vector, class Choose>
HWY_INLINE hn::Vec<Pair> foldedToPair(Vector points, Choose choose) {
    if constexpr (hn::MaxLanes(hn::DFromV<Vector>()) == 2) {
        return points;
    } else {
        const hn::Half<hn::DFromV<Vector>> half;
        return foldedToPair(choose(hn::LowerHalf(half, points), hn::UpperHalf(half, points)),
                            choose);
    }
}

HWY_FLATTEN void measure(Piece& piece, const ToPixels& toPixels, double margin,
                         const Bounds2& area) {
    const auto lower = [](auto old, auto next)
                           HWY_ATTR { return hn::IfThenElse(hn::Lt(next, old), next, old); };
    const auto higher = [](auto old, auto next)
                            HWY_ATTR { return hn::IfThenElse(hn::Gt(next, old), next, old); };
    const Real start = hn::LoadDup128(reals, &piece.start->x);
    Real least = start;
    Real most = start;
    Real damage = hn::Sub(start, start); // Zero while all are finite.
    const auto* numbers = reinterpret_cast<const double*>(piece.rest.data());
    const std::size_t count = 2 * piece.rest.size();
    for (std::size_t i = 0; i < count; i += lanes) {
        const Real points = count < lanes ? hn::LoadNOr(start, reals, numbers, count)
                                          : hn::LoadU(reals, numbers + std::min(i, count - lanes));
        least = lower(least, points);
        most = higher(most, points);
        damage = hn::Or(damage, hn::Sub(points, points));
    }

    const auto load = [](const Vec2& point) HWY_ATTR { return hn::LoadU(pair, &point.x); };
    const auto placed = [&](hn::Vec<Pair> world, double moved) HWY_ATTR {
        return hn::Add(inPixels(world, load(toPixels.origin), load(toPixels.size)),
                       hn::Set(pair, moved));
    };
    const auto low = placed(foldedToPair(least, lower), -margin);
    const auto high = placed(foldedToPair(most, higher), margin);
    piece.far = !hn::AllTrue(reals, hn::Eq(damage, all(0))) ||
                !hn::AllTrue(pair, hn::Lt(hn::Max(hn::Neg(low), high), hn::Set(pair, Edge::reach)));
    if (!hn::AllTrue(pair, hn::Le(low, high))) return;
    const auto store = [&](hn::Vec<Pair> position, Int2& pixel) HWY_ATTR {
        const hn::Rebind<std::int32_t, Pair> two;
        const auto held = hn::Clamp(position, load(area.min), load(area.max));
        hn::StoreU(hn::DemoteInRangeTo(two, hn::Floor(held)), two, &pixel.x);
    };
    store(low, piece.pixels.min);
    store(hn::Add(high, hn::Set(pair, 1)), piece.pixels.max);
}

/// A line is named by its direction and by its distance from the origin. Dividing by the side's
/// length along a slanting axis makes both the same for any part of it, run either way.
HWY_FLATTEN void hashSides(std::span<const Vec2> ring, Vec2 origin, Vec2 scale,
                           std::uint32_t* hashes) {
    const hn::RebindToUnsigned<Ints> words;

    // As a float beside `size`, a number keeps a millionth of that and loses its rounding errors.
    const auto coarse = [&](Real value, double size) HWY_ATTR {
        return hn::BitCast(words, hn::DemoteTo(floats, hn::Add(value, all(size))));
    };
    const auto mixed = [&](hn::Vec<decltype(words)> bits) HWY_ATTR {
        bits = hn::Mul(bits, hn::Set(words, 0x9e3779b1));
        return hn::Xor(bits, hn::ShiftRight<15>(bits));
    };
    Predecessors xBefore;
    Predecessors yBefore;
    const std::uint32_t previous = hashes[-1];
    forEachVector(ring.back(), ring, [&](int i, const Points& world) HWY_ATTR {
        const Points to{hn::Mul(hn::Sub(world.x, all(origin.x)), all(scale.x)),
                        hn::Mul(hn::Sub(world.y, all(origin.y)), all(scale.y))};
        const Points from{xBefore.of(to.x), yBefore.of(to.y)};
        const Real rise = hn::Sub(to.y, from.y);
        const Real share =
            hn::Div(all(1), hn::Add(hn::Sub(to.x, from.x), hn::Mul(rise, all(0.618034))));
        const Real moment = hn::Sub(hn::Mul(from.x, to.y), hn::Mul(from.y, to.x));
        const auto direction = mixed(coarse(hn::Mul(rise, share), 8));
        hn::StoreU(mixed(hn::Add(direction, coarse(hn::Mul(moment, share), 16384))), words,
                   hashes + i - 1);
    });
    hashes[-1] = previous; // No side ends at the start.
}

} // namespace hachure::HWY_NAMESPACE::sides
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hachure {

HWY_EXPORT_T(Measure, sides::measure);
HWY_EXPORT_T(HashSides, sides::hashSides);

void measurePiece(Piece& piece, const ToPixels& toPixels, double margin, const Bounds2& area) {
    HWY_DYNAMIC_DISPATCH_T(Measure)(piece, toPixels, margin, area);
}

void hashLines(std::span<const Vec2> ring, Vec2 origin, Vec2 scale, std::uint32_t* hashes) {
    HWY_DYNAMIC_DISPATCH_T(HashSides)(ring, origin, scale, hashes);
}

} // namespace hachure
#endif
