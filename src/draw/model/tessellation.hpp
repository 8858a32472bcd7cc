#pragma once

#include "draw/model/surface.hpp"
#include "scene/mesh.hpp"
#include "scene/object.hpp"
#include "terrain/terrain.hpp"

// Each returns a stitched surface.
namespace hachure::hidden_lines {

Surface solidSurface(Facets facets);
Surface unitSquare(); ///< From -1 to 1, at z = 0.
Surface polygonSurface(const Polygon& polygon);

/// Keeps the order of the triangles.
Surface meshSurface(const Mesh& mesh);

/// The solid down to `base`. It begins with the two triangles of each cell, row by row, the
/// south-eastern one first; those with a void corner are Absent.
Surface terrainSurface(const Terrain& terrain, double base);

} // namespace hachure::hidden_lines
