#pragma once

#include "base/geometry.hpp"

#include <memory>
#include <optional>

class OGRCoordinateTransformation;
class OGRSpatialReference;

namespace hachure {

/// Takes points from one projection to another, and knows where that can be trusted.
class Reprojection {
public:
    /// Throws Error if there is no way between the two.
    Reprojection(const OGRSpatialReference& from, const OGRSpatialReference& to);
    ~Reprojection();
    Reprojection(const Reprojection&) = delete;
    Reprojection& operator=(const Reprojection&) = delete;

    /// Nothing for a point that has no place there.
    std::optional<Vec2> operator()(Vec2 point) const;

    /// Whether the points that it takes are longitudes and latitudes.
    [[nodiscard]] bool takesDegrees() const { return degrees_; }

    /// The box of the points that land on `footprint`, with room to spare; empty if none do.
    [[nodiscard]] Bounds2 surroundings(const Bounds2& footprint) const;

    /// `box` grown to hold as much of `wanted` as moves in one piece.
    [[nodiscard]] Bounds2 widened(Bounds2 box, const Bounds2& wanted) const;

private:
    [[nodiscard]] bool holdsOver(const Bounds2& box) const;

    std::unique_ptr<OGRCoordinateTransformation> forth_;
    std::unique_ptr<OGRCoordinateTransformation> back_;
    bool degrees_;
};

} // namespace hachure
