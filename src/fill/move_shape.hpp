#pragma once

#include "fill/shape.hpp"

namespace hachure {

/// Gives the shape contours of its own, with every vertex replaced by what `move` makes of it.
inline void moveShape(Shape& shape, FunctionRef<Vec2(Vec2)> move) {
    Contours contours = *shape.contours;
    movePoints(contours, move);
    shape.contours = std::make_shared<const Contours>(std::move(contours));
}

} // namespace hachure
