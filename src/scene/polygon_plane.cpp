#include "scene/polygon_plane.hpp"

#include <algorithm>
#include <ranges>

namespace hachure {

Plane planeOf(const Polygon& polygon) {
    const std::vector<Vec3>& points = polygon.points;
    Plane plane{.point = points.empty() ? Vec3(0) : points[0], .normal = Vec3(0)};
    // Adds up a fan's triangles, each turned to agree with the rest, so that a bow tie has a plane.
    for (std::size_t i = 2; i < points.size(); ++i) {
        const Vec3 area = glm::cross(points[i - 1] - plane.point, points[i] - plane.point);
        plane.normal += glm::dot(area, plane.normal) < 0 ? -area : area;
    }
    return plane;
}

double warpOf(const Polygon& polygon) {
    const Plane plane = planeOf(polygon);
    if (plane.normal == Vec3(0)) return 0;
    const Vec3 normal = glm::normalize(plane.normal);
    double size = 0;
    double stray = 0;
    const auto measure = [&](Vec3 point) {
        size = std::max(size, glm::distance(point, plane.point));
        stray = std::max(stray, std::abs(glm::dot(point - plane.point, normal)));
    };
    std::ranges::for_each(polygon.points, measure);
    std::ranges::for_each(polygon.holes | std::views::join, measure);
    return stray / size;
}

} // namespace hachure
