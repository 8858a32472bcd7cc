#include "trace/accel/bvh_traversal.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "trace/accel/bvh_traversal.cpp"
#include <hwy/foreach_target.h> // IWYU pragma: keep
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hachure::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr int width = BvhNode::width;
constexpr hn::CappedTag<float, width> floats;
constexpr hn::RebindToUnsigned<decltype(floats)> links;
using Floats = hn::Vec<decltype(floats)>;
using Links = hn::Vec<decltype(links)>;
using Mask = hn::Mask<decltype(floats)>;

/// One ray's way through a BVH: its terms for the slab test, and its stack of children to visit.
class BvhWalk {
public:
    /// Returns false if the ray cannot hit anything.
    HWY_INLINE bool start(const Bvh& bvh, const Ray& ray, double maxDistance) {
        const Vec3 origin = ray.origin - bvh.anchor;
        orderShift_ = 0;
        HWY_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            constexpr float minDirection = 1e-20F;
            const auto step = static_cast<float>(ray.direction[axis]);
            const float inverse = 1 / (step + std::copysign(minDirection, step));
            const float offset = static_cast<float>(origin[axis]) * inverse;
            const float margin = std::abs(offset) * Bvh::relativeMargin;
            const int backward = 3 * static_cast<int>(std::signbit(step));
            orderShift_ += backward << axis;
            axes_[axis] = {inverse, offset + margin, offset - margin,
                           static_cast<std::uint16_t>((axis + backward) * width),
                           static_cast<std::uint16_t>((axis + 3 - backward) * width)};
        }
        // The bottom of the stack is a link to nothing, which is never culled.
        entries_[0] = -std::numeric_limits<float>::infinity();
        children_[0] = 0;
        size_ = 1;
        maxDistance_ = rounded(maxDistance);
        constexpr double largestOrigin = 1e17;
        return std::abs(origin.x) + std::abs(origin.y) + std::abs(origin.z) < largestOrigin;
    }

    /// Pushes the children whose boxes the ray hits, the nearest last. Returns a bit for each.
    /// The next call must be pop().
    template <bool Alone>
    HWY_INLINE unsigned testNode(const BvhNode& node) {
        unsigned hitMask = 0;
        std::array<float, width> entries;
        for (std::size_t lane = 0; lane < width; lane += hn::Lanes(floats)) {
            const float* planes = &node.planes[0][lane];
            Floats near = hn::Zero(floats);
            Floats far = hn::Set(floats, maxDistance_);
            HWY_UNROLL(3)
            for (const Axis& axis : axes_) {
                const Floats inverse = hn::Set(floats, axis.inverseDirection);
                near = hn::Max(near, hn::MulSub(hn::Load(floats, planes + axis.nearPlane), inverse,
                                                hn::Set(floats, axis.nearOffset)));
                far = hn::Min(far, hn::MulSub(hn::Load(floats, planes + axis.farPlane), inverse,
                                              hn::Set(floats, axis.farOffset)));
            }
            const Mask hits = hn::Le(near, far);
            hitMask |= hn::BitsFromMask(floats, hits) << lane;
            if constexpr (hn::MaxLanes(floats) == width) {
                // A ray alone would wait for the sorting, so it branches around it where it can.
                if (!Alone || (hitMask & (hitMask - 1)) != 0) {
                    pushInOrder(node, hits, near);
                } else if (hitMask != 0) {
                    children_[size_++] = node.children[std::countr_zero(hitMask)];
                }
                return hitMask;
            }
            hn::StoreU(near, floats, &entries[lane]);
        }
        // Narrower vectors cannot permute all the lanes of a node.
        for (const std::uint32_t lanes : node.order) {
            const unsigned lane = lanes >> orderShift_ & (width - 1);
            entries_[size_] = entries[lane];
            children_[size_] = node.children[lane];
            size_ += hitMask >> lane & 1;
        }
        return hitMask;
    }

    /// Ends the ray at `maxDistance`, and drops the children that lie beyond it.
    HWY_INLINE void shorten(double maxDistance) {
        maxDistance_ = rounded(maxDistance);
        std::size_t kept = 0;
        for (std::size_t at = 0; at < size_; at += hn::Lanes(floats)) {
            const Floats entries = hn::LoadU(floats, &entries_[at]);
            const Mask within = hn::Le(entries, hn::Set(floats, maxDistance_));
            kept = store(kept, hn::Iota(links, 0), hn::And(within, hn::FirstN(floats, size_ - at)),
                         entries, hn::LoadU(links, &children_[at]));
        }
        size_ = kept;
    }

    /// Returns the next child to visit, or 0 if there is none.
    HWY_INLINE BvhLink pop() { return children_[--size_]; }

