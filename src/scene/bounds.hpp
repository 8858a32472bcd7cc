#pragma once

#include "scene/object.hpp"

#include <span>

// Planes are endless and count for nothing here, as does a terrain that is not bound yet. The
// result is empty if nothing is left. Each call reads every vertex and height.
namespace hachure {

/// The box of the geometry after any affine map. It is exact, except that a tilted terrain and
/// instances may get a little more.
Bounds3 bounds(const Geometry& geometry, const Mat4& map = Mat4(1));

/// In the parent's coordinates, and then through `map`.
Bounds3 bounds(const Object& object, const Mat4& map = Mat4(1));

/// For a scene, pass its objects.
Bounds3 bounds(std::span<const Object> objects, const Mat4& map = Mat4(1));

inline bool isEndless(const Object& object) { return holds<Plane>(object); }

} // namespace hachure
