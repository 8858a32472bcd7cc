#include "document/anchoring.hpp"

namespace hachure {

bool isAnchored(const Object& object) {
    const auto* group = std::get_if<Group>(&object.geometry);
    return group != nullptr ? std::ranges::any_of(group->objects, isAnchored)
                            : object.geometry == Geometry{TerrainObject{}};
}

} // namespace hachure
