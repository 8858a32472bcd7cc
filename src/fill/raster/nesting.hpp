#pragma once

#include "fill/shape.hpp"

#include <span>
#include <vector>

namespace hachure {

/// Which rings to reverse so that signed area is covered area, even with two rings in one pixel.
/// `rule` sees no difference, but where rings do not cross, the winding is then only ever 0 or 1
/// under the even-odd rule, and keeps one sign under the non-zero rule.
std::vector<bool> ringsToReverse(std::span<const Ring> rings, FillRule rule);

} // namespace hachure
