#include "trace/accel/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hachure {

PolygonShape::PolygonShape(const Polygon& polygon)
    : plane_(planeOf(polygon)), unitNormal_(glm::normalize(plane_.normal)) {
    const Vec3 absNormal = glm::abs(plane_.normal);
    const int dropped = absNormal.z >= std::max(absNormal.x, absNormal.y) ? 2
                        : absNormal.y >= absNormal.x                      ? 1
                                                                          : 0;
    axisU_[(dropped + 1) % 3] = 1;
    axisV_[(dropped + 2) % 3] = 1;

    std::vector<Edge> edges;
    const auto addRing = [&](const std::vector<Vec3>& ring) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            edges.push_back({project(ring[i]), project(ring[(i + 1) % ring.size()])});
            bounds_.include(edges.back().from);
        }
    };
    addRing(polygon.points);
    std::ranges::for_each(polygon.holes, addRing);
    sortIntoBands(edges);
    if (polygon.holes.empty()) convex_ = ConvexSides::of(edges);
}

std::optional<PolygonShape::ConvexSides>
PolygonShape::ConvexSides::of(std::span<const Edge> edges) {
    if (edges.size() < 3 || edges.size() > 4) return std::nullopt;
    const auto runOf = [&](std::size_t side) {
        return edges[side % edges.size()].to - edges[side % edges.size()].from;
    };
    const double winding = std::copysign(1.0, cross(runOf(0), runOf(1)));
    ConvexSides sides{};
    // A triangle repeats its first side.
    for (std::size_t side = 0; side < 4; ++side) {
        if (!(winding * cross(runOf(side), runOf(side + 1)) > 0)) return std::nullopt;
        const Vec2 along = winding * glm::normalize(runOf(side));
        sides.normalX[side] = -along.y;
        sides.normalY[side] = along.x;
        sides.offset[side] = cross(along, edges[side % edges.size()].from);
    }
    return sides;
}

double PolygonShape::ConvexSides::depthOf(Vec2 point) const {
    const auto depth = [&](int side) {
        return normalX[side] * point.x + normalY[side] * point.y - offset[side];
    };
    return glm::min(glm::min(depth(0), depth(2)), glm::min(depth(1), depth(3)));
}

int PolygonShape::bandOf(double y) const {
    const double band = (y - bounds_.min.y) * bandsPerUnit_;
    return band > 0 ? static_cast<int>(std::min(band, bands_ - 1.0)) : 0;
}

void PolygonShape::sortIntoBands(const std::vector<Edge>& edges) {
    const double height = bounds_.size().y;
    double totalRise = 0;
    for (const Edge& edge : edges) totalRise += std::abs(edge.to.y - edge.from.y);
    constexpr double maxEdgesWithoutBands = 8;
    const auto count = static_cast<double>(edges.size());
    if (count > maxEdgesWithoutBands && totalRise > 0 && std::isfinite(totalRise)) {
        // With this many bands, the average edge overlaps three of them.
        bands_ = static_cast<int>(std::max(1.0, 2 * count * height / totalRise));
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

bool PolygonShape::contains(Vec2 point, double tolerance) const {
    const int band = bands_ == 1 ? 0 : bandOf(point.y);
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
        const bool straddles = (from.y > 0) != (to.y > 0);
        const bool passesRight = (side > 0) == (to.y > 0);
        inside ^= straddles && passesRight;
    }
    return inside;
}

bool PolygonShape::intersect(const Ray& ray, double maxDistance, Hit& hit) const {
    const double distance = distanceToPlane(plane_, ray);
    if (!(distance > 0 && distance < maxDistance)) return false;
    const double errorBound = planeErrorBound(plane_, ray, distance);
    const Vec2 point = project(ray.at(distance));
    const double depth = convex_ ? convex_->depthOf(point) : 0;
    if (!(std::abs(depth) > errorBound ? depth > 0 : contains(point, errorBound / 16)))
        return false;
    hit.setSurface(distance, unitNormal_, errorBound);
    return true;
}

void TerrainShape::expand(const Ray& ray, const TerrainHit& found, Hit& hit) const {
    static constexpr Material whiteMaterial{.color = Rgb(1)};
    constexpr Rgb wallColor{0.23F, 0.18F, 0.14F};
    const TerrainSurface surface = tracer.surface(ray, found);
    const Vec3f shadingNormal = surface.shadingNormal;
    const double distanceToFace = glm::dot(surface.point - ray.at(found.distance), surface.normal);
    const bool isTop = found.face == TerrainHit::Face::Top;
    hit.setSurface(found.distance, surface.normal, surface.errorBound + std::abs(distanceToFace));
    hit.shadingNormal = shadingNormal;
    hit.tint = isTop ? Rgb(1) : wallColor;
    hit.ownMaterial = &whiteMaterial;
    hit.terrain = isTop ? this : nullptr;
    hit.groundPoint = {Vec2(surface.point), static_cast<float>(surface.point.z),
                       slopeOfNormal(shadingNormal.z)};
    hit.solid = true;
}

bool TerrainShape::intersect(const Ray& ray, double maxDistance, Hit& hit) const {
    const TerrainHit found = tracer.nearest(ray, maxDistance);
    if (found.found()) expand(ray, found, hit);
    return found.found();
}

} // namespace hachure
