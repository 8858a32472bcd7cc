#include "scene/object.hpp"

#include "base/overloaded.hpp"
#include "scene/solids/all_solids.hpp"

namespace hachure {

std::vector<Geometry> allGeometries() {
    std::vector<Geometry> all(std::from_range, allSolids());
    all.insert(all.end(),
               {Plane{}, Polygon{}, MeshObject{}, TerrainObject{}, Group{}, Instances{}});
    return all;
}

std::string_view typeName(const Geometry& geometry) {
    return std::visit(Overloaded{[](const Solid& solid) { return solid.type(); },
                                 []<class Kind>(const Kind&) { return Kind::type; }},
                      geometry);
}

Parameters parameters(Geometry& geometry) {
    if (auto* solid = std::get_if<Solid>(&geometry)) return solid->parameters();
    if (auto* plane = std::get_if<Plane>(&geometry)) {
        return {{.name = "point", .label = "Point", .value = &plane->point},
                {.name = "normal", .label = "Normal", .value = &plane->normal}};
    }
    return {};
}

} // namespace hachure
