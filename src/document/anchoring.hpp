#pragma once

#include "scene/object.hpp"

namespace hachure {

/// Whether it is, or holds, the terrain that the brushes edit. That stays on the sheet.
bool isAnchored(const Object& object);

} // namespace hachure