private:
    /// The ray crosses the plane at coordinate p at the distance p * inverseDirection - offset. The
    /// near and far offsets differ by a margin that widens every box.
    struct Axis {
        float inverseDirection;
        float nearOffset;
        float farOffset;
        std::uint16_t nearPlane; ///< The planes are given as positions in BvhNode::planes.
        std::uint16_t farPlane;
    };

    static HWY_INLINE float rounded(double maxDistance) {
        return static_cast<float>(std::min(maxDistance, 1e37)) * (1 + Bvh::relativeMargin);
    }

    HWY_INLINE void pushInOrder(const BvhNode& node, Mask hits, Floats entries) {
        const Links lanes =
            hn::And(hn::ShiftRightSame(hn::Load(links, node.order.data()), orderShift_),
                    hn::Set(links, width - 1));
        const Mask chosen = hn::MaskFromVec(
            hn::TableLookupLanes(hn::VecFromMask(floats, hits), hn::IndicesFromVec(floats, lanes)));
        size_ = store(size_, lanes, chosen, entries, hn::Load(links, node.children.data()));
    }

    /// Writes the chosen ones of `lanes` to the stack from position `at`. Returns where they end.
    HWY_INLINE std::size_t store(std::size_t at, Links lanes, Mask chosen, Floats entries,
                                 Links children) {
        const Links order = hn::Compress(lanes, hn::RebindMask(links, chosen));
        hn::StoreU(hn::TableLookupLanes(entries, hn::IndicesFromVec(floats, order)), floats,
                   &entries_[at]);
        hn::StoreU(hn::TableLookupLanes(children, hn::IndicesFromVec(links, order)), links,
                   &children_[at]);
        return at + hn::CountTrue(floats, chosen);
    }

    static constexpr int capacity = Bvh::maxDepth * (width - 1) + 2 * width;

    std::array<Axis, 3> axes_;
    float maxDistance_;
    int orderShift_; ///< The position of the ray's octant in BvhNode::order.
    std::size_t size_;
    std::array<float, capacity> entries_; ///< The distance at which the ray enters each child.
    std::array<BvhLink, capacity> children_;
};

HWY_INLINE void traverseAlone(const Bvh& bvh, const Ray& ray, double maxDistance, LeafVisitor visit,
                              const auto& observe) {
    BvhWalk walk;
    if (!walk.start(bvh, ray, maxDistance)) return;
    BvhLink next = 0;
    do {
        if (!isLeafLink(next)) {
            observe(bvh.nodes[next], walk.testNode<true>(bvh.nodes[next]));
        } else if (const double shorter = visit(firstItemOf(next), itemCountOf(next));
                   shorter != maxDistance) {
            if (!(shorter >= 0)) return;
            walk.shorten(maxDistance = shorter);
        }
        next = walk.pop();
    } while (next != 0);
}

void traverseUnobserved(const Bvh& bvh, const Ray& ray, double maxDistance, LeafVisitor visit) {
    traverseAlone(bvh, ray, maxDistance, visit, [](const BvhNode&, unsigned) {});
}

void traverseObserved(const Bvh& bvh, const Ray& ray, double maxDistance, LeafVisitor visit,
                      NodeObserver observe) {
    traverseAlone(bvh, ray, maxDistance, visit, observe);
}

