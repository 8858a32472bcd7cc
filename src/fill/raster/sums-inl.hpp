// Summing cells into coverage. Highway includes this once for each instruction set.
#if defined(HACHURE_SUMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HACHURE_SUMS_INL
#undef HACHURE_SUMS_INL
#else
#define HACHURE_SUMS_INL
#endif

#include "fill/raster/shading-inl.hpp"

#include <array>

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE {

static_assert(Cells::full == whole + 1);

template <FillRule Rule>
HWY_INLINE Shares folded(Pixels sums) {
    const auto area = hn::BitCast(hn::RebindToSigned<Words>(), sums);
    if constexpr (Rule == FillRule::EvenOdd) {
        // The lower half of a sum is its distance from the nearest even winding.
        const hn::RebindToUnsigned<Halves> pairs;
        const auto distance = hn::BitCast(pairs, hn::Abs(hn::DupEven(hn::BitCast(halves, area))));
        return hn::BitCast(halves, hn::Min(distance, hn::Set(pairs, whole)));
    } else {
        return hn::DupEven(
            hn::BitCast(halves, hn::Min(hn::BitCast(words, hn::Abs(area)), hn::Set(words, whole))));
    }
}

/// Calls `beginRow(y)`, then `visit(x, shares)` for each vector, with x from the aligned side. It
/// goes up a whole cache line at a time, except for the window's ragged sides if `Trimmed`.
template <FillRule Rule, bool Trimmed = true, class BeginRow, class Visit>
HWY_INLINE void forEachVector(Cells& cells, BeginRow beginRow, Visit visit) {
    const Rect window = cells.window();
    const Columns wanted = cells.wanted();
    std::uint32_t* const sums = cells.finish();
    const std::ptrdiff_t stride = cells.store().stride();
    const auto take = [](std::uint32_t* cell) HWY_ATTR {
        const Pixels changes = hn::Load(words, cell);
        hn::Store(hn::Zero(words), words, cell);
        return changes;
    };
    const auto goUp = [&]<int Width>(int x) HWY_ATTR {
        std::array<Pixels, Width / lanes> sum;
        for (int i = 0; i < Width; i += lanes) sum[i / lanes] = take(sums + x + i);
        std::uint32_t* cell = sums + stride + x;
        const int end = x >= wanted.begin && x < wanted.end ? window.max.y : window.min.y;
        for (int y = window.min.y; y < end; ++y, cell += stride) {
            beginRow(y);
            HWY_UNROLL(4)
            for (int i = 0; i < Width; i += lanes) {
                sum[i / lanes] = hn::Add(sum[i / lanes], take(cell + i));
                visit(x + i, folded<Rule>(sum[i / lanes]));
            }
        }
        for (int y = end; y < window.max.y + Cells::spareRows; ++y, cell += stride) {
            for (int i = 0; i < Width; i += lanes) take(cell + i);
        }
        return Width;
    };
    constexpr int grain = Trimmed ? lanes : widestVector;
    const int left = alignedDown(window.min.x);
    const int width = window.max.x - left;
    for (int x = (window.min.x - left) / grain * grain; x < width;) {
        const bool narrow =
            grain < widestVector && (x % widestVector != 0 || x + widestVector - grain >= width);
        x +=
            narrow ? goUp.template operator()<grain>(x) : goUp.template operator()<widestVector>(x);
    }
}

} // namespace hachure::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
