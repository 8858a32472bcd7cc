#pragma once

#include "base/geometry.hpp"

#include <span>
#include <vector>

namespace hachure {

/// Whether the `chosen` rings and the others, each filled by the non-zero rule, have any area in
/// common. Touching does not count. Also true if finding out would hold up a painting.
bool groupsMayOverlap(std::span<const Ring> rings, std::span<const Bounds2> boxes,
                      const std::vector<bool>& chosen);

} // namespace hachure
