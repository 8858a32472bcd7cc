#include "trace/world/placements.hpp"

#include "base/parallel.hpp"
#include "scene/bounds.hpp"
#include "trace/world/volume.hpp"

#include <ranges>

namespace hachure {

void Placements::arrange() {
    std::vector<std::optional<Frame>> found(source->size());
    std::vector<Bounds3> boxes(source->size());
    parallelBlocks(static_cast<int>(source->size()), 512, [&](int begin, int end) {
        for (int i = begin; i < end; ++i) {
            found[i] = Frame::of((*source)[i]);
            if (found[i]) boxes[i] = transformBounds(found[i]->outward(), prototypeBox);
        }
    });
    std::vector<int> kept;
    for (int i = 0; i < std::ssize(found); ++i) {
        if (!found[i]) continue;
        kept.push_back(i);
        box.include(boxes[i]);
    }
    std::vector<int> order(std::from_range, std::views::iota(0, static_cast<int>(kept.size())));
    if (!box.empty() && !Volume::around(box, {}, infinity).endless()) {
        hierarchy = buildHierarchy(
            static_cast<int>(kept.size()), [&](int item) { return boxes[kept[item]]; }, 1, order);
    }
    frames.reserve(order.size());
    for (const int item : order) frames.push_back(*found[kept[item]]);
}

} // namespace hachure
