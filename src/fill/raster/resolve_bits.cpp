#include "fill/raster/resolve.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fill/raster/resolve_bits.cpp"
#include <hwy/foreach_target.h>

#include "fill/raster/shading-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE {

/// A word of each of several rows.
using Rows = hn::CappedTag<std::uint16_t, Bits::rowsAtOnce>;
constexpr Rows rows;
constexpr int rowLanes = hn::MaxLanes(rows);

/// Turns the crossings in the words of several rows into the pixels between them. `inside` carries
/// from one word of each row to the next.
HWY_INLINE hn::Vec<Rows> paired(hn::Vec<Rows> run, hn::Vec<Rows>& inside) {
    run = hn::Xor(run, hn::ShiftLeft<1>(run));
    run = hn::Xor(run, hn::ShiftLeft<2>(run));
    run = hn::Xor(run, hn::ShiftLeft<4>(run));
    run = hn::Xor3(run, hn::ShiftLeft<8>(run), inside);
    inside = hn::BitCast(rows, hn::BroadcastSignBit(hn::BitCast(hn::RebindToSigned<Rows>(), run)));
    return run;
}

/// Calls `visit(i, mask)` for the vectors of a word's pixels, with the first of each.
template <class Visit>
HWY_INLINE void forEachMask(std::uint16_t word, Visit visit) {
    const Pixels pixels = hn::BitCast(words, hn::Set(hn::RebindToUnsigned<Halves>(), word));
    HWY_UNROLL(4)
    for (int i = 0; i < widestVector; i += lanes) {
        visit(i, hn::TestBit(pixels, hn::Shl(hn::Set(words, 1), hn::Iota(words, i))));
    }
}

/// Calls `beginRow(y)`, then `visit(x, word)` for each word that holds something, with
/// x from the aligned side. Those words are marked first, since a branch on each would be as good
/// as random.
template <class BeginRow, class Visit>
HWY_INLINE void forEachWord(Bits& bits, Finished* finished, BeginRow beginRow, Visit visit) {
    constexpr int stripsAtOnce = Bits::stripsAtOnce; // Even past the window, where all is clear.
    const Rect window = bits.window();
    const int strips = bits.stripCount();
    const bool toggled = bits.toggled();
    std::uint16_t* const firstDone =
        finished != nullptr ? finished->at(window.min.x, window.min.y) : nullptr;
    const std::ptrdiff_t doneStride = finished != nullptr ? finished->stride() : 0;
    for (int row = 0; row < window.size().y; row += rowLanes) {
        auto inside = hn::Zero(rows);
        for (int first = 0; first < strips; first += stripsAtOnce) {
            alignas(64) std::array<std::uint16_t, 64> shown;
            std::uint64_t marked = 0;
            HWY_UNROLL(8)
            for (int i = 0; i < stripsAtOnce; ++i) {
                std::uint16_t* const word = bits.words() + (first + i) * Bits::mostRows + row;
                auto pixels = hn::Load(rows, word);
                hn::Store(hn::Zero(rows), rows, word);
                if (toggled) pixels = paired(pixels, inside);
                if (firstDone != nullptr) {
                    std::uint16_t* const done = firstDone + (first + i) * doneStride + row;
                    const auto before = hn::LoadU(rows, done);
                    hn::StoreU(hn::Or(before, pixels), rows, done);
                    pixels = hn::AndNot(before, pixels);
                }
                hn::Store(pixels, rows, &shown[i * rowLanes]);
                marked |= hn::BitsFromMask(rows, hn::Ne(pixels, hn::Zero(rows))) << (i * rowLanes);
            }
            for (; marked != 0; marked &= marked - 1) {
                const unsigned index = std::countr_zero(marked);
                beginRow(window.min.y + row + static_cast<int>(index % rowLanes));
                visit((first + static_cast<int>(index / rowLanes)) * widestVector, shown[index]);
            }
        }
    }
}

HWY_FLATTEN void blendBits(Bits& bits, const Ink& ink, Picture& target) {
    withShader(ink, [&](const auto& shader) HWY_ATTR {
        auto brush = brushFor(shader, bits.window(), target);
        forEachWord(
            bits, ink.finished, [&](int y) HWY_ATTR { brush.beginRow(y); },
            [&](int x, std::uint16_t word) HWY_ATTR {
                const auto paint = [&](int room) HWY_ATTR {
                    forEachMask(word, [&](int i, hn::Mask<Words> inside) HWY_ATTR {
                        update(brush.pixels + x + i, room - i, [&](Pixels under) HWY_ATTR {
                            return hn::IfThenElse(inside, brush.shader.covered(x + i, under),
                                                  under);
                        });
                    });
                };
                // With a constant, each vector's own check of its room is compiled away.
                HWY_LIKELY(x + widestVector <= brush.room) ? paint(widestVector)
                                                           : paint(brush.room - x);
            });
    });
}

HWY_FLATTEN void storeBits(Bits& bits, Layer<std::uint8_t>& coverage) {
    const Rect window = bits.window();
    std::uint8_t* levels = nullptr;
    for (int y = window.min.y; y < window.max.y; ++y)
        std::fill_n(coverage.at(window.min.x, y), window.size().x, 0);
    forEachWord(
        bits, nullptr, [&](int y) { levels = coverage.at(window.min.x, y); },
        [&](int x, std::uint16_t word) HWY_ATTR {
            forEachMask(word, [&](int i, hn::Mask<Words> inside) HWY_ATTR {
                hn::StoreU(hn::TruncateTo(Bytes(), hn::VecFromMask(words, inside)), Bytes(),
                           levels + x + i);
            });
        });
}

} // namespace hachure::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hachure {

HWY_EXPORT(blendBits);
HWY_EXPORT(storeBits);

void resolve(Bits& bits, const Ink& ink, Picture& target) {
    HWY_DYNAMIC_DISPATCH(blendBits)(bits, ink, target);
}

void resolve(Bits& bits, Layer<std::uint8_t>& coverage) {
    HWY_DYNAMIC_DISPATCH(storeBits)(bits, coverage);
}

} // namespace hachure
#endif
