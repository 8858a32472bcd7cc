#pragma once

#include "base/geometry.hpp"

#include <optional>
#include <string_view>

namespace hachure::svg {

/// Takes (u, v) to origin + u·x + v·y.
struct Affine {
    Vec2 x{1, 0};
    Vec2 y{0, 1};
    Vec2 origin{0};

    [[nodiscard]] Vec2 direction(Vec2 vector) const { return vector.x * x + vector.y * y; }
    Vec2 operator()(Vec2 point) const { return origin + direction(point); }
    Affine operator*(const Affine& inner) const {
        return {direction(inner.x), direction(inner.y), (*this)(inner.origin)};
    }
    [[nodiscard]] Affine inverse() const;
};

inline Affine translation(Vec2 offset) { return {.origin = offset}; }
inline Affine scaling(Vec2 factors) { return {{factors.x, 0}, {0, factors.y}}; }
Affine rotation(double degrees);

/// An attribute or a flat CSS transform. Percentages are of `size`.
Affine parseTransform(std::string_view letters, Vec2 size);

/// A `transform-origin`, from the corner of a box of this size. Nothing if it is not understood.
std::optional<Vec2> parseOrigin(std::string_view letters, Vec2 size);

/// Nothing for an empty text.
std::optional<Bounds2> parseViewBox(std::string_view letters);

/// Puts `viewBox` into `viewport` as `preserveAspectRatio` says.
Affine fitViewBox(const Bounds2& viewBox, const Bounds2& viewport, std::string_view aspect);

} // namespace hachure::svg
