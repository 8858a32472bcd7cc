#pragma once

#include "terrain/terrain.hpp"

#include <cstdint>
#include <optional>
#include <string_view>

namespace hachure {

/// Heights in 16 bits.
struct Levels {
    Grid<std::uint16_t> grid;
    Vec2 range{0, 65535};                   ///< The stored heights that 0 and 65535 stand for.
    std::optional<std::uint16_t> voidLevel; ///< Set if there are voids. No real height has it.
};

/// What a float GeoTIFF or EXR that holds levels gives as its unit, so that they come back as
/// levels. Empty for metres.
const char* unitName(HeightUnit unit);

/// Metres for any other name.
HeightUnit unitNamed(std::string_view name);

/// 255 or 65535 for levels, and 1 for floats, which files without units keep between 0 and 1.
double fullScale(HeightUnit unit);

/// 0 to full scale for levels that still fit it, and otherwise the lowest and highest heights.
Vec2 levelRange(const Terrain& terrain);

/// `range` must hold all the heights. It grows by a level if voids need one for themselves.
Levels toLevels(const Heights& heights, Vec2 range);

} // namespace hachure
