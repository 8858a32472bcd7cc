#include "scene/display_name.hpp"

#include "base/text.hpp"

namespace hachure {

std::string displayName(const Object& object) {
    return object.name.empty() ? capitalised(typeName(object.geometry)) : object.name;
}

std::string displayName(const Light& light) {
    return std::holds_alternative<SunLight>(light) ? "Sun" : "Point light";
}

} // namespace hachure
