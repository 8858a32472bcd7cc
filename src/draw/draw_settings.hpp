#pragma once

#include "base/parameter.hpp"

#include <cstdint>
#include <optional>

namespace hachure {

enum class HiddenEdges : std::uint8_t { Off, Dashed };
enum class Shade : std::uint8_t { None, Hatch, Flat };

/// Which strokes a drawing of the scene has.
struct DrawSettings {
    bool edges = true; ///< Silhouettes, borders, creases and the lines where faces pierce.
    double crease = 30;
    HiddenEdges hidden = HiddenEdges::Off;

    Shade shade = Shade::None;
    bool shadows = false;
    bool ground = false;     ///< Catch shadows on unseen level ground beneath everything.
    double angle = 45;       ///< Of the hatching, anticlockwise.
    double spacing = 0.8;    ///< Between the densest hatch lines, in millimetres.
    std::optional<Vec2> sun; ///< Azimuth clockwise from north, and elevation. Unset: the scene's.

    bool contours = false;
    bool ridgelines = true;
    bool hachures = false;
    std::optional<double> interval; ///< Between contours, in the terrain's stored heights.
    int ridgelineCount = 100;
    std::optional<int> detail; ///< Terrain samples a side.
    double exaggeration = 1;   ///< Of terrain's heights. sceneToDraw() applies it.

    bool operator==(const DrawSettings&) const = default;
};

Parameters parameters(DrawSettings& settings);

} // namespace hachure
