#pragma once

#include "io/terrain/formats/formats.hpp"
#include "terrain/file_coordinates.hpp"

class GDALDataset;

namespace hachure {

/// Opens a GeoTIFF, PNG or DTED file through GDAL. Its contents tell which of them it is.
RasterFile openCommonRaster(const Path& path, const ReadOptions& options, Progress& progress);

/// Does the same, and meanwhile reads the samples on other threads, because looking up a projection
/// takes as long as reading ten million of them.
RasterFile openCommonRasterWhole(const Path& path, const ReadOptions& options, Progress& progress);

/// Gives a new TIFF the position, coordinate system and tags of a terrain.
void writeTiffPosition(GDALDataset& dataset, TerrainLayout terrain);

} // namespace hachure
