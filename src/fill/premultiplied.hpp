#pragma once

#include "base/color.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

// Colours whose red, green and blue are multiplied by their alpha.
namespace hachure {

/// Each channel times `level` / 255, rounded, two channels at a time.
inline Rgba8 faded(Rgba8 color, std::uint32_t level) {
    const auto part = [&](std::uint32_t channels) {
        const std::uint32_t product = (channels & 0x00ff00ff) * level + 0x00800080;
        return (product + (product >> 8 & 0x00ff00ff)) & 0xff00ff00;
    };
    const auto bits = std::bit_cast<std::uint32_t>(color);
    return std::bit_cast<Rgba8>(part(bits) >> 8 | part(bits >> 8));
}

inline Rgba8 premultiplied(Rgba8 color) { return faded({color.r, color.g, color.b, 255}, color.a); }

inline Rgba8 straight(Rgba8 color) {
    if (color.a == 0) return transparent;
    const auto scaled = [&](int level) {
        return static_cast<std::uint8_t>(std::min((level * 255 + color.a / 2) / color.a, 255));
    };
    return {scaled(color.r), scaled(color.g), scaled(color.b), color.a};
}

inline Rgba8 premultipliedOver(Rgba8 ink, Rgba8 under) {
    return std::bit_cast<Rgba8>(std::bit_cast<std::uint32_t>(ink) +
                                std::bit_cast<std::uint32_t>(faded(under, 255 - ink.a)));
}

} // namespace hachure
