#pragma once

#include "scene/mesh.hpp"

namespace hachure {

/// Gives every vertex a normal, merges equal vertices and drops unused ones. A vertex keeps a
/// normal of its own unless that is zero. Otherwise it gets the mean of the faces around its
/// position that lie within 40° of its own face, so that sharper edges stay sharp.
void smoothNormals(Mesh& mesh);

} // namespace hachure
