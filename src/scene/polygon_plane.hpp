#pragma once

#include "scene/object.hpp"

namespace hachure {

/// The plane of its outer ring. The normal is zero if the ring has no area.
Plane planeOf(const Polygon& polygon);

/// How far its points stray from that plane, as a share of its size.
double warpOf(const Polygon& polygon);

} // namespace hachure
