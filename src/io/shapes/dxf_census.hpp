#pragma once

#include "io/files.hpp"

namespace hachure {

/// How many entities a DXF has once its blocks are inserted. Throws Error if they are past the
/// limit or a block inserts itself: GDAL would expand such a file for ever.
double countDxfEntities(std::string_view letters, const Path& path);

} // namespace hachure
