#pragma once

#include "base/color.hpp"
#include "base/geometry.hpp"
#include "scene/camera.hpp"
#include "scene/material.hpp"
#include "scene/stretch.hpp"

namespace hachure {

/// Distances that differ by less than this share count as equal, and the later object wins.
constexpr double tieShare = 0x1p-42;

/// A bound on what double rounding does to a hit, as a share of the magnitudes that went into it.
constexpr double roundingShare = 0x1p-38;

/// A ray's meeting with a surface, in the ray's own coordinates.
struct Hit {
    static constexpr int none = -1;

    double distance = infinity;
    Vec3 normal{0};       ///< The flat surface's, of unit length; outward on a solid.
    Vec3f smooth{0};      ///< For shading, on the side of `normal`; zero if there is no other.
    Rgb tint{1};          ///< Texture, vertex or ground colour. A named material does without.
    double clearance = 0; ///< A ray that starts this far off the surface cannot hit it by mistake.
    double bulge = 0;     ///< How far along `normal` the smooth surface lies from the flat one.
    const Material* ownMaterial = nullptr;
    int material = none; ///< The innermost named material's place in the scene's table.
    int object = none;   ///< An index into the scene's objects.
    bool solid = false;  ///< Whether `normal` tells inside from outside.

    [[nodiscard]] bool found() const { return object != none; }

    [[nodiscard]] Vec3 facing(const Ray& ray) const {
        return glm::dot(normal, ray.direction) > 0 ? -normal : normal;
    }

    /// Makes it ready for a search up to `reach`.
    void forget(double reach) {
        distance = reach;
        object = none;
    }

    /// The rest of the ray, from just beyond the surface.
    [[nodiscard]] Ray onward(const Ray& ray) const {
        return {ray.at(distance) - clearance * facing(ray), ray.direction};
    }
};

} // namespace hachure
