#include "scene/solids/all_solids.hpp"
#include "scene/solids/basic.hpp"
#include "scene/solids/parts.hpp"

namespace hachure {

Solid defaultBox() { return Box{}; }

Box Box::standing(double size) { return {{-size / 2, -size / 2, 0}, {size / 2, size / 2, size}}; }

Parameters Box::parameters() {
    return {{.name = "min", .label = "Low corner", .value = &min},
            {.name = "max", .label = "High corner", .value = &max}};
}

Bounds3 Box::bounds(const Mat4& map) const {
    return transformBounds(map, {glm::min(min, max), glm::max(min, max)});
}

double Box::reach() const { return glm::distance(min, max) / 2; }

SolidHit Box::hit(const Ray& ray) const {
    const auto across = [&](int axis) {
        return slab(min[axis], max[axis], ray.origin[axis], ray.direction[axis]);
    };
    const std::array slabs{across(0), across(1), across(2)};
    // A face is one exact coordinate, so the box's size adds no error.
    return hitConvex(overlap(overlap(slabs[0], slabs[1]), slabs[2]), 0,
                     [&](double end, bool enters) {
                         int axis = 0;
                         while (axis < 2 && (enters ? slabs[axis].near : slabs[axis].far) != end)
                             ++axis;
                         Vec3 normal(0);
                         normal[axis] = (ray.direction[axis] < 0) == enters ? 1 : -1;
                         return normal;
                     });
}

Faceting Box::faceting() const {
    const auto unit = [](int /*segments*/, double /*proportion*/) {
        Facets facets{.triangles = {{0, 2, 3},
                                    {0, 3, 1},
                                    {4, 5, 7},
                                    {4, 7, 6},
                                    {0, 1, 5},
                                    {0, 5, 4},
                                    {2, 6, 7},
                                    {2, 7, 3},
                                    {0, 4, 6},
                                    {0, 6, 2},
                                    {1, 3, 7},
                                    {1, 7, 5}}};
        for (int corner = 0; corner < 8; ++corner) {
            facets.positions.emplace_back(corner & 1, (corner >> 1) & 1, corner >> 2);
        }
        return facets;
    };
    return {unit, min, max - min};
}

} // namespace hachure
