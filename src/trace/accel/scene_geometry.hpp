#pragma once

#include "scene/scene.hpp"
#include "trace/accel/bounding_volume.hpp"
#include "trace/accel/bvh.hpp"
#include "trace/accel/instancing.hpp"
#include "trace/accel/mesh_shape.hpp"
#include "trace/accel/shapes.hpp"

#include <map>
#include <memory>
#include <variant>
#include <vector>

namespace hachure {

struct Aggregate;
struct Primitive;

/// Primitives that are each repeated under many transforms.
struct InstancedPrimitive {
    std::vector<std::shared_ptr<const Primitive>> prototypes; ///< There is one for each list.
    std::shared_ptr<const InstanceSet> placements;
};

/// A scene object prepared for ray tracing: a shape with its bounds, transform and material.
struct Primitive {
    using ShapeVariant =
        std::variant<Solid, Plane, std::shared_ptr<const PolygonShape>,
                     std::shared_ptr<const MeshShape>, std::shared_ptr<const TerrainShape>,
                     std::shared_ptr<const Aggregate>, InstancedPrimitive>;

    BoundingVolume volume;    ///< The bounds, in the parent's space.
    int objectIndex = 0;      ///< The index in the parent's list of objects.
    int material = Hit::none; ///< The index of its named material, if it has one.
    ShapeVariant shape;
    std::optional<ObjectSpace> frame; ///< It is unset for the identity transform.
    const Object* source = nullptr;   ///< The object that this was built from.

    [[nodiscard]] Mat4 objectToWorld(const Mat4& parentToWorld) const {
        return frame ? parentToWorld * frame->toParent() : parentToWorld;
    }
    /// Returns whether the shape consists of other primitives.
    [[nodiscard]] bool hasChildren() const {
        return std::holds_alternative<std::shared_ptr<const Aggregate>>(shape) ||
               std::holds_alternative<InstancedPrimitive>(shape);
    }
};

/// The primitives of a group or of the whole scene, with a BVH if there are enough of them.
struct Aggregate {
    std::vector<Primitive> primitives; ///< Those in the BVH come first, in its order.
    int bvhCount = 0;                  ///< The number of primitives in the BVH.
    Bvh bvh;
};

/// The structures that are slow to build, keyed by the address of their source data. A later scene
/// that shares the data reuses them.
struct GeometryCache {
    std::map<const Mesh*, std::shared_ptr<const MeshShape>> meshes;
    std::map<const Terrain*, std::shared_ptr<TerrainShape>> terrains;
    /// A set is entered under each of its lists.
    std::multimap<const std::vector<Transform>*, std::shared_ptr<const InstanceSet>> placements;
};

/// The acceleration structure of a whole scene. It refers to materials only by index, so editing a
/// material or a light does not rebuild it.
struct SceneGeometry {
    /// Primitive::source points into these.
    std::shared_ptr<const std::vector<Object>> objects;
    std::vector<std::string> materialNames;
    /// Top-level terrains, which are traced first and in batches.
    std::vector<Primitive> terrains;
    Aggregate rest; ///< All other top-level primitives.
    GeometryCache cache;
};

/// Builds the geometry of `objects`, reusing whatever `previous` holds. `materialNames` must be
/// sorted.
SceneGeometry buildSceneGeometry(std::shared_ptr<const std::vector<Object>> objects,
                                 std::vector<std::string> materialNames,
                                 const GeometryCache& previous);

/// Returns the box around everything that has bounds.
Bounds3 finiteBounds(const SceneGeometry& geometry);

/// Visits a primitive and returns whether to descend into its children. `toWorld` transforms the
/// space of its bounding volume, and `material` is its own or the inherited one.
using PrimitiveVisitor =
    FunctionRef<bool(const Primitive& primitive, const Mat4& toWorld, int material)>;

/// Visits the primitives depth first, with at most `maxInstances` instances of each prototype.
void visitPrimitives(const SceneGeometry& geometry, int maxInstances, PrimitiveVisitor visit);

} // namespace hachure
