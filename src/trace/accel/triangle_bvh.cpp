#include "trace/accel/triangle_bvh.hpp"

#include "base/parallel.hpp"
#include "trace/accel/bvh_traversal.hpp"
#include "trace/accel/hit.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "trace/accel/triangle_bvh.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h> // IWYU pragma: keep
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, BvhNode::width> floats;
using Floats = hn::Vec<decltype(floats)>;

/// Bounds the rounding error of a single-precision hit, relative to the magnitudes of its inputs.
constexpr double singleEpsilon = 0x1p-21;

/// The triangles of a leaf that a ray hits in single precision.
struct Candidates {
    unsigned mask; ///< It has a bit for each of them.
    std::array<std::array<float, BvhNode::width>, 3> weights;
    std::array<float, BvhNode::width> distances;
};

/// The search of one ray among the triangles.
class TriangleSearch {
public:
    /// Returns the ray to send through the BVH, and sets `maxDistance` for it.
    HWY_INLINE Ray start(const TriangleBvh& mesh, const Ray& ray, double rayEnd,
                         double& maxDistance) {
        // Advancing the ray to the bounding sphere before it is rounded keeps far origins accurate.
        skipped_ = std::max(0.0, glm::dot(mesh.box.center() - ray.origin, ray.direction) -
                                     1.01 * mesh.radius);
        start_ = ray.at(skipped_) - Vec3(mesh.anchor);
        direction_ = ray.direction;
        tolerance_ = 64 * singleEpsilon * (largestMagnitude(start_) + mesh.radius);
        maxDistance = rayEnd - skipped_ + tolerance_;

        const std::array<float, 3> step{static_cast<float>(ray.direction.x),
                                        static_cast<float>(ray.direction.y),
                                        static_cast<float>(ray.direction.z)};
        const std::array<float, 3> origin{static_cast<float>(start_.x),
                                          static_cast<float>(start_.y),
                                          static_cast<float>(start_.z)};
        // A unit vector has a component above a half, and any such axis is steep enough to use.
        const int notX = std::abs(step[0]) > 0.5F ? 0 : 1;
        const int along = notX + (notX & (std::abs(step[1]) > 0.5F ? 0 : 1));
        constexpr std::array<int, 4> following{1, 2, 0, 1};
        axes_ = {following[along], following[along + 1], along};
        const float inverse = 1 / step[along];
        shear_ = {step[axes_.x] * inverse, step[axes_.y] * inverse, inverse};
        origin_ = {origin[axes_.x], origin[axes_.y], origin[along]};
        return {Vec3(origin[0], origin[1], origin[2]), ray.direction};
    }

    HWY_INLINE void testLeaf(const TriangleBvh& mesh, int first, int count, double maxDistance,
                             Candidates& found) const {
        const float* leaf = &mesh.coordinates[9 * std::size_t{1} * first];
        unsigned mask = 0;
        HWY_UNROLL(1)
        for (int lane = 0; lane < BvhNode::width; lane += static_cast<int>(hn::Lanes(floats))) {
            const Corner a = sheared(leaf + lane, count);
            const Corner b = sheared(leaf + lane + 3 * count, count);
            const Corner c = sheared(leaf + lane + 6 * count, count);
            const Floats u = edgeFunction(b, c);
            const Floats v = edgeFunction(c, a);
            const Floats w = edgeFunction(a, b);
            const Floats zero = hn::Zero(floats);
            const auto inside = hn::Or(hn::Ge(hn::Min(u, hn::Min(v, w)), zero),
                                       hn::Le(hn::Max(u, hn::Max(v, w)), zero));
            // A triangle with no area gets a distance of NaN, which fails both comparisons.
            const Floats scale = hn::Div(hn::Set(floats, 1), hn::Add(u, hn::Add(v, w)));
            const std::array weights{hn::Mul(u, scale), hn::Mul(v, scale), hn::Mul(w, scale)};
            const Floats distances = hn::Mul(
                hn::Set(floats, shear_.z),
                hn::MulAdd(weights[0], a.z, hn::MulAdd(weights[1], b.z, hn::Mul(weights[2], c.z))));
            const auto inRange =
                hn::And(hn::Gt(distances, zero),
                        hn::Lt(distances, hn::Set(floats, static_cast<float>(maxDistance))));
            mask |= hn::BitsFromMask(floats, hn::And(inside, inRange)) << lane;
            HWY_UNROLL(3)
            for (int i = 0; i < 3; ++i) hn::StoreU(weights[i], floats, &found.weights[i][lane]);
            hn::StoreU(distances, floats, &found.distances[lane]);
        }
        found.mask = mask & ((1U << count) - 1);
    }

