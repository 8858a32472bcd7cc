#pragma once

#include "draw/visibility/face_maker.hpp"

namespace hachure::hidden_lines {

enum class Fate : std::uint8_t { Unseen, EdgeOn, Whole, Clipped };

/// How a facet stands to the eye.
struct Aspect {
    Fate fate;
    std::int8_t facing; ///< 1 if the normal points toward the eye, -1 if away, 0 if edge-on.
    bool back;          ///< As for a Face.
    float obliquity;

    [[nodiscard]] bool drawn() const { return fate == Fate::Whole || fate == Fate::Clipped; }
};

/// A model through a lens, before any facet has looked at its neighbours.
struct Outlook {
    Buffer<GridVertex> vertices; ///< Of those that fall on the grid.
    Buffer<Aspect> aspects;
    std::vector<float> precisions; ///< For each part, with the rounding of the eye's own place.
};

Outlook outlookOn(const Model& model, const Lens& lens, bool cullBacks);

} // namespace hachure::hidden_lines
