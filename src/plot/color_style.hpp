#pragma once

#include "base/color.hpp"
#include "plot/plot_settings.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace hachure {

/// The hatching of one pen.
struct ColorStyle {
    Rgba8 color = black;
    double angle = 0;   ///< Degrees, anticlockwise.
    double spacing = 1; ///< Millimetres.

    bool operator==(const ColorStyle&) const = default;
};

/// Ink is opaque, so colours that differ only in alpha share a pen.
constexpr Rgba8 penFor(Rgba8 color) { return {color.r, color.g, color.b, 255}; }

/// Throws UsageError for a style that is not `COLOUR:ANGLE:SPACING`.
std::vector<ColorStyle> colorStyles(const Pens& pens);

/// The last one given for the pen of `color`.
std::optional<ColorStyle> styleFor(const std::vector<ColorStyle>& styles, Rgba8 color);

/// Where no pen among `colors` is just that of a style, but the style gives the name by which some
/// are labelled, it is applied to those. Returns the styles that then still match none.
std::vector<std::string> matchStylesByName(Pens& pens, std::span<const Rgba8> colors);

/// In place of any earlier style for its colour.
void setColorStyle(Pens& pens, const ColorStyle& style);

} // namespace hachure
