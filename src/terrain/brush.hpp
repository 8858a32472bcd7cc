#pragma once

#include "base/parameter.hpp"
#include "terrain/height_patch.hpp"
#include "terrain/smoothing.hpp"

#include <functional>
#include <optional>

namespace hachure {

struct BrushSettings {
    double radius = 32; ///< In cells.
    double strength = 0.5;
    double falloff = 0.8;        ///< The share of the radius over which the effect fades.
    std::optional<double> level; ///< To flatten to, as stored. Unset: where the stroke starts.
    double grain = 12;           ///< The size of the noise's bumps, in cells.

    /// In world units, so that the brush is round on oblong cells too.
    [[nodiscard]] double reach(const TerrainFrame& frame) const {
        return radius * std::min(frame.cell.x, frame.cell.y);
    }
    /// Of the way to the target in one tick. By default a sixth: at 60 ticks, ten passes a second.
    [[nodiscard]] double share() const { return strength * strength * 2 / 3; }

    bool operator==(const BrushSettings&) const = default;
};

Parameters parameters(BrushSettings& settings);

/// What a stroke does: each dab moves the land under it toward a target.
struct Brush {
    /// The target for `area`. `origin` holds the heights that the stroke found there.
    std::function<Heights(const Heights& heights, const HeightPatch& origin, Rect area)> target;
    double share = 1; ///< How much of the way the centre goes in one tick.
};

/// `sign` is 1 to raise and -1 to lower. The pace follows the radius, so hills keep their shape.
Brush raiseBrush(const Terrain& terrain, const BrushSettings& settings, int sign);
Brush flattenBrush(const BrushSettings& settings, double level);
Brush smoothBrush(const Terrain& terrain, const BrushSettings& settings, SmoothSettings smoothing);

/// An even slope between two points, given as world x and y and stored height, and level past them.
Brush rampBrush(const Terrain& terrain, Vec3 from, Vec3 to);

} // namespace hachure
