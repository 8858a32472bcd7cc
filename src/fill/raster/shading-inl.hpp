// Blending a vector of pixels. Highway includes this once for each instruction set.
#if defined(HACHURE_SHADING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HACHURE_SHADING_INL
#undef HACHURE_SHADING_INL
#else
#define HACHURE_SHADING_INL
#endif

#include "fill/raster/resolve.hpp"

#include <hwy/highway.h>

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<std::uint32_t, widestVector>;
using Halves = hn::Repartition<std::int16_t, Words>;
using Bytes = hn::Rebind<std::uint8_t, Words>;
using Pixels = hn::Vec<Words>;
constexpr Words words;
constexpr Halves halves;
constexpr int lanes = hn::MaxLanes(words);

/// For each pixel, twice over, a number from 0 to `whole`.
using Shares = hn::Vec<Halves>;
constexpr std::int16_t whole = 0x7fff;

constexpr std::uint32_t wholeWord = (1U << widestVector) - 1;

/// Red and blue, and green and alpha.
HWY_INLINE hn::Vec<Halves> even(Pixels pixels) {
    return hn::And(hn::BitCast(halves, pixels), hn::Set(halves, 255));
}
HWY_INLINE hn::Vec<Halves> odd(Pixels pixels) {
    return hn::BitCast(halves,
                       hn::ShiftRight<8>(hn::BitCast(hn::RebindToUnsigned<Halves>(), pixels)));
}

/// Channels move by whole steps that stay in range, so adding those never carries between them.
HWY_INLINE Pixels mixed(Pixels under, Pixels over, Shares share) {
    const auto evenStep = hn::MulFixedPoint15(hn::Sub(even(over), even(under)), share);
    const auto oddStep = hn::MulFixedPoint15(hn::Sub(odd(over), odd(under)), share);
    return hn::BitCast(
        words, hn::Add(hn::Add(hn::BitCast(halves, under), evenStep), hn::ShiftLeft<8>(oddStep)));
}

/// An Ink, with what it has no use for compiled away.
template <bool Opaque, bool Patterned, bool Hiding>
class Shader {
public:
    explicit Shader(const Ink& ink)
        : ink_(ink), color_(hn::Set(words, std::bit_cast<std::uint32_t>(
                                               Rgba8{ink.color.r, ink.color.g, ink.color.b, 255}))),
          alpha_(hn::Set(halves, static_cast<std::int16_t>(ink.color.a * whole / 255))) {}

    /// Later calls count pixels from here.
    HWY_INLINE void moveTo(int x, int y) {
        if constexpr (Patterned) pattern_ = ink_.pattern->at(x, y);
        if constexpr (Hiding)
            backdrop_ = reinterpret_cast<const std::uint32_t*>(ink_.backdrop->at(x, y));
    }

    [[nodiscard]] HWY_INLINE Pixels covered(int x, Pixels under) const {
        if constexpr (Opaque) return color_;
        if constexpr (Hiding) under = hn::LoadU(words, backdrop_ + x);
        return mixed(under, color_, strength(x));
    }

    [[nodiscard]] HWY_INLINE Pixels partly(int x, Pixels under, Shares share) const {
        if constexpr (Opaque || Hiding) return mixed(under, covered(x, under), share);
        return mixed(under, color_, hn::MulFixedPoint15(share, strength(x)));
    }

private:
    [[nodiscard]] HWY_INLINE Shares strength(int x) const {
        if constexpr (!Patterned) return alpha_;
        const auto levels = hn::DupEven(
            hn::BitCast(halves, hn::PromoteTo(words, hn::LoadU(Bytes(), pattern_ + x))));
        return hn::MulFixedPoint15(hn::Or(hn::ShiftLeft<7>(levels), hn::ShiftRight<1>(levels)),
                                   alpha_);
    }

    Ink ink_;
    Pixels color_;
    Shares alpha_;
    const std::uint8_t* pattern_ = nullptr;
    const std::uint32_t* backdrop_ = nullptr;
};

template <class Use>
HWY_INLINE void withShader(const Ink& ink, Use use) {
    if (ink.pattern != nullptr) {
        return ink.backdrop != nullptr ? use(Shader<false, true, true>(ink))
                                       : use(Shader<false, true, false>(ink));
    }
    if (ink.color.a == 255) return use(Shader<true, false, false>(ink));
    return ink.backdrop != nullptr ? use(Shader<false, false, true>(ink))
                                   : use(Shader<false, false, false>(ink));
}

/// Replaces a vector of pixels, of which only `room` may be in the picture's row.
template <class Change>
HWY_INLINE void update(std::uint32_t* pixels, int room, Change change) {
    if (HWY_LIKELY(room >= lanes)) {
        hn::StoreU(change(hn::LoadU(words, pixels)), words, pixels);
    } else if (room > 0) {
        hn::StoreN(change(hn::LoadN(words, pixels, room)), words, pixels, room);
    }
}

/// A shader on its way through a window of the target.
template <class Shade>
struct Brush {
    HWY_INLINE void beginRow(int y) {
        pixels = origin + static_cast<std::ptrdiff_t>(y) * (room + left);
        shader.moveTo(left, y);
    }
    Shade shader;
    int left;
    int room;
    std::uint32_t* origin;
    std::uint32_t* pixels = nullptr;
};

template <class Shade>
HWY_INLINE Brush<Shade> brushFor(const Shade& shader, Rect window, Picture& target) {
    const int left = alignedDown(window.min.x);
    return {shader, left, target.width() - left,
            reinterpret_cast<std::uint32_t*>(&target[left, 0])};
}

} // namespace hachure::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
