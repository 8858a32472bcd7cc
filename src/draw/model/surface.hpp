#pragma once

#include "base/geometry.hpp"
#include "draw/model/buffer.hpp"

#include <span>

namespace hachure::hidden_lines {

/// What rounding leaves of a coordinate that was computed in doubles, relative to its size.
constexpr double doublePrecision = 0x1p-48;

/// Side k of a triangle runs from its corner k to the next, and has the index 3 * triangle + k.
constexpr int nextCorner(int corner) { return corner == 2 ? 0 : corner + 1; }
constexpr int previousCorner(int corner) { return corner == 0 ? 2 : corner - 1; }

/// A triangle's place in its surface. In a closed shell its normal points Outward or Inward. In any
/// other, it is wound either as the shell's first triangle is, or is Turned.
enum class Shell : std::uint8_t { Absent, Open, Turned, Outward, Inward };

/// One kind of geometry as triangles, in its own coordinates.
struct Surface {
    Buffer<Vec3> positions;
    Buffer<glm::uvec3> triangles;
    /// For each triangle, or empty. Triangles of one patch other than 0 never meet in a crease.
    std::vector<std::uint8_t> patches;
    double precision = 0; ///< How far the input's rounding may have moved a vertex.

    // Set by stitch().
    Buffer<Index> twins; ///< For each side, the neighbour's along it, if there is exactly one.
    Buffer<std::uint8_t> flips; ///< Bit k: the neighbour at side k is wound the other way.
    Buffer<Shell> shells;
    Bounds3 bounds;
};

Bounds3 boundsOf(std::span<const Vec3> positions);

/// Finds neighbours and closed shells. Triangles that repeat a corner or an earlier triangle
/// become Absent.
void stitch(Surface& surface);

/// The same for triangles that may each have their own copy of a vertex.
void weldAndStitch(Surface& surface);

} // namespace hachure::hidden_lines
