#pragma once

#include "base/random.hpp"
#include "trace/accel/bvh_traversal.hpp"
#include "trace/accel/scene_geometry.hpp"
#include "trace/observers.hpp"

#include <bit>
#include <functional>

namespace hachure {

/// Returns null if the primitive is not a mesh.
inline const MeshShape* meshOf(const Primitive& primitive) {
    const auto* mesh = std::get_if<std::shared_ptr<const MeshShape>>(&primitive.shape);
    return mesh != nullptr ? mesh->get() : nullptr;
}

/// Completes a hit on a leaf shape, which has or inherits `material`.
inline void setPrimitive(Hit& hit, const Primitive& primitive, int material) {
    hit.material = material;
    hit.primitive = &primitive;
    hit.size = static_cast<float>(primitive.volume.radius);
}

/// Traces one ray down the tree of primitives. At each primitive it tests the bounding sphere and
/// box, transforms the ray to object space, intersects the shape and transforms the hit back.
///
/// `Observed` compiles in the calls to the observer. With `Shadow`, the traversal stops at the
/// first opaque hit, and transparent hits only set `hitTransparent`.
template <bool Observed, bool Shadow>
struct PrimitiveTraversal {
    std::span<const Material> materials;
    TraversalObserver* observer;
    bool hitTransparent = false;

    [[nodiscard]] bool passesVolumes(const Primitive& primitive, const Ray& ray,
                                     double maxDistance) const {
        const BoundingVolume& volume = primitive.volume;
        if (volume.unbounded()) return true;
        if constexpr (Observed) {
            const VolumeSwitches enabled = observer->switches;
            if (!enabled.groups && primitive.hasChildren()) return true;
            if (enabled.spheres &&
                !observeTest(TestKind::Sphere, primitive, volume.hitsSphere(ray, maxDistance))) {
                return false;
            }
            if (!enabled.boxes) return true;
        } else if (!volume.hitsSphere(ray, maxDistance)) {
            return false;
        }
        return !volume.boxIsTighter ||
               observeTest(TestKind::Box, primitive, volume.hitsBox(ray, maxDistance));
    }

    /// Reports a test to the observer, if there is one, and returns its result unchanged.
    bool observeTest(TestKind kind, const Primitive& primitive, bool isHit) const {
        if constexpr (Observed) observer->tested(kind, primitive, isHit);
        return isHit;
    }

    /// Intersects the members of an aggregate. Members without a material inherit `material`.
    bool intersectAggregate(const Aggregate& aggregate, const Ray& ray, double maxDistance,
                            int material, Hit& hit) {
        const Primitive* primitives = aggregate.primitives.data();
        return intersectItems(
            aggregate.bvh, aggregate.bvhCount, static_cast<int>(aggregate.primitives.size()), ray,
            maxDistance, hit, [&](int item) { return primitives[item].objectIndex; },
            [&](int item, double itemMaxDistance) {
                const Primitive& primitive = primitives[item];
                return item < aggregate.bvhCount
                           ? intersectWithinBox(primitive, ray, itemMaxDistance, material, hit)
                           : intersectPrimitive(primitive, ray, itemMaxDistance, material, hit);
            });
    }

    /// Intersects a primitive whose box the ray is known to hit. Only an observer needs to see that
    /// test again.
    [[gnu::always_inline]] bool intersectWithinBox(const Primitive& primitive, const Ray& ray,
                                                   double maxDistance, int material, Hit& hit) {
        return ((!Observed && primitive.volume.boxIsTighter) ||
                passesVolumes(primitive, ray, maxDistance)) &&
               intersectShape(primitive, ray, maxDistance, material, hit);
    }

    /// Returns whether a leaf shape stops all light, when it has or inherits `material`.
    [[nodiscard]] bool opaque(const Primitive& primitive, int material) const {
        if (material != Hit::none) return materials[material].transparency == 0;
        const MeshShape* mesh = meshOf(primitive);
        return mesh == nullptr || mesh->opaque();
    }

private:
    /// Tests the first `bvhCount` items through the BVH and the others one by one. Among hits at
    /// nearly equal distance the item with the highest `objectIndexOf` wins, whatever the order of
    /// the tests.
    bool intersectItems(const Bvh& bvh, int bvhCount, int count, const Ray& ray, double maxDistance,
                        Hit& hit, const auto& objectIndexOf, const auto& intersectItem) {
        int winner = Hit::none;
        const auto visitLeaf = [&](int first, int items) {
            for (int item = first; item < first + items; ++item) {
                const bool losesTies = winner != Hit::none && objectIndexOf(item) < winner;
                if (!intersectItem(item, losesTies ? hit.distance * (1 - tieEpsilon) : maxDistance))
                    continue;
                winner = objectIndexOf(item);
                if constexpr (Shadow) return -1.0;
                maxDistance = hit.distance * (1 + tieEpsilon);
            }
            return maxDistance;
        };
        if (Observed && !observer->switches.groups) bvhCount = 0;
        visitLeaf(bvhCount, count - bvhCount);
        if (bvhCount > 0 && !(Shadow && winner != Hit::none)) {
            if constexpr (Observed) {
                traverse(bvh, ray, maxDistance, visitLeaf,
                         [&](const BvhNode& node, unsigned hitMask) {
                             for (int lane = 0; lane < BvhNode::width; ++lane) {
                                 const Bounds3 box = bvh.box(node, lane);
                                 if (!box.empty())
                                     observer->testedBvhBox(box, (hitMask >> lane & 1) != 0);
                             }
                         });
            } else {
                traverse(bvh, ray, maxDistance, visitLeaf);
            }
        }
        if (winner != Hit::none) hit.object = winner;
        return winner != Hit::none;
    }

