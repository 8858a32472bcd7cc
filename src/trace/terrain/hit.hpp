#pragma once

#include "base/geometry.hpp"

#include <cstdint>

namespace hachure {

struct TerrainHit {
    static constexpr std::int32_t none = -1;

    double distance = infinity;
    /// Twice the index of the cell's south-west sample, plus 1 for its north-western triangle.
    std::int32_t triangle = none;
    /// The triangle's prism has these faces. All but the top are seen only at the solid's rim.
    enum class Face : std::int32_t { Top, Base, West, East, South, North, Diagonal } face{};

    [[nodiscard]] bool found() const { return triangle != none; }
};

struct TerrainSurface {
    Vec3 point{0};        ///< On the face, to double precision.
    Vec3 normal{0};       ///< The face's own: of unit length, and out of the solid.
    Vec3 smoothNormal{0}; ///< Interpolated between the samples; `normal` on sides and base.
    double clearance = 0; ///< A ray that starts this far off along ±normal is clear of the face.
};

} // namespace hachure
