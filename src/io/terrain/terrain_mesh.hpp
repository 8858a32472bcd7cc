#pragma once

#include "scene/mesh.hpp"
#include "terrain/terrain.hpp"

namespace hachure {

/// Throws Error if a grid of this size is too small or too large to be a mesh.
void requireMeshable(Int2 size);

/// The terrain's triangles, facing up, with normals and with uvs that span it once. Samples
/// that no triangle uses are left out.
Mesh surfaceMesh(const Terrain& terrain);

/// The same on walls and a flat base: a closed solid, facing outward. `terrain` must have no voids.
Mesh solidMesh(const Terrain& terrain);

} // namespace hachure
