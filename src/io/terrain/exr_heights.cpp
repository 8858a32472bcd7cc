#include "io/exr_file.hpp"
#include "io/terrain/formats.hpp"
#include "io/terrain/levels.hpp"

namespace hachure {
namespace {

Terrain read(const Path& path, const ReadOptions& /*options*/, Progress& /*progress*/) {
    auto [heights, unit] = readExrChannel(path);
    return {std::move(heights), {.unit = unitNamed(unit)}};
}

void write(const Path& path, const Terrain& terrain, Progress& /*progress*/) {
    writeExr(path, terrain.heights, unitName(terrain.frame.unit));
}

} // namespace

TerrainFormat exrFormat() {
    return {.extensions = {".exr"}, .read = read, .write = write, .recordsUnit = true};
}

} // namespace hachure
