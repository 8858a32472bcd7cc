#include "trace/world/flat_polygon.hpp"

#include "scene/polygon_plane.hpp"
#include "trace/world/solids.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hachure {

FlatPolygon::FlatPolygon(const Polygon& polygon) : plane_(planeOf(polygon)) {
    const Vec3 facing = glm::abs(plane_.normal);
    const int dropped = facing.z >= std::max(facing.x, facing.y) ? 2 : facing.y >= facing.x ? 1 : 0;
    across_ = (dropped + 1) % 3;
    along_ = (dropped + 2) % 3;

    std::vector<Edge> edges;
    const auto addRing = [&](const std::vector<Vec3>& ring) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            edges.push_back({flattened(ring[i]), flattened(ring[(i + 1) % ring.size()])});
            bounds_.include(edges.back().from);
        }
    };
    addRing(polygon.points);
    std::ranges::for_each(polygon.holes, addRing);
    sortIntoBands(edges);
}

int FlatPolygon::bandOf(double y) const {
    const double place = (y - bounds_.min.y) * bandsPerUnit_;
    return place > 0 ? static_cast<int>(std::min(place, bands_ - 1.0)) : 0;
}

void FlatPolygon::sortIntoBands(const std::vector<Edge>& edges) {
    const double height = bounds_.size().y;
    double climb = 0;
    for (const Edge& edge : edges) climb += std::abs(edge.to.y - edge.from.y);
    constexpr double fewEdges = 8;
    const auto count = static_cast<double>(edges.size());
    if (count > fewEdges && climb > 0 && std::isfinite(climb)) {
        // As many bands as put the average edge into three of them.
        bands_ = static_cast<int>(std::max(1.0, 2 * count * height / climb));
        bandsPerUnit_ = bands_ / height;
    }
    const auto forEachEntry = [&](const auto& visit) {
        for (const Edge& edge : edges) {
            const auto [low, high] = std::minmax(edge.from.y, edge.to.y);
            for (int band = bandOf(low); band <= bandOf(high); ++band) visit(band, edge);
        }
    };
    bandStarts_.assign(bands_ + 1, 0);
    forEachEntry([&](int band, const Edge&) { ++bandStarts_[band]; });
    std::partial_sum(bandStarts_.begin(), bandStarts_.end(), bandStarts_.begin());
    bandEdges_.resize(bandStarts_.back());
    forEachEntry([&](int band, const Edge& edge) { bandEdges_[--bandStarts_[band]] = edge; });
}

bool FlatPolygon::contains(Vec2 point, double tolerance) const {
    const int band = bandOf(point.y);
    bool inside = false;
    for (std::uint32_t i = bandStarts_[band]; i < bandStarts_[band + 1]; ++i) {
        const Vec2 from = bandEdges_[i].from - point;
        const Vec2 to = bandEdges_[i].to - point;
        const double side = cross(from, to);
        const Vec2 run = glm::abs(to - from);
        if (std::abs(side) <= tolerance * (run.x + run.y)) {
            const Vec2 gap = glm::max(glm::min(from, to), -glm::max(from, to));
            if (std::max(gap.x, gap.y) <= tolerance) return true;
        }
        inside ^= ((from.y > 0) != (to.y > 0)) && ((side > 0) == (to.y > 0));
    }
    return inside;
}

bool FlatPolygon::intersect(const Ray& ray, double reach, Hit& hit) const {
    Hit onPlane;
    if (!hachure::intersect(plane_, ray, reach, onPlane)) return false;
    if (!contains(flattened(ray.at(onPlane.distance)), onPlane.clearance / 16)) return false;
    hit = onPlane;
    return true;
}

} // namespace hachure
