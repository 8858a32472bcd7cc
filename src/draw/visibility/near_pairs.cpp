#include "draw/visibility/near_pairs.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/visibility/near_pairs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hachure::hidden_lines::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// `columns` are the low and high ends along each of three axes. Returns how many pairs it wrote.
std::size_t listNear(const float* columns, std::size_t stride, std::size_t count,
                     const Entry& wanted, std::uint32_t firstPair, Pair* out) {
    const hn::CappedTag<float, 16> d;
    const hn::RebindToUnsigned<decltype(d)> words;
    const auto west = hn::Set(d, static_cast<float>(wanted.box.min.x));
    const auto east = hn::Set(d, static_cast<float>(wanted.box.max.x));
    const auto south = hn::Set(d, static_cast<float>(wanted.box.min.y));
    const auto north = hn::Set(d, static_cast<float>(wanted.box.max.y));
    const auto nearest = hn::Set(d, wanted.nearest);
    const auto farthest = hn::Set(d, wanted.farthest);
    std::size_t found = 0;
    for (std::size_t first = 0; first < count; first += hn::Lanes(d)) {
        const auto meets = [&](std::size_t axis, auto low, auto high) HWY_ATTR {
            const float* lows = columns + 2 * axis * stride + first;
            return hn::And(hn::Le(hn::Load(d, lows), high),
                           hn::Ge(hn::Load(d, lows + stride), low));
        };
        const auto near =
            hn::And(hn::And(meets(0, west, east), meets(1, south, north)),
                    hn::And(meets(2, nearest, farthest), hn::FirstN(d, count - first)));
        const auto pairs =
            hn::Compress(hn::Iota(words, firstPair + first), hn::RebindMask(words, near));
        hn::StoreU(pairs, words, reinterpret_cast<std::uint32_t*>(out + found));
        found += hn::CountTrue(d, near);
    }
    return found;
}

} // namespace hachure::hidden_lines::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hachure::hidden_lines {

static_assert(std::endian::native == std::endian::little, "counting up changes a pair's first");

HWY_EXPORT(listNear);

// Rounding to floats can only make boxes touch that did not.
void NearPairs::searchAmong(std::span<const Entry* const> entries) {
    const std::size_t stride = stride_ = (entries.size() + 15) / 16 * 16;
    columns_.resize(6 * stride);
    for (std::size_t i = 0; i < stride; ++i) {
        const Entry& entry = *entries[std::min(i, entries.size() - 1)];
        float* const cell = &columns_[i];
        cell[0] = static_cast<float>(entry.box.min.x);
        cell[stride] = static_cast<float>(entry.box.max.x);
        cell[2 * stride] = static_cast<float>(entry.box.min.y);
        cell[3 * stride] = static_cast<float>(entry.box.max.y);
        cell[4 * stride] = entry.nearest;
        cell[5 * stride] = entry.farthest;
    }
    clear();
}

void NearPairs::add(const Entry& wanted, std::uint16_t name, std::size_t count) {
    if (pairs_.size() < size_ + stride_) pairs_.resize(2 * (size_ + stride_));
    size_ +=
        HWY_DYNAMIC_DISPATCH(listNear)(columns_.data(), stride_, count, wanted,
                                       std::bit_cast<std::uint32_t>(Pair{0, name}), &pairs_[size_]);
}

} // namespace hachure::hidden_lines
#endif
