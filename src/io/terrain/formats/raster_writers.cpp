#include "base/error.hpp"
#include "base/parallel.hpp"
#include "io/gdal/gdal.hpp"
#include "io/gdal/spatial_reference.hpp"
#include "io/picture/png_encoder.hpp"
#include "io/terrain/formats/gdal_raster.hpp"
#include "io/terrain/levels.hpp"
#include "io/terrain/metadata_files.hpp"
#include "io/terrain/projection.hpp"
#include "io/terrain/units.hpp"
#include "platform/file_system.hpp"

#include <gdal_priv.h>

#include <cmath>

namespace hachure {

void writeTiffPosition(GDALDataset& dataset, TerrainLayout terrain) {
    const TerrainFrame& frame = terrain.frame;
    if (frame.cellKnown) GDALSetGeoTransform(&dataset, transformToWrite(terrain).data());
    if (const std::string system = coordinateSystemToWrite(frame); !system.empty()) {
        OGRSpatialReference reference = spatialReference(system);
        // GDAL writes a vertical system that has no code as metres, and omits the band's unit. The
        // unit matters more, so such a system is kept as a tag.
        if (reference.IsCompound() != 0 && reference.GetAuthorityCode("VERT_CS") == nullptr &&
            frame.metadata.metresPerUnit != 1) {
            reference.StripVertical();
            dataset.SetMetadataItem("VERTICAL_SYSTEM", frame.metadata.verticalSystem.c_str());
        }
        dataset.SetSpatialRef(&reference);
    }
    for (const auto& [key, value] : frame.metadata.tags) {
        dataset.SetMetadataItem(key.c_str(), value.c_str());
    }
}

namespace {

void writeTiffMetadata(GDALDataset& dataset, const Terrain& terrain, std::optional<float> noData) {
    const TerrainFrame& frame = terrain.frame;
    writeTiffPosition(dataset, terrain);
    GDALRasterBand& band = *dataset.GetRasterBand(1);
    if (noData) band.SetNoDataValue(*noData);
    if (const std::string unit = unitToWrite(frame); !unit.empty()) band.SetUnitType(unit.c_str());
}

/// Fills the strip with the file's rows from `top` down, and returns whether it met a void.
bool copyStrip(const Heights& heights, int top, float inVoids, Heights& strip) {
    int voids = 0;
    for (int y = top; y < std::min(top + strip.height(), heights.height()); ++y) {
        const std::span<const float> from = heights.row(heights.height() - 1 - y);
        const std::span<float> to = strip.row(y - top);
        for (std::size_t x = 0; x < from.size(); ++x) {
            voids += std::isnan(from[x]) ? 1 : 0;
            to[x] = std::isnan(from[x]) ? inVoids : from[x];
        }
    }
    return voids > 0;
}

/// One thread writes a strip while another copies the next. Returns whether there were voids.
bool writeStrips(GDALRasterBand& band, const Heights& heights, float inVoids, const Path& path,
                 Progress& progress) {
    Int2 size{0};
    band.GetBlockSize(&size.x, &size.y);
    Heights ready(size);
    Heights next(size);
    bool anyVoid = copyStrip(heights, 0, inVoids, ready);
    for (int top = 0; top < heights.height(); top += size.y) {
        progress.report(1.0 * top / heights.height());
        parallelFor(2, [&](int part) {
            if (part == 1) {
                anyVoid |= copyStrip(heights, top + size.y, inVoids, next);
            } else if (band.WriteBlock(0, top / size.y, &ready[0, 0]) != CE_None) {
                // GDAL's own message names the strip and not the cause.
                fail("{}: cannot be written: {}", path.string(),
                     std::generic_category().message(errno));
            }
        });
        std::swap(ready, next);
    }
    return anyVoid;
}

void writeGeoTiff(const TerrainWrite& request) {
    constexpr int samplesInStrip = 1 << 17;
    const Path& path = request.path;
    const SideFileUpdate sideFiles = planGeoTiffSideFiles(request);
    const std::optional<Terrain> converted = convertToFileUnit(request.terrain);
    const Terrain& terrain = converted ? *converted : request.terrain;
    const Int2 size = terrain.heights.size();
    const std::optional<float> noData = terrain.frame.noData ? usableNoData(terrain) : std::nullopt;
    const std::string strips =
        formatText("BLOCKYSIZE={}", std::min(samplesInStrip / size.x, size.y));
    const std::array<const char*, 2> options{strips.c_str(), nullptr};

    writeAtomically(path, [&](const Path& temporary) {
        gdal::requireRoomForTiff(temporary, terrain.heights.cells().size_bytes());
        gdal::Dataset dataset(gdal::driver("GTiff").Create(temporary.c_str(), size.x, size.y, 1,
                                                           GDT_Float32, options.data()));
        if (!dataset) gdal::failWithLastError(path);
        const BackgroundWriteback flush(temporary);
        writeTiffMetadata(*dataset, terrain, noData);
        GDALRasterBand& band = *dataset->GetRasterBand(1);
        const bool anyVoid =
            writeStrips(band, terrain.heights, noData.value_or(voidHeight), path, request.progress);
        if (anyVoid && !noData) band.SetNoDataValue(voidHeight);
        gdal::finish(std::move(dataset), path);
    });
    sideFiles.apply();
}

void writeGreyPng(const TerrainWrite& request, const Levels& levels) {
    const SideFileUpdate sideFiles = planPngSideFiles(request, levels.range);
    writeBytes(request.path, encodeGreyPng(levels.grid, levels.voidLevel,
                                           request.terrain.frame.metadata.tags, request.progress));
    sideFiles.apply();
}

} // namespace

TerrainFormat geoTiffFormat() {
    return {.extensions = {".tif", ".tiff"},
            .open = openCommonRaster,
            .openWhole = openCommonRasterWhole,
            .write = writeGeoTiff,
            .recordsLevels = true};
}

TerrainFormat pngFormat() {
    return {.extensions = {".png"}, .open = openCommonRaster, .writeLevels = writeGreyPng};
}

} // namespace hachure
