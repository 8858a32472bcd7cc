#include "io/relief/relief_file.hpp"

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "io/gdal/gdal.hpp"
#include "io/picture/picture_file.hpp"
#include "io/picture/png_encoder.hpp"
#include "io/terrain/formats/gdal_raster.hpp"
#include "io/terrain/levels.hpp"
#include "io/terrain/metadata_files.hpp"
#include "platform/file_system.hpp"

#include <gdal_priv.h>

#include <cmath>

namespace hachure {
namespace {

/// Keeps the terrain's position and the credit for its data, and drops what describes heights.
TerrainFrame frameOfRelief(const TerrainFrame& terrain) {
    TerrainFrame frame{
        .cell = terrain.cell, .cellKnown = terrain.cellKnown, .georeference = terrain.georeference};
    for (const auto& [key, value] : terrain.metadata.tags) {
        const std::string name = lowercase(key);
        if (name.contains("copyright") || name.contains("artist")) frame.metadata.tags[key] = value;
    }
    return frame;
}

/// Writes one band of grey in which 0 is a void, or red, green, blue and alpha.
template <class Pixel>
void writeByteTiff(const RasterTarget& target, const Grid<Pixel>& pixels) {
    constexpr int bands = sizeof(Pixel);
    const Int2 size = pixels.size();
    const SideFileUpdate sideFiles = planGeoTiffSideFiles(target);
    constexpr int rowsInStrip = 64;
    std::string options = formatText("BLOCKYSIZE={}", rowsInStrip);
    if (bands > 1) {
        options += formatText(
            " PHOTOMETRIC=RGB ALPHA=YES COMPRESS=DEFLATE ZLEVEL=3 PREDICTOR=2 NUM_THREADS={}",
            threadCount());
    }
    writeAtomically(target.path, [&](const Path& temporary) {
        gdal::requireRoomForTiff(temporary, pixels.cells().size_bytes());
        gdal::Dataset dataset(
            gdal::driver("GTiff").Create(temporary.c_str(), size.x, size.y, bands, GDT_Byte,
                                         CPLStringList(CSLTokenizeString(options.c_str())).List()));
        if (!dataset) gdal::failWithLastError(target.path);
        const BackgroundWriteback flush(temporary);
        writeTiffPosition(*dataset, target.terrain);
        if (bands == 1) dataset->GetRasterBand(1)->SetNoDataValue(0);
        // Whole strips of one band bypass GDAL's cache, which would double the time.
        Grid<std::uint8_t> strip({size.x, rowsInStrip});
        for (int top = 0; top < size.y; top += rowsInStrip) {
            target.progress.report(1.0 * top / size.y);
            for (int band = 0; band < bands; ++band) {
                for (int y = top; y < std::min(top + rowsInStrip, size.y); ++y) {
                    const auto bytes = std::as_bytes(pixels.row(size.y - 1 - y));
                    GDALCopyWords(&bytes[band], GDT_Byte, bands, &strip[0, y - top], GDT_Byte, 1,
                                  size.x);
                }
                if (dataset->GetRasterBand(band + 1)->WriteBlock(0, top / rowsInStrip,
                                                                 &strip[0, 0]) != CE_None)
                    gdal::failWithLastError(target.path);
            }
        }
        gdal::finish(std::move(dataset), target.path);
    });
    sideFiles.apply();
}

void writePlacedPng(const RasterTarget& target, std::string_view bytes, Vec2 range = {0, 1}) {
    const SideFileUpdate sideFiles = planPngSideFiles(target, range);
    writeBytes(target.path, bytes);
    sideFiles.apply();
}

/// A TIFF holds the values as floats. A PNG spreads a fixed range over its 16 bits, so that tiles
/// match, and holds the logarithm of flow, which spans ten orders of magnitude.
void writeMeasurements(const Path& path, Terrain values, ReliefLayer layer, Progress& progress) {
    std::string& unit = values.frame.metadata.unitName;
    unit = layer == ReliefLayer::Slope ? "degree" : layer == ReliefLayer::Flow ? "m2" : "fraction";
    if (extensionOf(path) != ".png") {
        writeTerrain(path, values, progress);
        return;
    }
    Vec2 range{0, layer == ReliefLayer::Slope ? 90 : 1};
    if (layer == ReliefLayer::Flow) {
        unit = "log10(m2)";
        const double oneCell = std::log10(values.frame.cell.x * values.frame.cell.y);
        range = {oneCell, oneCell + std::log10(values.heights.cells().size() + 1)};
        for (float& value : values.heights.cells()) value = std::log10(value);
    }
    const Levels levels = toLevels(values.heights, range);
    writePlacedPng(
        {path, values, progress},
        encodeGreyPng(levels.grid, levels.voidLevel, values.frame.metadata.tags, progress),
        levels.range);
}

Picture greyPicture(const Grid<std::uint8_t>& levels) {
    Picture picture = Picture::uninitialized(levels.size());
    std::ranges::transform(levels.cells(), picture.cells().begin(), [](std::uint8_t level) {
        return level == 0 ? transparent : Rgba8{level, level, level};
    });
    return picture;
}

} // namespace

std::vector<std::string_view> reliefExtensions() { return {".tif", ".tiff", ".png"}; }

void writeRelief(const Path& path, Relief relief, Progress& progress) {
    if (!std::ranges::contains(reliefExtensions(), extensionOf(path)))
        failUsage("{}: the name of a relief must end in {}", path.string(),
                  alternatives(reliefExtensions()));
    TerrainFrame frame = frameOfRelief(relief.frame);
    if (auto* values = std::get_if<Grid<float>>(&relief.pixels))
        return writeMeasurements(path, {std::move(*values), frame}, relief.layer, progress);

    frame.unit = HeightUnit::Levels8;
    const RasterTarget target{path, {relief.size(), frame}, progress};
    const bool png = extensionOf(path) == ".png";
    if (const auto* colors = std::get_if<Picture>(&relief.pixels))
        return png ? writePlacedPng(target, encodePng(*colors)) : writeByteTiff(target, *colors);
    const auto& levels = std::get<Grid<std::uint8_t>>(relief.pixels);
    png ? writePlacedPng(target, encodePng(greyPicture(levels))) : writeByteTiff(target, levels);
}

} // namespace hachure
