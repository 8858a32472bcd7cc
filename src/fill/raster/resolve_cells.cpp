#include "fill/raster/resolve.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fill/raster/resolve_cells.cpp"
#include <hwy/foreach_target.h>

#include "fill/raster/sums-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE {

template <FillRule Rule>
HWY_FLATTEN void blendByRule(Cells& cells, const Ink& ink, Picture& target) {
    withShader(ink, [&](const auto& shader) HWY_ATTR {
        auto brush = brushFor(shader, cells.window(), target);
        forEachVector<Rule>(
            cells, [&](int y) HWY_ATTR { brush.beginRow(y); },
            [&](int x, Shares share) HWY_ATTR {
                update(brush.pixels + x, brush.room - x,
                       [&](Pixels under) HWY_ATTR { return brush.shader.partly(x, under, share); });
            });
    });
}

void blendCells(Cells& cells, FillRule rule, const Ink& ink, Picture& target) {
    (rule == FillRule::EvenOdd ? blendByRule<FillRule::EvenOdd>
                               : blendByRule<FillRule::NonZero>)(cells, ink, target);
}

template <FillRule Rule>
HWY_FLATTEN Exposure coverByRule(Cells& cells, Finished& finished) {
    const int left = alignedDown(cells.window().min.x);
    const int bottom = cells.window().min.y;
    std::uint16_t* const first = finished.at(left, bottom);
    const std::ptrdiff_t stride = finished.stride();
    int row = 0;
    std::uint64_t full = 0;
    std::uint64_t clear = 0;
    std::uint64_t showing = 0;
    std::int64_t gained = 0;
    forEachVector<Rule, false>(
        cells,
        [&](int y) {
            row = y - bottom;
            full = clear = 0;
        },
        [&](int x, Shares share) HWY_ATTR {
            const unsigned shift = static_cast<unsigned>(x) % widestVector;
            const auto having = [&](std::int16_t level) HWY_ATTR {
                const auto same =
                    hn::Eq(hn::BitCast(words, share), hn::BitCast(words, hn::Set(halves, level)));
                return hn::BitsFromMask(words, same) << shift;
            };
            full |= having(whole);
            clear |= having(0);
            if (shift + lanes < widestVector) return;
            std::uint16_t& done = first[static_cast<unsigned>(x) / widestVector * stride + row];
            const std::uint64_t open = done ^ wholeWord;
            showing |= open & ~clear;
            gained += std::popcount(open & full);
            done |= full;
        });
    return {showing != 0, gained};
}

Exposure coverCells(Cells& cells, FillRule rule, Finished& finished) {
    return (rule == FillRule::EvenOdd ? coverByRule<FillRule::EvenOdd>
                                      : coverByRule<FillRule::NonZero>)(cells, finished);
}

HWY_FLATTEN void storeCells(Cells& cells, Layer<std::uint8_t>& coverage) {
    std::uint8_t* levels = nullptr;
    forEachVector<FillRule::NonZero>(
        cells, [&](int y) { levels = coverage.at(cells.window().min.x, y); },
        [&](int x, Shares share) HWY_ATTR {
            const auto level = hn::BitCast(words, hn::MulFixedPoint15(share, hn::Set(halves, 255)));
            hn::StoreU(hn::TruncateTo(Bytes(), level), Bytes(), levels + x);
        });
}

} // namespace hachure::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hachure {

HWY_EXPORT(blendCells);
HWY_EXPORT(coverCells);
HWY_EXPORT(storeCells);

void resolve(Cells& cells, FillRule rule, const Ink& ink, Picture& target) {
    HWY_DYNAMIC_DISPATCH(blendCells)(cells, rule, ink, target);
}

Exposure resolve(Cells& cells, FillRule rule, Finished& finished) {
    return HWY_DYNAMIC_DISPATCH(coverCells)(cells, rule, finished);
}

void resolve(Cells& cells, Layer<std::uint8_t>& coverage) {
    HWY_DYNAMIC_DISPATCH(storeCells)(cells, coverage);
}

} // namespace hachure
#endif
