#pragma once

#include "scene/mesh.hpp"
#include "scene/ray.hpp"
#include "trace/accel/hit.hpp"
#include "trace/accel/triangle_bvh.hpp"

#include <memory>
#include <span>
#include <vector>

namespace hachure {

/// The bounds and radiance of the triangles that use one emissive material of a mesh.
struct EmissivePart {
    Bounds3 box;
    Rgb emission{0};
};

/// A triangle mesh prepared for ray tracing, with the materials and attributes of its hits.
class MeshShape {
public:
    explicit MeshShape(std::shared_ptr<const Mesh> mesh);

    /// Returns true and writes `hit` if the ray hits the mesh before `maxDistance`.
    bool intersect(const Ray& ray, double maxDistance, Hit& hit) const;
    /// Returns whether the ray hits any triangle before `maxDistance`.
    [[nodiscard]] bool occludes(const Ray& ray, double maxDistance) const;

    /// Expands a TriangleHit into a full Hit, with its material, colour and shading normal.
    void expand(const Ray& ray, const TriangleHit& found, Hit& hit) const;

    [[nodiscard]] const TriangleBvh& triangles() const { return triangles_; }
    [[nodiscard]] std::span<const MeshMaterial> materials() const { return mesh_->materials; }
    /// Returns whether none of the mesh's own materials is transparent.
    [[nodiscard]] bool opaque() const { return opaque_; }
    [[nodiscard]] const std::vector<EmissivePart>& emissiveParts() const { return emissiveParts_; }

private:
    std::shared_ptr<const Mesh> mesh_;
    TriangleBvh triangles_;
    bool opaque_ = true;
    std::vector<EmissivePart> emissiveParts_;
};

} // namespace hachure
