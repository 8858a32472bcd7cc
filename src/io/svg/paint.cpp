#include "io/svg/paint.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "io/svg/scanner.hpp"

#include <algorithm>
#include <cmath>

namespace hachure::svg {
namespace {

double opacityIn(std::string_view value, double otherwise) {
    const bool percent = value.ends_with('%');
    const std::optional<double> number =
        parseNumber(value.substr(0, value.size() - (percent ? 1 : 0)));
    return number ? std::clamp(percent ? *number / 100 : *number, 0.0, 1.0) : otherwise;
}

FillRule ruleIn(std::string_view value, FillRule otherwise) {
    if (value == "evenodd") return FillRule::EvenOdd;
    return value == "nonzero" ? FillRule::NonZero : otherwise;
}

/// Inkscape follows a colour with its value in a printer's profile.
std::optional<Rgba8> colorIn(std::string_view value) {
    if (value.empty()) return std::nullopt;
    return parseColor(trimmed(value.substr(0, value.find("icc-color"))));
}

/// The mean of its stops, or of those of the gradient that it links to.
std::optional<Rgba8> colorOfGradient(Element gradient, Source& source, const StyleSheet& styles,
                                     Warn warn) {
    for (int link = 0; gradient && link < limits::nesting; ++link) {
        Vec3 sum{0};
        double weight = 0;
        int stops = 0;
        for (const Element stop : gradient.children()) {
            source.spend(32);
            if (tagOf(stop) != "stop") continue;
            const Properties properties = styles.propertiesOf(stop);
            const Rgba8 color = colorIn(properties["stop-color"]).value_or(black);
            const double alpha = color.a * opacityIn(properties["stop-opacity"], 1);
            sum += alpha * Vec3(color.r, color.g, color.b);
            weight += alpha;
            ++stops;
        }
        if (stops > 1) warn("gradients are drawn as their mean colour");
        if (weight > 0) {
            const auto level = [](double mean) {
                return static_cast<std::uint8_t>(std::lround(mean));
            };
            sum /= weight;
            return Rgba8{level(sum.x), level(sum.y), level(sum.z), level(weight / stops)};
        }
        if (stops > 0) break;
        source.spend(32);
        gradient = source.linkedFrom(gradient);
    }
    return std::nullopt;
}

void applyPaint(Paint& paint, std::string_view value, Source& source, const StyleSheet& styles,
                Warn warn) {
    const auto set = [&](std::optional<Rgba8> color) { paint = {color, false, paint.opacity}; };
    if (value.starts_with("url(")) {
        const Element server = source.find(value);
        const std::optional<Rgba8> fallback = colorIn(value.substr(value.find(')') + 1));
        if (tagOf(server) == "pattern") {
            warn("patterns are drawn as a plain colour");
            set(fallback.value_or(Rgba8{128, 128, 128}));
        } else {
            set(server ? colorOfGradient(server, source, styles, warn) : fallback);
        }
    } else if (const std::string word = lowercase(value); word == "none") {
        set(std::nullopt);
    } else if (word == "currentcolor") {
        paint.current = true;
    } else if (const std::optional<Rgba8> color = colorIn(value)) {
        set(color);
    } else if (!value.empty()) {
        warn("some colours are not understood, and inherited ones are used");
    }
}

std::optional<Rgba8> seen(const Paint& paint, const Paints& paints) {
    std::optional<Rgba8> color = paint.current ? paints.currentColor : paint.color;
    if (!color) return std::nullopt;
    color->a = static_cast<std::uint8_t>(std::lround(color->a * paint.opacity * paints.opacity));
    return color->a > 0 ? color : std::nullopt;
}

} // namespace

std::optional<Rgba8> Paints::fillColor() const { return seen(fill, *this); }

std::optional<Rgba8> Paints::strokeColor() const {
    return strokeHasWidth ? seen(stroke, *this) : std::nullopt;
}

void applyProperties(Paints& paints, const Properties& properties, Source& source,
                     const StyleSheet& styles, Warn warn) {
    applyPaint(paints.fill, properties["fill"], source, styles, warn);
    applyPaint(paints.stroke, properties["stroke"], source, styles, warn);
    paints.fill.opacity = opacityIn(properties["fill-opacity"], paints.fill.opacity);
    paints.stroke.opacity = opacityIn(properties["stroke-opacity"], paints.stroke.opacity);
    paints.opacity *= opacityIn(properties["opacity"], 1);
    paints.currentColor = colorIn(properties["color"]).value_or(paints.currentColor);
    paints.fillRule = ruleIn(properties["fill-rule"], paints.fillRule);
    paints.clipRule = ruleIn(properties["clip-rule"], paints.clipRule);
    if (Scanner width(properties["stroke-width"]); width.atNumber()) {
        paints.strokeHasWidth = width.number() > 0;
    }
    if (const std::string_view visibility = properties["visibility"]; !visibility.empty()) {
        paints.visible = visibility != "hidden" && visibility != "collapse";
    }

    const auto has = [&](std::string_view name) {
        return !properties[name].empty() && properties[name] != "none";
    };
    if (has("filter")) warn("filters are not applied");
    if (has("clip-path") && !properties["clip-path"].starts_with("url(")) {
        warn("CSS shapes in clip-path are not applied; use a <clipPath>");
    }

    if (has("mask")) warn("masks are not applied");
    if (has("stroke-dasharray")) warn("dashed strokes are drawn whole");
    if (has("marker") || has("marker-start") || has("marker-mid") || has("marker-end")) {
        warn("markers are not drawn");
    }
}

} // namespace hachure::svg
