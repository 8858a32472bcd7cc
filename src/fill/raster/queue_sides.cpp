#include "fill/raster/sides.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fill/raster/queue_sides.cpp"
#include <hwy/foreach_target.h>

#include "fill/raster/sides-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE::sides {

/// A piece's vertices as the cells have them, with a bit for each in the masks.
struct FixedVertices {
    HWY_INLINE void add(int i, const Points& points, const Cells& cells) {
        const Bounds2& box = cells.box();
        const Real givenX = hn::Sub(points.x, all(cells.corner().x));
        const Real givenY = hn::Sub(points.y, all(cells.corner().y));
        const Real heldX = hn::Clamp(givenX, all(box.min.x), all(box.max.x));
        const Real heldY = hn::Clamp(givenY, all(0), all(box.max.y));
        const auto fixed = [](Real values) HWY_ATTR {
            return hn::DemoteInRangeTo(ints, hn::Add(hn::Mul(values, all(Cells::full)), all(0.5)));
        };
        hn::StoreU(fixed(heldX), ints, &x[i]);
        hn::StoreU(fixed(heldY), ints, &y[i]);
        outside |= hn::BitsFromMask(reals, hn::Or(hn::Ne(givenX, heldX), hn::Ne(givenY, heldY)))
                   << i;
        below |= hn::BitsFromMask(reals, hn::Lt(givenY, all(0))) << i;
        above |= hn::BitsFromMask(reals, hn::Ge(givenY, all(box.max.y))) << i;
    }

    std::array<std::int32_t, Piece::mostSides + widestVector> x;
    std::array<std::int32_t, Piece::mostSides + widestVector> y;
    std::uint64_t outside = 0;
    std::uint64_t below = 0;
    std::uint64_t above = 0;
};

/// Sides that lie in the window go straight to its queue, and the rest that matter are cut.
HWY_FLATTEN void queuePiece(const Piece& piece, const ToPixels& toPixels, Cells& cells) {
    const int sides = static_cast<int>(piece.rest.size());
    FixedVertices fixed;
    const Vertices vertices(piece, toPixels, [&](int i, const Points& points) HWY_ATTR {
        fixed.add(i, points, cells);
    });
    const std::uint64_t matter = ((std::uint64_t{1} << sides) - 1) &
                                 ~(fixed.below & fixed.below >> 1) &
                                 ~(fixed.above & fixed.above >> 1);
    const std::uint64_t within = matter & ~(fixed.outside | fixed.outside >> 1);
    std::uint64_t toCut = matter & ~within;

    constexpr hn::CappedTag<std::int32_t, widestVector> wide;
    const auto inCells = [&](int pixels) HWY_ATTR {
        return hn::Set(wide, std::clamp(pixels, -1, INT_MAX >> Cells::fractionBits)
                                 << Cells::fractionBits);
    };
    const auto longest = inCells(Cells::longestSide);
    const auto left = inCells(cells.wanted().begin);
    const auto right = inCells(cells.wanted().end);
    const auto lift = hn::Set(wide, cells.lift());
    EdgeQueue& queue = cells.store().queue();
    const int back = piece.reversed ? 1 : 0;
    int count = queue.count;
    for (int i = 0; i < sides; i += hn::MaxLanes(wide)) {
        const auto fromX = hn::LoadU(wide, &fixed.x[i + back]);
        const auto fromY = hn::LoadU(wide, &fixed.y[i + back]);
        const auto toX = hn::LoadU(wide, &fixed.x[i + 1 - back]);
        const auto toY = hn::LoadU(wide, &fixed.y[i + 1 - back]);
        const std::uint64_t bits = within >> i;
        const auto whole = hn::LoadMaskBits(wide, reinterpret_cast<const std::uint8_t*>(&bits));
        const auto length = hn::Max(hn::Abs(hn::Sub(toX, fromX)), hn::Abs(hn::Sub(toY, fromY)));
        const auto tooLong = hn::And(whole, hn::Gt(length, longest));
        toCut |= hn::BitsFromMask(wide, tooLong) << i;
        const auto unwanted =
            hn::Or(hn::Lt(hn::Max(fromX, toX), left), hn::Gt(hn::Min(fromX, toX), right));
        const auto queued = hn::AndNot(hn::Or(tooLong, unwanted), whole);
        hn::StoreU(hn::Compress(fromX, queued), wide, &queue.fromX[count]);
        hn::StoreU(hn::Compress(hn::Add(fromY, lift), queued), wide, &queue.fromY[count]);
        hn::StoreU(hn::Compress(toX, queued), wide, &queue.toX[count]);
        hn::StoreU(hn::Compress(hn::Add(toY, lift), queued), wide, &queue.toY[count]);
        count += static_cast<int>(hn::CountTrue(wide, queued));
    }
    queue.count = count;
    cells.store().walkIfFull();
    for (; toCut != 0; toCut &= toCut - 1) {
        const int i = std::countr_zero(toCut);
        cells.add(vertices[i + back], vertices[i + 1 - back]);
    }
}

} // namespace hachure::HWY_NAMESPACE::sides
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hachure {

static_assert(Piece::mostSides <= EdgeQueue::capacity - EdgeQueue::enough);

HWY_EXPORT_T(QueuePiece, sides::queuePiece);

void addSides(const Piece& piece, const ToPixels& toPixels, Cells& cells) {
    HWY_DYNAMIC_DISPATCH_T(QueuePiece)(piece, toPixels, cells);
}

} // namespace hachure
#endif
