#pragma once

#include "base/color.hpp"
#include "fill/bit_mask.hpp"
#include "terrain/terrain.hpp"

#include <vector>

namespace hachure {

/// The samples below a level that are joined to a seed by their sides. Voids hold it back.
struct Water {
    Int2 seed{0};
    double level = 0; ///< A stored height.
    BitMask samples;
    Rect bounds; ///< Empty if the seed is dry.
};

/// `seed` is a point of the world.
Water flood(const Terrain& terrain, Vec2 seed, double level);

/// Whether that water would reach the border of the map. It floods no further than it must to tell.
bool spills(const Terrain& terrain, Vec2 seed, double level);

/// The highest level at which water from `seed` does not spill, to a 4,000th of the range of
/// heights; nothing if the place drains. A good `guess` shortens the search but does not sway it.
std::optional<double> brimLevel(const Terrain& terrain, Vec2 seed,
                                std::optional<double> guess = {});

/// Whether flood() would give other samples now that the heights in `changed` are new.
bool shoreMoved(const Water& water, const Heights& heights, Rect changed);

/// A rectangle around the samples where two waters on one terrain differ in depth.
Rect differenceBetween(const Water& first, const Water& second);

/// Whether one of the four samples around a point of the world is under this water.
bool reaches(const Water& water, const Terrain& terrain, Vec2 point);

/// In world units. Each sample stands for one cell.
struct WaterFigures {
    double area = 0;
    double volume = 0;
    double depth = 0; ///< At the deepest.
};

WaterFigures measure(const Water& water, const Terrain& terrain);

/// Even-odd rings in sample coordinates around the cells that have a wet corner. They run through
/// dry samples, so the edge of a surface with this outline is buried in the shore.
std::vector<Ring> outlineOf(const Water& water);

/// Over relief that paintRelief() left in `area`.
void paintWater(Picture& picture, Rect area, const Sheet& view, const Terrain& terrain,
                const Water& water);

} // namespace hachure