/// Rays of a stream, each with the child that it visits next.
struct RayQueue {
    std::array<int, maxStreamRays + width> rays;
    std::array<BvhLink, maxStreamRays + width> children;
    std::size_t size = 0;
};

/// Empties `from`, which is one of the other two queues, and puts each of its unfinished rays into
/// the queue for its kind of child.
HWY_INLINE void route(RayQueue& from, RayQueue& atNodes, RayQueue& atLeaves) {
    const std::size_t count = std::exchange(from.size, 0);
    const hn::RebindToSigned<decltype(links)> ints;
    hn::StoreU(hn::Zero(links), links, &from.children[count]);
    for (std::size_t at = 0; at < count; at += hn::Lanes(links)) {
        const auto rays = hn::LoadU(ints, &from.rays[at]);
        const Links children = hn::LoadU(links, &from.children[at]);
        const auto append = [&](RayQueue& to, auto chosen) HWY_ATTR {
            hn::CompressStore(rays, hn::RebindMask(ints, chosen), ints, &to.rays[to.size]);
            to.size += hn::CompressStore(children, chosen, links, &to.children[to.size]);
        };
        const auto isLeaf = hn::Ne(hn::ShiftRight<bvhIndexBits>(children), hn::Zero(links));
        append(atLeaves, isLeaf);
        append(atNodes, hn::AndNot(isLeaf, hn::Ne(children, hn::Zero(links))));
    }
}

void traverseInTurns(const Bvh& bvh, std::span<const Ray> rays,
                     std::span<const double> maxDistances, StreamVisitor visit) {
    std::array<BvhWalk, maxStreamRays> walks;
    RayQueue atNodes;
    RayQueue atLeaves;
    atNodes.children.fill(0);
    for (int ray = 0; ray < std::ssize(rays); ++ray) {
        atNodes.rays[atNodes.size] = ray;
        atNodes.size += std::size_t{walks[ray].start(bvh, rays[ray], maxDistances[ray])};
    }
    const BvhNode* nodes = bvh.nodes.data();
    while (atNodes.size + atLeaves.size > 0) {
        // The rays that are waiting at leaves go on together, once they are the far larger queue.
        if (const std::size_t count = atNodes.size; count > atLeaves.size / 2) {
            for (std::size_t i = 0; i < count; ++i) {
                BvhWalk& walk = walks[atNodes.rays[i]];
                walk.testNode<false>(nodes[atNodes.children[i]]);
                atNodes.children[i] = walk.pop();
            }
            route(atNodes, atNodes, atLeaves);
            continue;
        }
        const std::size_t count = atLeaves.size;
        for (const int ray :
             visit({atLeaves.rays.data(), count}, {atLeaves.children.data(), count}))
            walks[ray].shorten(maxDistances[ray]);
        for (std::size_t i = 0; i < count; ++i)
            atLeaves.children[i] = walks[atLeaves.rays[i]].pop();
        route(atLeaves, atNodes, atLeaves);
    }
}

} // namespace
} // namespace hachure::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hachure {

HWY_EXPORT(traverseUnobserved);
HWY_EXPORT(traverseObserved);
HWY_EXPORT(traverseInTurns);

void traverse(const Bvh& bvh, const Ray& ray, double maxDistance, LeafVisitor visit) {
    HWY_DYNAMIC_DISPATCH(traverseUnobserved)(bvh, ray, maxDistance, visit);
}

void traverse(const Bvh& bvh, const Ray& ray, double maxDistance, LeafVisitor visit,
              NodeObserver observe) {
    HWY_DYNAMIC_DISPATCH(traverseObserved)(bvh, ray, maxDistance, visit, observe);
}

void traverseStream(const Bvh& bvh, std::span<const Ray> rays, std::span<const double> maxDistances,
                    StreamVisitor visit) {
    HWY_DYNAMIC_DISPATCH(traverseInTurns)(bvh, rays, maxDistances, visit);
}

} // namespace hachure
#endif
