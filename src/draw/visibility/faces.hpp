#pragma once

#include "draw/model/model.hpp"
#include "draw/visibility/lens.hpp"

#include <ranges>

namespace hachure::hidden_lines {

/// An anticlockwise triangle on the grid. The masks have bit k for side k.
struct Face {
    std::array<Int2, 3> corners;
    double depth; ///< At the first corner.
    Vec2 gradient;
    float precision; ///< Its part's.
    float obliquity; ///< Turns a shift of its plane into one of depth; in perspective, a relative
                     ///< one.
    Index facet;
    std::uint8_t sources; ///< Two bits a side: the facet's side, or 3 if clipping made it.
    std::uint8_t inked;   ///< Silhouettes, borders and creases.
    std::uint8_t open;    ///< No face carries on beyond the side.
    bool bare : 1; ///< It has a side that is open, and not because the surface folds over there.
    bool back
        : 1; ///< Its shell, wound one way, turns it from the eye. Only open sides change that.
    bool wire : 1; ///< A hair's breadth that stands for one inked side of an edge-on facet.

    [[nodiscard]] double depthAt(Vec2 point) const {
        return depth + glm::dot(gradient, point - Vec2(corners[0]));
    }
    [[nodiscard]] double slope() const { return std::abs(gradient.x) + std::abs(gradient.y); }
    [[nodiscard]] Line line(int side) const {
        return lineThrough(corners[side], corners[nextCorner(side)]);
    }
    [[nodiscard]] std::array<Side, 3> sides() const {
        return {{{line(0), corners[0]}, {line(1), corners[1]}, {line(2), corners[2]}}};
    }
    [[nodiscard]] Rect box() const {
        return {glm::min(corners[0], glm::min(corners[1], corners[2])),
                glm::max(corners[0], glm::max(corners[1], corners[2]))};
    }
    [[nodiscard]] std::optional<int> source(int side) const {
        const int code = sources >> (2 * side) & 3;
        return code == 3 ? std::nullopt : std::optional(code);
    }
    [[nodiscard]] bool isInked(int side) const { return (inked >> side & 1) != 0; }
    [[nodiscard]] unsigned sidesSharedWith(const Face& other) const {
        unsigned shared = 0;
        for (int k = 0; k < 3; ++k)
            shared |= unsigned{std::ranges::contains(other.corners, corners[k])} << k;
        return shared & (shared >> 1 | shared << 2);
    }

    /// The point is moved a hair east and less still north, so that it lies on no side.
    [[nodiscard]] bool covers(Int2 point) const {
        std::int64_t signs = 0;
        for (int side = 0; side < 3; ++side) {
            const Line own = line(side);
            signs |= own.at(point) - ((own.a != 0 ? own.a : own.b) < 0 ? 1 : 0);
        }
        return signs >= 0;
    }
};

/// A model seen through a lens. Faces are in the order of their facets.
struct Faces {
    Lens lens;
    Buffer<Face> all;
    Buffer<Index> firstOfFacet; ///< With one more at the end.

    [[nodiscard]] auto ofFacet(Index facet) const {
        return std::views::iota(firstOfFacet[facet], firstOfFacet[facet + 1]);
    }
};

struct Projecting {
    bool cullBacks = true; ///< Leave out the far side of closed shells that the eye is outside of.
    bool wires = true;
};

Faces project(const Model& model, const Lens& lens, Projecting how = {});

} // namespace hachure::hidden_lines