    /// Takes the nearest true hit among the candidates, if any, and shortens `maxDistance` to it.
    HWY_INLINE void choose(const TriangleBvh& mesh, int first, int count, const Candidates& found,
                           HitSearch search, double& maxDistance, TriangleHit& hit) const {
        for (unsigned mask = found.mask; mask != 0; mask &= mask - 1) {
            const int i = std::countr_zero(mask);
            if (confirm(mesh, &mesh.coordinates[9 * std::size_t{1} * first + i], count,
                        mesh.triangles[first + i],
                        {found.weights[0][i], found.weights[1][i], found.weights[2][i]},
                        found.distances[i], hit))
                maxDistance = search == HitSearch::Any ? -1 : hit.distance - skipped_ + tolerance_;
        }
    }

private:
    /// One corner of each triangle, in a space where the ray runs from the origin along z.
    struct Corner {
        Floats x, y, z;
    };

    [[nodiscard]] HWY_INLINE Corner sheared(const float* runs, int count) const {
        const auto fromOrigin = [&](int axis) HWY_ATTR {
            return hn::Sub(hn::LoadU(floats, runs + axes_[axis] * count),
                           hn::Set(floats, origin_[axis]));
        };
        const Floats z = fromOrigin(2);
        return {hn::NegMulAdd(hn::Set(floats, shear_.x), z, fromOrigin(0)),
                hn::NegMulAdd(hn::Set(floats, shear_.y), z, fromOrigin(1)), z};
    }

    /// A fused multiply-add would round the two products differently, and open cracks.
    static HWY_INLINE Floats edgeFunction(const Corner& from, const Corner& to) {
        return hn::Sub(hn::Mul(from.x, to.y), hn::Mul(from.y, to.x));
    }

    /// Repeats the test of distance in double precision, and writes `hit` if it passes.
    HWY_INLINE bool confirm(const TriangleBvh& mesh, const float* runs, int count, int triangle,
                            Vec3f weights, float roughDistance, TriangleHit& hit) const {
        const auto corner = [&](int run) {
            return Vec3(runs[run * count], runs[(run + 1) * count], runs[(run + 2) * count]);
        };
        const Vec3 a = corner(0);
        const Vec3 b = corner(3);
        const Vec3 c = corner(6);
        const Vec3 normal = glm::cross(b - a, c - a);
        const double toPlane = glm::dot(a - start_, normal) / glm::dot(direction_, normal);
        // Rounding can put a thin triangle in front of a ray that has just left it.
        if (toPlane <= 0) return false;
        // The plane gives the more precise distance, unless the ray grazes it.
        const bool planeIsReliable = std::abs(toPlane - roughDistance) <= tolerance_;
        const double distance = skipped_ + (planeIsReliable ? toPlane : roughDistance);
        // The later triangle wins a tie, so that the order of the tests does not matter.
        const bool winsTie = hit.found() && distance == hit.distance && triangle > hit.triangle;
        if (!(distance < hit.distance) && !winsTie) return false;
        if (mesh.filter && !mesh.filter(triangle, weights)) return false;
        double magnitude =
            largestMagnitude(glm::max(glm::abs(a), glm::max(glm::abs(b), glm::abs(c))));
        if (!planeIsReliable) magnitude += largestMagnitude(start_) + roughDistance;
        hit = {distance, triangle, weights, normal == Vec3(0) ? -direction_ : normal,
               2 * singleEpsilon * magnitude};
        return true;
    }

    glm::ivec3 axes_; ///< The axes of the mesh that become x, y and z.
    Vec3f origin_;    ///< The rounded start, in the order of `axes_`.
    Vec3f shear_;
    Vec3 start_; ///< The point at distance `skipped_` along the ray, relative to the anchor.
    Vec3 direction_;
    double skipped_;
    double tolerance_; ///< Bounds the error of a distance in single precision.
};

void intersectOne(const TriangleBvh& mesh, const Ray& ray, HitSearch kind, TriangleHit& hit) {
    TriangleSearch search;
    double maxDistance = 0;
    const Ray rounded = search.start(mesh, ray, hit.distance, maxDistance);
    traverse(mesh.bvh, rounded, maxDistance, [&](int first, int count) HWY_ATTR {
        Candidates found;
        search.testLeaf(mesh, first, count, maxDistance, found);
        search.choose(mesh, first, count, found, kind, maxDistance, hit);
        return maxDistance;
    });
}

