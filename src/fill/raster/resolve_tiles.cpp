#include "fill/raster/resolve.hpp"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fill/raster/resolve_tiles.cpp"
#include <hwy/foreach_target.h>

#include "fill/raster/sums-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE {

constexpr int spareBits = 7;

HWY_INLINE Pixels rounded(hn::Vec<Halves> evens, hn::Vec<Halves> odds) {
    const auto level = [](hn::Vec<Halves> fine) HWY_ATTR {
        return hn::ShiftRight<spareBits>(hn::Add(fine, hn::Set(halves, 1 << (spareBits - 1))));
    };
    return hn::BitCast(words, hn::Or(level(evens), hn::ShiftLeft<8>(level(odds))));
}

/// Where the pixel is as the tiling left it and has room, the shape takes its share from the
/// ground. Elsewhere it lies over the pixel as any shape does, and that becomes the ground.
/// `covered` tells what the shape makes of a ground that it covers.
template <class Covered>
HWY_INLINE Pixels takeShare(const Ink& ink, Int2 pixel, Pixels under, Shares share,
                            Covered covered) {
    const Pixels all = hn::Set(words, whole);
    const Pixels wanted = hn::ShiftRight<16>(hn::BitCast(words, share));
    const auto touched = hn::Ne(wanted, hn::Zero(words));
    const auto partial = hn::And(touched, hn::Ne(wanted, all));
    if (hn::AllFalse(words, partial)) return hn::IfThenElse(touched, covered(under), under);

    PixelShares::Run& run = ink.shares->at(pixel.x, pixel.y);
    const int lane = pixel.x % widestVector;
    const auto load = [&](const PixelShares::Run::Words& each)
                          HWY_ATTR { return hn::Load(words, &each[lane]); };
    const auto store = [&](Pixels values, PixelShares::Run::Words& each) HWY_ATTR {
        hn::Store(hn::IfThenElse(touched, values, load(each)), words, &each[lane]);
    };
    const Pixels name = hn::Set(words, std::uint32_t{std::to_underlying(ink.tiling)} << 16);
    const Pixels taken = hn::Xor(load(run.claims), name); // Far past `all` under another name.
    const Pixels left =
        rounded(hn::BitCast(halves, load(run.evens)), hn::BitCast(halves, load(run.odds)));
    constexpr std::uint32_t slack = whole / 64; // For the rounding of many small shares.
    const auto beside = hn::And(hn::And(partial, hn::Eq(left, under)),
                                hn::Le(hn::Add(taken, wanted), hn::Set(words, whole + slack)));

    const Pixels before = hn::IfThenElseZero(beside, taken);
    const Pixels after = hn::Min(hn::Add(before, wanted), all);
    const Shares given = hn::DupEven(hn::BitCast(halves, hn::Sub(after, before)));
    const Pixels ground = hn::IfThenElse(beside, load(run.grounds), under);
    const Pixels over = covered(ground);
    const auto moved = [&](PixelShares::Run::Words& each, hn::Vec<Halves> from,
                           hn::Vec<Halves> to) HWY_ATTR {
        const Pixels start =
            hn::IfThenElse(beside, load(each), hn::BitCast(words, hn::ShiftLeft<spareBits>(from)));
        const auto step = hn::MulFixedPoint15(hn::ShiftLeft<spareBits>(hn::Sub(to, from)), given);
        const auto fine = hn::Clamp(hn::Add(hn::BitCast(halves, start), step), hn::Zero(halves),
                                    hn::Set(halves, 255 << spareBits));
        store(hn::BitCast(words, fine), each);
        return fine;
    };
    store(hn::Or(name, after), run.claims);
    store(ground, run.grounds);
    return rounded(moved(run.evens, even(ground), even(over)),
                   moved(run.odds, odd(ground), odd(over)));
}

template <FillRule Rule>
HWY_FLATTEN void shareByRule(Cells& cells, const Ink& ink, Picture& target) {
    withShader(ink, [&](const auto& shader) HWY_ATTR {
        auto brush = brushFor(shader, cells.window(), target);
        int row = 0;
        forEachVector<Rule>(
            cells, [&](int y) HWY_ATTR { brush.beginRow(row = y); },
            [&](int x, Shares share) HWY_ATTR {
                update(brush.pixels + x, brush.room - x, [&](Pixels under) HWY_ATTR {
                    return takeShare(ink, {brush.left + x, row}, under, share,
                                     [&](Pixels ground)
                                         HWY_ATTR { return brush.shader.covered(x, ground); });
                });
            });
    });
}

void shareCells(Cells& cells, FillRule rule, const Ink& ink, Picture& target) {
    (rule == FillRule::EvenOdd ? shareByRule<FillRule::EvenOdd>
                               : shareByRule<FillRule::NonZero>)(cells, ink, target);
}

} // namespace hachure::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hachure {

HWY_EXPORT(shareCells);

void resolveTile(Cells& cells, FillRule rule, const Ink& ink, Picture& target) {
    HWY_DYNAMIC_DISPATCH(shareCells)(cells, rule, ink, target);
}

} // namespace hachure
#endif
