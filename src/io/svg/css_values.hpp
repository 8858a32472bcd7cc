#pragma once

#include "io/svg/paint.hpp"

namespace hachure::svg {

/// Drops, with a warning, each CSS transform, length or path that cannot be applied. What it
/// overrode then holds, as in a browser. A faulty attribute is left for its reader to refuse.
void dropUnusableCss(Properties& properties, Warn warn);

} // namespace hachure::svg
