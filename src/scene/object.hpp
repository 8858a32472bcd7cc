#pragma once

#include "base/geometry.hpp"
#include "base/parameter.hpp"
#include "scene/solids/solid.hpp"
#include "scene/transform.hpp"

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace hachure {

struct Mesh;
struct Object;
struct Terrain;

struct Plane {
    static constexpr std::string_view type = "plane";
    Vec3 point{0};
    Vec3 normal{0, 0, 1};

    bool operator==(const Plane&) const = default;
};

/// Flat and two-sided. It may be concave; its rings follow the even-odd rule.
struct Polygon {
    static constexpr std::string_view type = "polygon";
    std::vector<Vec3> points;
    std::vector<std::vector<Vec3>> holes;

    bool operator==(const Polygon&) const = default;
};

struct MeshObject {
    static constexpr std::string_view type = "mesh";
    std::shared_ptr<const Mesh> mesh;

    bool operator==(const MeshObject&) const = default;
};

/// Solid down to a base. In a document, null stands for the terrain that the brushes edit.
struct TerrainObject {
    static constexpr std::string_view type = "terrain";
    std::shared_ptr<const Terrain> terrain;

    bool operator==(const TerrainObject&) const = default;
};

struct Group {
    static constexpr std::string_view type = "group";
    std::vector<Object> objects;

    bool operator==(const Group&) const;
};

/// Copies of one object that share its geometry.
struct Instances {
    static constexpr std::string_view type = "instances";
    std::shared_ptr<const Object> prototype;
    std::shared_ptr<const std::vector<Transform>> placements;

    bool operator==(const Instances&) const = default;
};

using Geometry = std::variant<Solid, Plane, Polygon, MeshObject, TerrainObject, Group, Instances>;

/// Cheap to copy and to compare: large parts are shared, and equal only if they are the same.
struct Object {
    std::string name;
    Geometry geometry;
    std::string material; ///< Empty: the enclosing group's, else the geometry's own look.
    Transform transform;

    bool operator==(const Object&) const = default;
};

inline bool Group::operator==(const Group&) const = default;

/// Whether it is of this kind, or has such a thing among its members or copies.
template <class Kind>
bool holds(const Object& object) {
    if (const auto* group = std::get_if<Group>(&object.geometry))
        return std::ranges::any_of(group->objects, holds<Kind>);
    if (const auto* copies = std::get_if<Instances>(&object.geometry))
        return copies->prototype && holds<Kind>(*copies->prototype);
    return std::holds_alternative<Kind>(object.geometry);
}

/// One of each type, with the defaults of a scene file.
std::vector<Geometry> allGeometries();

/// Its `type` in a scene file.
std::string_view typeName(const Geometry& geometry);

/// Empty for the kinds that hold lists or shared data: polygon, mesh, terrain, group, instances.
Parameters parameters(Geometry& geometry);

} // namespace hachure
