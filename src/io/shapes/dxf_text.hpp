#pragma once

#include "io/files.hpp"

namespace hachure {

/// A DXF as text that GDAL can read.
struct DxfText {
    std::string letters;
    bool asInFile = true; ///< Otherwise the file is binary, or has lines that end in blanks.
};

DxfText readDxfText(const Path& path);

} // namespace hachure