    /// Calls `intersectLocal` with the ray in object space, and transforms its hit back.
    /// `isContainer` says that the space is that of a group or an instance, and not of one shape.
    bool inObjectSpace(const ObjectSpace& frame, bool isContainer, const Ray& ray,
                       double maxDistance, Hit& hit, const auto& intersectLocal) {
        const LocalRay local = frame.toLocal(ray);
        if constexpr (Observed) observer->enteredObjectSpace(frame);
        const bool isHit = intersectLocal(local.ray, maxDistance * local.scale);
        if constexpr (Observed) observer->leftObjectSpace();
        if (!isHit || Shadow) return isHit;
        frame.hitToParent(ray, local.scale, hit);
        if (isContainer) {
            hit.primitive = nullptr;
            hit.size /= static_cast<float>(local.scale);
        }
        return true;
    }

    [[gnu::always_inline]] bool intersectPrimitive(const Primitive& primitive, const Ray& ray,
                                                   double maxDistance, int material, Hit& hit) {
        return passesVolumes(primitive, ray, maxDistance) &&
               intersectShape(primitive, ray, maxDistance, material, hit);
    }

    bool intersectShape(const Primitive& primitive, const Ray& ray, double maxDistance,
                        int material, Hit& hit) {
        if (primitive.material != Hit::none) material = primitive.material;
        const auto intersectLocal = [&](const Ray& local, double localMaxDistance) {
            return std::visit(
                [&](const auto& shape) {
                    return intersectExact(primitive, shape, local, localMaxDistance, material, hit);
                },
                primitive.shape);
        };
        return primitive.frame ? inObjectSpace(*primitive.frame, primitive.hasChildren(), ray,
                                               maxDistance, hit, intersectLocal)
                               : intersectLocal(ray, maxDistance);
    }

    /// Intersects a leaf shape. The overloads below recurse into aggregates and instances.
    template <class LeafShape>
    bool intersectExact(const Primitive& primitive, const LeafShape& shape, const Ray& ray,
                        double maxDistance, int material, Hit& hit) {
        constexpr bool isMesh = std::is_same_v<LeafShape, std::shared_ptr<const MeshShape>>;
        bool isHit = false;
        if constexpr (isMesh && Shadow) {
            isHit = shape->occludes(ray, maxDistance);
        } else if constexpr (requires { shape->intersect(ray, maxDistance, hit); }) {
            isHit = shape->intersect(ray, maxDistance, hit);
        } else {
            isHit = intersect(shape, ray, maxDistance, hit);
        }
        if (!observeTest(TestKind::Exact, primitive, isHit)) return false;
        if constexpr (!Shadow) {
            setPrimitive(hit, primitive, material);
            return true;
        }
        const bool occludes = opaque(primitive, material);
        hitTransparent = hitTransparent || !occludes;
        return occludes;
    }

    bool intersectExact(const Primitive& /*primitive*/,
                        const std::shared_ptr<const Aggregate>& aggregate, const Ray& ray,
                        double maxDistance, int material, Hit& hit) {
        return intersectAggregate(*aggregate, ray, maxDistance, material, hit);
    }

    bool intersectExact(const Primitive& /*primitive*/, const InstancedPrimitive& instances,
                        const Ray& ray, double maxDistance, int material, Hit& hit) {
        const InstanceSet& instanceSet = *instances.placements;
        const auto count = static_cast<int>(instanceSet.frames.size());
        const auto intersectInstance = [&](int item, double itemMaxDistance) {
            const ObjectSpace& frame = instanceSet.frames[item];
            const Primitive& prototype = *instances.prototypes[instanceSet.listOf[item]];
            const auto intersectPrototype = [&](const Ray& local, double localMaxDistance) {
                return intersectPrimitive(prototype, local, localMaxDistance, material, hit);
            };
            if (!inObjectSpace(frame, true, ray, itemMaxDistance, hit, intersectPrototype))
                return false;
            hit.instanceKey += mixBits(std::bit_cast<std::uint64_t>(Vec2f(frame.origin)));
            return true;
        };
        return intersectItems(instanceSet.bvh, instanceSet.bvh.nodes.empty() ? 0 : count, count,
                              ray, maxDistance, hit, std::identity{}, intersectInstance);
    }
};

} // namespace hachure
