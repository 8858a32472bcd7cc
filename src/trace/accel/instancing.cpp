#include "trace/accel/instancing.hpp"

#include "base/parallel.hpp"
#include "trace/accel/bounding_volume.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace hachure {

std::optional<ObjectSpace> ObjectSpace::of(Transform transform) {
    const double largest = largestMagnitude(transform.scale);
    if (!(largest > 1e-60 && largest < 1e60)) return std::nullopt;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(transform.scale[axis]) < largest * 1e-12)
            transform.scale[axis] = largest * 1e-6;
    }
    return ObjectSpace{glm::inverse(Mat3(matrix(transform))), transform.translate};
}

Mat4 ObjectSpace::toParent() const {
    Mat4 map(glm::inverse(toObject));
    map[3] = {origin, 1};
    return map;
}

std::vector<const Instances*> instancesIn(const Object& object) {
    if (const auto* instances = std::get_if<Instances>(&object.geometry)) return {instances};
    constexpr std::size_t maxLists = 16;
    const auto* group = std::get_if<Group>(&object.geometry);
    if (group == nullptr || group->objects.size() > maxLists) return {};
    std::vector<const Instances*> all;
    for (const Object& member : group->objects) {
        all.push_back(std::get_if<Instances>(&member.geometry));
        if (all.back() == nullptr || !member.material.empty() || member.transform != Transform{})
            return {};
    }
    return all;
}

bool InstanceSet::unbounded() const {
    return std::ranges::any_of(lists, &Bounds3::empty, &InstanceList::prototypeBox);
}

void InstanceSet::build() {
    std::vector<std::uint8_t> origins;
    for (const auto& [index, list] : std::views::enumerate(lists))
        origins.resize(origins.size() + list.source->size(), static_cast<std::uint8_t>(index));
    std::vector<std::optional<ObjectSpace>> found(origins.size());
    std::vector<Bounds3> boxes(origins.size());
    for (std::size_t first = 0; const InstanceList& list : lists) {
        parallelBlocks(static_cast<int>(list.source->size()), 512, [&](int begin, int end) {
            for (int i = begin; i < end; ++i) {
                const auto& frame = found[first + i] = ObjectSpace::of((*list.source)[i]);
                if (frame) boxes[first + i] = transformBounds(frame->toParent(), list.prototypeBox);
            }
        });
        first += list.source->size();
    }
    std::vector<int> kept;
    for (int i = 0; i < std::ssize(found); ++i) {
        if (!found[i]) continue;
        kept.push_back(i);
        box.include(boxes[i]);
    }
    std::vector<int> order(std::from_range, std::views::iota(0, static_cast<int>(kept.size())));
    if (!box.empty() && !unbounded() && !BoundingVolume::around(box, {}, infinity).unbounded()) {
        bvh = buildBvh(
            static_cast<int>(kept.size()), [&](int item) { return boxes[kept[item]]; }, 1, order);
    }
    frames.reserve(order.size());
    for (const int item : order) {
        frames.push_back(*found[kept[item]]);
        listOf.push_back(origins[kept[item]]);
    }
}

} // namespace hachure
