#pragma once

#include "base/geometry.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace hachure {

/// A closed surface that nowhere passes through itself.
struct Facets {
    std::vector<Vec3> positions;
    std::vector<glm::uvec3> triangles;
    /// For each triangle, or empty. Triangles of one patch other than 0 never meet in a crease.
    std::vector<std::uint8_t> patches;
};

/// Which circles of radius 1 a shape has: none, those about z from z = 0 to 1, or a sphere's.
enum class Rounding : std::uint8_t { None, AboutZ, EveryWay };

/// A solid for a line drawing: the facets of a shape of unit size, moved and scaled. Solids that
/// differ only in `origin` and `size` share their facets.
struct Faceting {
    Facets (*unit)(int segments, double proportion); ///< With so many `segments` to a circle.
    Vec3 origin;
    Vec3 size;
    Rounding rounding = Rounding::None;
    double proportion = 0; ///< What scaling cannot give, such as how far a cone narrows.
};

/// A point of a profile, and the patch of the band that rises to it.
struct Latitude {
    double radius;
    double z;
    std::uint8_t patch;
};

/// Turns a profile, which starts and ends on the z axis, about that axis.
Facets lathe(std::span<const Latitude> profile, int segments);

} // namespace hachure
