#pragma once

#include "base/geometry.hpp"
#include "base/parameter.hpp"

#include <optional>

namespace hachure {

struct Ray {
    Vec3 origin{0};
    Vec3 direction{0, 0, -1}; ///< Of unit length.

    [[nodiscard]] Vec3 at(double distance) const { return origin + distance * direction; }
};

/// Up is +z, or +y when it looks along z.
struct Camera {
    Vec3 eye{0, -6, 2};
    Vec3 target{0, 0, 1};
    double fov = 40;             ///< Vertical, in degrees.
    std::optional<double> ortho; ///< The height of an orthographic view, in world units.

    bool operator==(const Camera&) const = default;
};

Parameters parameters(Camera& camera);

/// A camera with a picture. Picture coordinates run from its lower-left corner to `size`.
/// Nothing behind the plane through the eye is seen, in an orthographic view too.
struct Projection {
    Projection(const Camera& camera, Vec2 pictureSize);

    [[nodiscard]] Ray ray(Vec2 pixel) const;

    /// Along right, up and forward from the eye.
    [[nodiscard]] Vec3 toView(Vec3 point) const;

    /// Nothing for a point behind the eye.
    [[nodiscard]] std::optional<Vec2> toPixel(Vec3 point) const;

    /// In world units, at this distance from the eye.
    [[nodiscard]] double pixelSizeAt(double distance) const {
        return pixelSize * (orthographic ? 1 : distance);
    }

    Vec3 eye;
    Vec3 forward;
    Vec3 right;
    Vec3 up;
    Vec2 size;
    bool orthographic;
    double pixelSize; ///< In world units; in perspective, at a distance of 1.
};

} // namespace hachure
