#pragma once

#include "scene/transform.hpp"
#include "trace/world/frame.hpp"
#include "trace/world/hierarchy.hpp"

#include <memory>
#include <vector>

namespace hachure {

/// Where the copies of a prototype stand, in the order of their hierarchy.
struct Placements {
    std::shared_ptr<const std::vector<Transform>> source;
    Bounds3 prototypeBox; ///< Empty if the prototype is endless, and then there is no hierarchy.
    std::vector<Frame> frames;
    Hierarchy hierarchy;
    Bounds3 box;

    /// Works out the rest from `source` and `prototypeBox`.
    void arrange();
};

} // namespace hachure
