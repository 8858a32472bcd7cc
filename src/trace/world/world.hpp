#pragma once

#include "scene/scene.hpp"
#include "trace/world/flat_polygon.hpp"
#include "trace/world/frame.hpp"
#include "trace/world/ground.hpp"
#include "trace/world/hierarchy.hpp"
#include "trace/world/mesh_tracer.hpp"
#include "trace/world/placements.hpp"
#include "trace/world/volume.hpp"

#include <map>
#include <memory>
#include <variant>
#include <vector>

namespace hachure {

struct Assembly;
struct Body;

struct Copies {
    std::shared_ptr<const Body> prototype;
    std::shared_ptr<const Placements> placements;
};

/// An object as rays meet it.
struct Body {
    using Form = std::variant<Solid, Plane, std::shared_ptr<const FlatPolygon>,
                              std::shared_ptr<const MeshTracer>, std::shared_ptr<const Ground>,
                              std::shared_ptr<const Assembly>, Copies>;

    Volume volume; ///< In the parent's coordinates.
    int place = 0; ///< In the parent's list of objects.
    int material = Hit::none;
    Form form;
    std::optional<Frame> frame;
    const Object* source = nullptr;

    [[nodiscard]] Mat4 ownToWorld(const Mat4& parentToWorld) const {
        return frame ? parentToWorld * frame->outward() : parentToWorld;
    }
    [[nodiscard]] bool holdsOthers() const {
        return std::holds_alternative<std::shared_ptr<const Assembly>>(form) ||
               std::holds_alternative<Copies>(form);
    }
};

/// A group, or the scene itself.
struct Assembly {
    std::vector<Body> bodies; ///< Those that the hierarchy holds come first.
    int held = 0;
    Hierarchy hierarchy;
};

/// What takes long to build, by the address of what it was built from.
struct WorldParts {
    EmbreeDevice device;
    std::map<const Mesh*, std::shared_ptr<const MeshTracer>> meshes;
    std::map<const Terrain*, std::shared_ptr<Ground>> grounds;
    std::multimap<const std::vector<Transform>*, std::shared_ptr<const Placements>> placements;
};

/// A scene's geometry. It knows materials only by their places in the scene's table.
struct World {
    std::shared_ptr<const std::vector<Object>> objects;
    std::vector<std::string> materialNames;
    std::vector<Body> grounds; ///< Terrains that rays visit first, many at a time.
    Assembly rest;
    WorldParts parts;
};

/// `materialNames` is sorted. What `spare` holds is not built again.
World buildWorld(std::shared_ptr<const std::vector<Object>> objects,
                 std::vector<std::string> materialNames, const WorldParts& spare);

/// Says whether to go on into the body's members. `outward` leads from the coordinates of the
/// body's volume to the world's, and `material` is the one it has or inherits.
using BodyVisitor = FunctionRef<bool(const Body& body, const Mat4& outward, int material)>;

/// Parents before their members, and at most `copies` of each prototype.
void visitBodies(const World& world, int copies, BodyVisitor visit);

} // namespace hachure
