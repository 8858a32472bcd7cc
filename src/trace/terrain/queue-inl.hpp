// Rays on their way over a terrain, field by field, so that a vector holds one field of many rays.
#if defined(HACHURE_TERRAIN_QUEUE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HACHURE_TERRAIN_QUEUE_INL
#undef HACHURE_TERRAIN_QUEUE_INL
#else
#define HACHURE_TERRAIN_QUEUE_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>
#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE::lanewise {
namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 16>;
using IntTag = hn::RebindToSigned<FloatTag>;
using DoubleTag = hn::Repartition<double, FloatTag>;
using Doubles = hn::Vec<DoubleTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<IntTag>;
constexpr FloatTag df;
constexpr IntTag di;
constexpr DoubleTag dd;
constexpr int lanes = hn::MaxLanes(df);

HWY_INLINE Floats all(float value) { return hn::Set(df, value); }
HWY_INLINE Ints all(int value) { return hn::Set(di, value); }
HWY_INLINE Mask less(Floats a, Floats b) { return hn::RebindMask(di, hn::Lt(a, b)); }
HWY_INLINE Floats pick(Mask mask, Floats yes, Floats no) {
    return hn::IfThenElse(hn::RebindMask(df, mask), yes, no);
}
HWY_INLINE Ints pick(Mask mask, Ints yes, Ints no) { return hn::IfThenElse(mask, yes, no); }

// A ray that heads west or south is mirrored along that axis, where cell c becomes ~c. So cells
// only ever count up. Positions are measured from the ray's first cell, where floats are finest.
//
// At the parameter T, which runs from 0 to End, a ray is at (X, Y, Z) + T * Speed. Pace is the
// inverse of Speed. It is known to hit nothing after Stop.
enum class Whole : std::uint8_t { Id, State, CellX, CellY, FirstX, FirstY };
enum class Real : std::uint8_t {
    T = 6,
    End,
    Stop,
    X,
    Y,
    Z,
    SpeedX,
    SpeedY,
    SpeedZ,
    PaceX,
    PaceY,
    PaceZ
};
constexpr int fields = 18;

/// A state above these is the level of the pyramid that the ray is to test next.
namespace state {
constexpr int inCells = 1;
constexpr int missed = 0;
constexpr int hitSouthEast = -1;
constexpr int hitNorthWest = -2;
constexpr int unusual = -3; ///< At a void or a wall, or under the ground.
} // namespace state

/// As many rays as a vector has lanes.
struct RayLanes {
    std::int32_t* words;

    [[nodiscard]] HWY_INLINE Ints operator[](Whole field) const { return load(int(field)); }
    [[nodiscard]] HWY_INLINE Floats operator[](Real field) const {
        return hn::BitCast(df, load(int(field)));
    }
    HWY_INLINE void set(Whole field, Ints value) const { store(int(field), value); }
    HWY_INLINE void set(Real field, Floats value) const {
        store(int(field), hn::BitCast(di, value));
    }
    [[nodiscard]] HWY_INLINE Ints load(int field) const {
        return hn::LoadU(di, words + field * stride);
    }
    HWY_INLINE void store(int field, Ints value) const {
        hn::StoreU(value, di, words + field * stride);
    }

    /// Rays under way at one time: enough to hide the wait for memory, and few enough for the
    /// cache.
    static constexpr int capacity = 256;
    static constexpr int stride = capacity + 48;
};

template <class T>
struct alignas(64) PerRay : std::array<T, RayLanes::stride> {};

HWY_INLINE Ints unmirrored(Ints cell, Ints first) { return cell ^ hn::BroadcastSignBit(first); }

HWY_INLINE Ints capped(Ints index, int last) {
    const hn::RebindToUnsigned<IntTag> du;
    return hn::BitCast(di, hn::Min(hn::BitCast(du, index), hn::Set(du, last)));
}

/// Reads memory in a plain loop of its own, which keeps many cache misses in flight and needs no
/// gather instruction.
template <class T>
HWY_INLINE void fetch(const float* from, const PerRay<std::int32_t>& indices, int count,
                      PerRay<T>& to) {
    for (int i = 0; i < count; i += lanes) {
        HWY_UNROLL(16)
        for (int ray = i; ray < i + lanes; ++ray)
            std::memcpy(&to[ray], from + indices[ray], sizeof(T));
    }
}

/// Moves the chosen lanes to the front, for any number of vectors.
struct Packing {
    HWY_INLINE explicit Packing(Mask chosen)
        : order(hn::IndicesFromVec(di, hn::Compress(hn::Iota(di, 0), chosen))),
          count(static_cast<int>(hn::CountTrue(di, chosen))) {}

    HWY_INLINE Ints operator()(Ints values) const { return hn::TableLookupLanes(values, order); }

    decltype(hn::IndicesFromVec(di, Ints())) order;
    int count;
};

struct Queue {
    alignas(64) std::array<std::int32_t, fields * RayLanes::stride> words{};
    int count = 0;

    [[nodiscard]] HWY_INLINE RayLanes at(int position) { return {words.data() + position}; }

    /// Copies the chosen rays to the end. The group may lie in this queue, at or past its end.
    HWY_INLINE void append(RayLanes from, Mask chosen) {
        if (hn::AllFalse(di, chosen)) return;
        const RayLanes to = at(count);
        if (from.words == to.words && hn::AllTrue(di, chosen)) {
            count += lanes;
            return;
        }
        const Packing packed(chosen);
        HWY_UNROLL(18)
        for (int field = 0; field < fields; ++field) {
            to.store(field, packed(from.load(field)));
        }
        count += packed.count;
    }

    /// Puts the lanes after the last ray to rest.
    HWY_INLINE void seal() { at(count).set(Whole::State, all(state::missed)); }
};

} // namespace hachure::HWY_NAMESPACE::lanewise
HWY_AFTER_NAMESPACE();

#endif
