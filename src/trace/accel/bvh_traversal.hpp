#pragma once

#include "scene/ray.hpp"
#include "trace/accel/bvh.hpp"

#include <span>

// A ray tests a node's eight boxes as one vector, and visits them in an order that is stored for
// the signs of its direction (Fuetterling et al., "Accelerated Single Ray Tracing for Wide Vector
// Units", 2017).
//
// One ray alone spends most of its time waiting: for the next node to arrive from memory, and for
// the processor to recover from a mispredicted branch. A stream of rays therefore takes turns, one
// step for each ray in each round. The steps of different rays are independent and have no
// branches, so the processor overlaps them.

namespace hachure {

/// Intersects the items of a leaf. Returns the ray's new maximum distance, or a negative number to
/// stop.
using LeafVisitor = FunctionRef<double(int first, int count)>;

/// Receives each node that a ray tested, with one bit set for each child box that it hit.
using NodeObserver = FunctionRef<void(const BvhNode& node, unsigned hitMask)>;

/// Visits the leaves whose boxes the ray hits within `maxDistance`.
void traverse(const Bvh& bvh, const Ray& ray, double maxDistance, LeafVisitor visit);
void traverse(const Bvh& bvh, const Ray& ray, double maxDistance, LeafVisitor visit,
              NodeObserver observe);

/// The most rays that take turns. Each takes 2 kB of the thread's stack.
constexpr int maxStreamRays = 128;

/// Intersects each of some rays, given by their indices, with the items of its leaf. Returns the
/// indices of the rays whose maximum distances it has changed.
using StreamVisitor =
    FunctionRef<std::span<const int>(std::span<const int> rays, std::span<const BvhLink> leaves)>;

/// Visits the leaves that each ray hits within its maximum distance, at most one for each ray in a
/// call of `visit`. That may shorten the distances, or make one negative to stop its ray.
void traverseStream(const Bvh& bvh, std::span<const Ray> rays, std::span<const double> maxDistances,
                    StreamVisitor visit);

} // namespace hachure
