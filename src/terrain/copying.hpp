#pragma once

#include "terrain/terrain.hpp"

// Copies made on all threads, since most of the time goes into first touching the new memory.
namespace hachure {

Heights copyOf(const Heights& heights, Rect part);
inline Heights copyOf(const Heights& heights) { return copyOf(heights, heights.rect()); }
inline Terrain copyOf(const Terrain& terrain) { return {copyOf(terrain.heights), terrain.frame}; }

} // namespace hachure
