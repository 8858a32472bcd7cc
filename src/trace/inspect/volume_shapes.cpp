#include "trace/inspect/volume_shapes.hpp"

#include "trace/accel/scene_geometry.hpp"

#include <algorithm>

namespace hachure {
namespace {

Mat4 unitShapeTo(Vec3 center, Vec3 halfSize) {
    return {{halfSize.x, 0, 0, 0}, {0, halfSize.y, 0, 0}, {0, 0, halfSize.z, 0}, {center, 1}};
}

double sizeOf(const VolumeShape& shape) { return glm::length(Mat3(shape.toWorld) * Vec3(1)); }

/// Appends the boxes of a BVH node and of its descendants, down to `levels` levels.
void addBvhBoxes(const Bvh& bvh, std::size_t index, int levels, const Mat4& toWorld,
                 std::vector<VolumeShape>& shapes) {
    if (levels == 0 || bvh.nodes.empty()) return;
    const BvhNode& node = bvh.nodes[index];
    for (int lane = 0; lane < BvhNode::width; ++lane) {
        const Bounds3 box = bvh.box(node, lane);
        if (box.empty()) continue;
        shapes.push_back(bvhBoxShape(box, toWorld));
        const BvhLink child = node.children[lane];
        if (isNodeLink(child)) addBvhBoxes(bvh, child, levels - 1, toWorld, shapes);
    }
}

} // namespace

VolumeShape bvhBoxShape(const Bounds3& box, const Mat4& toWorld) {
    return {TestKind::Group, toWorld * unitShapeTo(box.center(), box.size() / 2.0)};
}

VolumeShape primitiveVolumeShape(TestKind kind, const Primitive& primitive, const Mat4& toWorld) {
    const BoundingVolume& volume = primitive.volume;
    if (kind != TestKind::Sphere) return {kind, bvhBoxShape(volume.box, toWorld).toWorld};
    return {kind, toWorld * unitShapeTo(volume.center, Vec3(volume.radius))};
}

std::vector<VolumeShape> largestVolumes(const Tracer& tracer, VolumeSwitches switches, int count) {
    constexpr int levels = 2;
    constexpr std::size_t maxCandidates = 20'000;
    std::vector<VolumeShape> shapes;
    if (switches.groups) addBvhBoxes(tracer.geometry().rest.bvh, 0, levels, Mat4(1), shapes);
    visitPrimitives(
        tracer.geometry(), 16,
        [&](const Primitive& primitive, const Mat4& toWorld, int /*material*/) {
            if (shapes.size() > maxCandidates) return false;
            if (!primitive.volume.unbounded() && (switches.groups || !primitive.hasChildren())) {
                if (switches.spheres)
                    shapes.push_back(primitiveVolumeShape(TestKind::Sphere, primitive, toWorld));
                if (switches.boxes && primitive.volume.boxIsTighter) {
                    shapes.push_back(primitiveVolumeShape(TestKind::Box, primitive, toWorld));
                }
            }
            if (!switches.groups) return true;
            if (const auto* aggregate =
                    std::get_if<std::shared_ptr<const Aggregate>>(&primitive.shape)) {
                addBvhBoxes((*aggregate)->bvh, 0, levels, primitive.objectToWorld(toWorld), shapes);
            } else if (const auto* instances = std::get_if<InstancedPrimitive>(&primitive.shape)) {
                addBvhBoxes(instances->placements->bvh, 0, levels, primitive.objectToWorld(toWorld),
                            shapes);
            }
            return true;
        });
    std::ranges::stable_sort(shapes, std::greater{}, sizeOf);
    shapes.resize(std::min<std::size_t>(shapes.size(), count));
    return shapes;
}

} // namespace hachure