void intersectMany(const TriangleBvh& mesh, std::span<const Ray> rays, HitSearch kind,
                   std::span<TriangleHit> hits) {
    std::array<TriangleSearch, maxStreamRays> searches;
    std::array<Ray, maxStreamRays> rounded;
    std::array<double, maxStreamRays> maxDistances;
    std::array<Candidates, maxStreamRays> found;
    std::array<int, maxStreamRays> changed;
    for (std::size_t begin = 0; begin < rays.size(); begin += maxStreamRays) {
        const std::size_t count = std::min<std::size_t>(maxStreamRays, rays.size() - begin);
        for (std::size_t i = 0; i < count; ++i) {
            rounded[i] =
                searches[i].start(mesh, rays[begin + i], hits[begin + i].distance, maxDistances[i]);
        }
        const auto testLeaves = [&](std::span<const int> visitors,
                                    std::span<const BvhLink> leaves) HWY_ATTR {
            for (const BvhLink leaf : leaves) {
                const float* runs = &mesh.coordinates[9 * std::size_t{1} * firstItemOf(leaf)];
                HWY_UNROLL(5)
                for (int line = 0; line < 5; ++line) hwy::Prefetch(runs + 16 * line);
                hwy::Prefetch(&mesh.triangles[firstItemOf(leaf)]);
            }
            for (std::size_t i = 0; i < visitors.size(); ++i) {
                searches[visitors[i]].testLeaf(mesh, firstItemOf(leaves[i]), itemCountOf(leaves[i]),
                                               maxDistances[visitors[i]], found[i]);
            }
            // Whether a ray hits cannot be predicted, so the hits are listed without a branch.
            std::size_t hitCount = 0;
            for (int i = 0; i < std::ssize(visitors); ++i) {
                changed[hitCount] = i;
                hitCount += std::size_t{found[i].mask != 0};
            }
            for (int& index : std::span(changed).first(hitCount)) {
                const int i = std::exchange(index, visitors[index]);
                searches[index].choose(mesh, firstItemOf(leaves[i]), itemCountOf(leaves[i]),
                                       found[i], kind, maxDistances[index], hits[begin + index]);
            }
            return std::span<const int>(changed).first(hitCount);
        };
        traverseStream(mesh.bvh, std::span(rounded).first(count), maxDistances, testLeaves);
    }
}

} // namespace
} // namespace hachure::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hachure {

TriangleBvh::TriangleBvh(const Mesh& mesh, Filter hitFilter) : filter(std::move(hitFilter)) {
    for (const Vec3f position : mesh.positions) box.include(Vec3(position));
    anchor = glm::clamp(Vec3(0), box.min, box.max);
    for (const Vec3f position : mesh.positions)
        radius = std::max(radius, glm::distance(Vec3(position), box.center()));

    const auto cornerOf = [&](int triangle, int corner) {
        return mesh.positions[mesh.triangles[triangle][corner]] - anchor;
    };
    const auto boxOf = [&](int triangle) {
        const Vec3f a = cornerOf(triangle, 0);
        const Vec3f b = cornerOf(triangle, 1);
        const Vec3f c = cornerOf(triangle, 2);
        const Bounds3 tight{glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))};
        // The test's shear carries the rounding error of a long side over to the other axes.
        const double margin = Bvh::relativeMargin * largestMagnitude(tight.size());
        return Bounds3{tight.min - margin, tight.max + margin};
    };
    bvh = buildBvh(static_cast<int>(mesh.triangles.size()), boxOf, BvhNode::width, triangles);

    // Vector loads and prefetches may reach past the last leaf.
    constexpr std::size_t padding = 80;
    coordinates.resize(9 * triangles.size() + padding);
    parallelBlocks(static_cast<int>(bvh.nodes.size()), 256, [&](int begin, int end) {
        for (const BvhNode& node : std::span(bvh.nodes).subspan(begin, end - begin)) {
            for (const BvhLink leaf : node.children) {
                const std::size_t first = firstItemOf(leaf);
                const int count = itemCountOf(leaf);
                for (int i = 0; i < count; ++i) {
                    for (int corner = 0; corner < 3; ++corner) {
                        const Vec3f point = cornerOf(triangles[first + i], corner);
                        for (int axis = 0; axis < 3; ++axis)
                            coordinates[9 * first + (3 * corner + axis) * count + i] = point[axis];
                    }
                }
            }
        }
    });
}

HWY_EXPORT(intersectOne);
HWY_EXPORT(intersectMany);

void TriangleBvh::intersect(const Ray& ray, HitSearch search, TriangleHit& hit) const {
    HWY_DYNAMIC_DISPATCH(intersectOne)(*this, ray, search, hit);
}

void TriangleBvh::intersect(std::span<const Ray> rays, HitSearch search,
                            std::span<TriangleHit> hits) const {
    HWY_DYNAMIC_DISPATCH(intersectMany)(*this, rays, search, hits);
}

} // namespace hachure
#endif
